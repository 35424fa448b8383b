"""The child process: it does one job at a time, and ends with the server however that ends."""

from __future__ import annotations

import _thread
import os
import queue
import signal
import threading
import traceback
from pkgutil import resolve_name
from typing import Any

from sim.errors import InputError

STOP = "stop"


def work(pipe: Any) -> None:
    """It is sent `(function's name, arguments)`, and sends `(what, value)` back, any number of "progress" first."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a server started in the background ignores it
    orders: queue.SimpleQueue[tuple[str, tuple[Any, ...]]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(pipe, orders), daemon=True).start()
    try:
        while True:
            pipe.send(_outcome(pipe, *orders.get()))
    except (KeyboardInterrupt, OSError):
        return


def _listen(pipe: Any, orders: queue.SimpleQueue[Any]) -> None:
    try:
        while True:
            if (order := pipe.recv()) == STOP:
                _thread.interrupt_main()  # as Ctrl-C would, after which a study gives what it knows
            else:
                orders.put(order)
    except (EOFError, OSError):
        os._exit(0)


def _outcome(pipe: Any, function: str, arguments: tuple[Any, ...]) -> tuple[str, Any]:
    from sim.api.editing.progress import watched

    try:
        with watched(lambda progress: pipe.send(("progress", progress))):
            return "done", resolve_name(function)(*arguments)
    except InputError as error:
        return "failed", error.message
    except Exception as error:
        traceback.print_exc()
        return "failed", f"{type(error).__name__}: {error}"
