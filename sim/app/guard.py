"""Who may speak to the server: a page that it served itself, in a browser that was given the launch's address."""

from __future__ import annotations

import secrets

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from sim.report.language import Language, _, speaking

HOST = "127.0.0.1"

_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'"
_HEADERS = {
    b"content-security-policy": _POLICY.encode(),
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"same-origin",
    b"cross-origin-resource-policy": b"same-origin",
    b"cache-control": b"no-cache",
}


class Guard:
    """The address carries the token once, and a cookie from then on."""

    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self._app, self._token = app, token
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")}
        self._cookie = f"conan-sim-{port}"  # a browser shares cookies between ports

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        in_address = self._is_token(request.query_params.get("token"))
        if not self._is_local(request, in_address) or not (
            in_address or self._is_token(request.cookies.get(self._cookie))
        ):
            refusal = WebSocketClose(1008) if scope["type"] == "websocket" else PlainTextResponse(_refusal(), 403)
            await refusal(scope, receive, send)
            return

        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = _HEADERS | dict(message.get("headers", ()))
                if in_address:
                    headers[b"set-cookie"] = f"{self._cookie}={self._token}; Path=/; HttpOnly; SameSite=Strict".encode()
                message["headers"] = list(headers.items())
            await send(message)

        await self._app(scope, receive, guarded)

    def _is_token(self, given: str | None) -> bool:
        return given is not None and secrets.compare_digest(given.encode(errors="replace"), self._token.encode())

    def _is_local(self, request: HTTPConnection, has_token: bool) -> bool:
        """Another port of this machine is the same site to a browser, which would send it the cookie."""
        host, origin = request.headers.get("host"), request.headers.get("origin")
        is_ours = has_token or request.headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        return host in self._hosts and origin in (None, f"http://{host}") and is_ours


def _refusal() -> str:
    lines = []
    for each in Language:
        with speaking(each):
            lines.append(_("Open the address that conan-sim app printed when it started. It changes at each launch."))
    return "\n".join(lines)
