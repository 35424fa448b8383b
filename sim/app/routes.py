"""The addresses. Every handler runs on the one event loop without pausing, as the language is the whole process's."""

from __future__ import annotations

import asyncio
import mimetypes
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import tomlkit
from pydantic import BaseModel, ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from sim.api.editing.tables import MAX_BYTES
from sim.app.commands import library, sitting
from sim.app.commands.registry import obey
from sim.app.desk import Desk
from sim.app.opened import Opened
from sim.app.pages import frame, thumbnails
from sim.app.store import games, photos
from sim.app.store.folder import Conflict
from sim.app.view import View
from sim.app.visit import Notice, Visit
from sim.errors import InputError
from sim.library_messages import system_cause
from sim.report.language import Language, _, speaking

_UPLOADS: dict[str, tuple[Callable[[Visit, str, bytes], None], int]] = {
    "scenario": (library.import_file, MAX_BYTES),
    "game": (sitting.import_game, games.MOST_BYTES),
    "photo": (library.lay_photo, photos.MOST_BYTES),
}
_MOST_IN_A_COMMAND = 3 * MAX_BYTES  # the whole text, escaped
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}  # Windows' registry may be wrong
_PULSE, _LONGEST_WAIT = 0.05, 2.0
# A report has scripts, for its replays, so it is given no origin. A sheet has none, and needs one to be printed.
_PAGE = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'self'"
_ACTIVE_PAGE = f"{_PAGE}; script-src 'unsafe-inline'; sandbox allow-scripts"


class Asked(BaseModel):
    view: View
    held: list[str] = []
    order: list[Any] = []  # a command's name and its arguments; none to draw the page again


def build(desk: Desk) -> Starlette:
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    routes = [
        Route("/", _index),
        Route("/act", _act, methods=["POST"]),
        Route("/upload/{kind}", _upload, methods=["POST"]),
        Route("/pulse", _pulse),
        Route("/export/{ref:path}", _export),
        Route("/games/{name}", _game),
        Route("/record/{ref:path}", _record),
        Route("/pages/{key}", _page),
        Route("/photos/{digest}", _photo),
        Route("/pictures/{ref:path}", _picture),
        Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
    ]
    app = Starlette(routes=routes, exception_handlers={InputError: _refuse, ValidationError: _refuse})
    app.state.desk = desk
    return app


def answer(visit: Visit, act: Callable[[], None]) -> dict[str, Any]:
    """Act, and draw the page. What went wrong is told on the page."""
    is_conflict = False
    with speaking(visit.view.language):
        try:
            act()
        except InputError as error:
            visit.notice, is_conflict = Notice(str(error), is_error=True), isinstance(error, Conflict)
        except OSError as error:
            text = _("{file} cannot be used: {cause}.").format(file=error.filename, cause=system_cause(error))
            visit.notice = Notice(text, is_error=True)
    stamp = visit.desk.stamp()
    with speaking(visit.view.language):
        return frame.drawn(visit) | {"stamp": stamp, "is_conflict": is_conflict}


async def _index(request: Request) -> Response:
    desk: Desk = request.app.state.desk
    visit = Visit(desk, View.at(request.query_params))
    in_french = request.headers.get("accept-language", "").lower().startswith(Language.FRENCH)
    visit.view.language = visit.settings.language or (Language.FRENCH if in_french else Language.ENGLISH)
    desk.workshop.warm_up()
    state = answer(visit, lambda: None)
    with speaking(visit.view.language):
        return HTMLResponse(frame.document(state).encode(errors="replace"))


async def _act(request: Request) -> Response:
    body = await _body(request, _MOST_IN_A_COMMAND)
    if body is None:
        raise HTTPException(413)
    asked = Asked.model_validate_json(body)
    visit = Visit(request.app.state.desk, asked.view, asked.held)
    return JSONResponse(answer(visit, lambda: obey(visit, *asked.order) if asked.order else None))


async def _upload(request: Request) -> Response:
    if request.path_params["kind"] not in _UPLOADS:
        raise HTTPException(404)
    take, limit = _UPLOADS[request.path_params["kind"]]
    visit = Visit(request.app.state.desk, View.model_validate_json(request.query_params.get("view", "{}")))
    data = await _body(request, limit)

    def act() -> None:
        if data is None:
            raise InputError(_("This file is too large: the limit is {size} kB.").format(size=limit // 1000))
        take(visit, request.query_params.get("name", ""), data)

    return JSONResponse(answer(visit, act), 413 if data is None else 200)


async def _body(request: Request, limit: int) -> bytes | None:
    """None as soon as it is too long."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            return None
    return bytes(body)


async def _pulse(request: Request) -> Response:
    """Answers when the stamp is no longer the one given, or after a while."""
    desk: Desk = request.app.state.desk
    seen, until = request.query_params.get("stamp"), time.monotonic() + _LONGEST_WAIT
    while (stamp := desk.stamp()) == seen and time.monotonic() < until:
        await asyncio.sleep(_PULSE)
    return PlainTextResponse(stamp)


async def _export(request: Request) -> Response:
    """A scenario that names other files of the folder leaves with them worked in."""
    opened = Opened(request.app.state.desk, request.path_params["ref"])
    data = tomlkit.dumps(opened.sketch.tables).encode() if opened.sketch and opened.sketch.files else opened.data
    return Response(data, headers=_attached(f"{opened.name}.toml"), media_type="application/toml")


async def _game(request: Request) -> Response:
    """A game's file holds its secrets, so it leaves only when the game is over."""
    shelf, name = request.app.state.desk.games, request.path_params["name"]
    if shelf.heading(name).outcome is None:
        raise HTTPException(403)
    return FileResponse(shelf.path(name), headers=_attached(shelf.path(name).name), media_type="application/json")


async def _record(request: Request) -> Response:
    desk: Desk = request.app.state.desk
    opened = Opened(desk, request.path_params["ref"], request.query_params.get("variant", ""))
    text = desk.games.as_csv(opened.file, opened.sketch.fingerprint if opened.sketch else "")
    return Response(text.encode("utf-8-sig", "replace"), headers=_attached(f"{opened.name}.csv"), media_type="text/csv")


async def _page(request: Request) -> Response:
    key = request.path_params["key"]
    if (page := request.app.state.desk.workshop.finished_page(key)) is None:
        raise HTTPException(404)
    headers = {"content-security-policy": _PAGE if key.startswith("sheet") else _ACTIVE_PAGE}
    if file := request.query_params.get("file"):
        headers |= _attached(file)
    return HTMLResponse(page.encode(errors="replace"), headers=headers)


async def _photo(request: Request) -> Response:
    path = photos.photo_path(request.app.state.desk.folder, request.path_params["digest"])
    if not path.is_file():
        raise HTTPException(404)
    return FileResponse(path, media_type="image/jpeg")


async def _picture(request: Request) -> Response:
    picture = thumbnails.EMPTY
    with suppress(InputError):
        picture = thumbnails.picture(request.app.state.desk, request.path_params["ref"])
    return Response(picture, headers={"cache-control": "private, max-age=86400"}, media_type="image/svg+xml")


def _attached(file: str) -> dict[str, str]:
    return {"content-disposition": f"attachment; filename*=UTF-8''{quote(file, safe='')}"}


async def _refuse(_request: Request, error: Exception) -> Response:
    return PlainTextResponse(str(error), 400)
