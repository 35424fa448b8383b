"""The user's photos of boards. Each is drawn again as a plain JPEG, so nothing else that a file held is kept."""

from __future__ import annotations

import io
from pathlib import Path

from sim.app.store import records
from sim.app.store.folder import PRIVATE, Folder
from sim.app.store.history import digest_of
from sim.errors import InputError
from sim.report.language import _

MOST_BYTES = 20_000_000

_MOST_PIXELS = 80_000_000
_SIDE = 2400


def photo_path(folder: Folder, digest: str) -> Path:
    return folder.inside(PRIVATE, "photos", f"{digest}.jpg")


def keep_photo(folder: Folder, data: bytes, quarter_turns: int = 0) -> str:
    from PIL import Image, ImageOps

    drawn = io.BytesIO()
    try:
        with Image.open(io.BytesIO(data), formats=("JPEG", "PNG", "WEBP")) as photo:
            if photo.width * photo.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            photo.thumbnail((_SIDE, _SIDE))
            upright = ImageOps.exif_transpose(photo).convert("RGB")
            upright.rotate(-90 * quarter_turns, expand=True).save(drawn, "JPEG", quality=88)
    except Image.DecompressionBombError:
        raise InputError(_("This photo has too many pixels. Make it smaller, and try again.")) from None
    except (OSError, ValueError, SyntaxError):
        raise InputError(_("This is not a photo that the app can read. Give a JPEG, PNG or WebP file.")) from None
    digest = digest_of(drawn.getvalue())
    records.write(photo_path(folder, digest), drawn.getvalue())
    return digest
