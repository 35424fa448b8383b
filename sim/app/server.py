"""Starting and stopping."""

from __future__ import annotations

import secrets
import socket
import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path

from platformdirs import user_documents_path

from sim.app.guard import HOST, Guard
from sim.errors import InputError
from sim.library_messages import system_cause
from sim.messages import Message


def serve(folder: Path | None, port: int, *, browser: bool) -> None:
    """Until Ctrl-C. The address is given first, so that the browser starts while the rest is imported."""
    root = user_documents_path() / "Conan scenarios" if folder is None else folder
    try:
        root.expanduser().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            Message("cannot use the folder {root}: {cause}", root=root, cause=system_cause(error))
        ) from None
    try:
        listener = socket.create_server((HOST, port))
    except OSError:
        raise InputError(
            Message("cannot listen on port {port}: another program may have it. --port 0 picks a free one.", port=port)
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer waits 40 ms for its second half
    port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
    address = f"http://{HOST}:{port}/?token={token}"
    print(address, flush=True)
    if browser:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    import uvicorn

    from sim.app.desk import Desk
    from sim.app.routes import build

    with listener, closing(Desk(root)) as desk, suppress(KeyboardInterrupt):
        app = Guard(build(desk), port, token)
        quiet = uvicorn.Config(
            app, log_level="warning", lifespan="off", proxy_headers=False, timeout_graceful_shutdown=3
        )
        uvicorn.Server(quiet).run([listener])
