"""What the user has chosen once and for all."""

from __future__ import annotations

from pydantic import BaseModel, ConfigDict, Field

from sim.app.store import records
from sim.app.store.folder import PRIVATE, Folder
from sim.report.language import Language


class Photo(BaseModel):
    """How it lies under the board. Each edge is how far the photo reaches past the board's, in percent."""

    model_config = ConfigDict(validate_assignment=True)

    digest: str
    left: float = Field(default=0, ge=-50, le=100)
    top: float = Field(default=0, ge=-50, le=100)
    right: float = Field(default=0, ge=-50, le=100)
    bottom: float = Field(default=0, ge=-50, le=100)


class Settings(records.Record):
    language: Language | None = None  # by default, the browser's
    missing_boxes: list[str] = []  # so that the boxes of a later release start as owned
    pace: int = Field(default=2, ge=0, le=4)  # of the computer's steps: from slow to at once
    photos: dict[str, Photo] = {}  # by board


def load_settings(folder: Folder) -> Settings:
    return records.read(Settings, folder.inside(PRIVATE, "settings.json")) or Settings()


def save_settings(folder: Folder, settings: Settings) -> None:
    records.write(folder.inside(PRIVATE, "settings.json"), settings)
