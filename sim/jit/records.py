"""Fixed-size records, declared as annotated classes.

A record is a ctypes structure, so Python and compiled code read and write the same bytes. An `int` field has 32
bits; whatever its size, it reads as an ordinary integer. A nested record or array is a view, and assigning to one
copies.
"""

from __future__ import annotations

import ctypes
import enum
import functools
import mmap
from typing import TYPE_CHECKING, Annotated, Any, Generic, TypeVar, get_args, get_origin, get_type_hints

from sim.jit.bits import Bits

T = TypeVar("T")
R = TypeVar("R", bound="Record")

Byte = Annotated[int, ctypes.c_uint8]
Short = Annotated[int, ctypes.c_int16]
Long = Annotated[int, ctypes.c_int64]
Single = Annotated[float, ctypes.c_float]
BY_ADDRESS = "by address"  # `Annotated[Scenario, BY_ADDRESS]`: the field refers to a record kept elsewhere


class Array(Generic[T]):
    """`Annotated[Array[Piece], 128]` declares an array field. Only its annotation is ever used."""

    if TYPE_CHECKING:

        def __getitem__(self, index: int) -> T: ...
        def __setitem__(self, index: int, value: T) -> None: ...


class Code(enum.IntEnum):
    """Named constants, which compiled code sees as plain integers."""


class Word(ctypes.Structure):
    """How `Bits` are stored."""

    _fields_ = (("low", ctypes.c_uint64), ("high", ctypes.c_uint64))

    def bits(self) -> Bits:
        return Bits(self.high << 64 | self.low)

    @staticmethod
    def of(bits: Bits) -> Word:
        return Word(bits.word, bits.word >> 64)


@functools.cache
def _array_of_bits(length: int) -> Any:
    base: Any = Word * length
    methods = {
        "__getitem__": lambda self, index: base.__getitem__(self, index).bits(),
        "__setitem__": lambda self, index, bits: base.__setitem__(self, index, Word.of(bits)),
    }
    return type(base)(f"Bits{length}", (base,), methods)


_SCALARS = {int: ctypes.c_int32, bool: ctypes.c_bool, float: ctypes.c_double, Bits: Word}


def _storage(hint: Any) -> Any:
    if get_origin(hint) is not Annotated:
        return _SCALARS.get(hint, hint)
    inner, detail = get_args(hint)
    if detail == BY_ADDRESS:
        return ctypes.POINTER(inner)
    if get_origin(inner) is Array:
        element = _storage(get_args(inner)[0])
        return _array_of_bits(detail) if element is Word else element * detail
    return detail if isinstance(detail, type) else _storage(inner)


def _converted(field: Any, read: Any, write: Any) -> property:
    return property(lambda self: read(field.__get__(self)), lambda self, value: field.__set__(self, write(value)))


class _RecordClass(type(ctypes.Structure)):  # type: ignore[misc]
    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> Any:
        # Without slots, a misspelt field would quietly become a Python attribute.
        return super().__new__(cls, name, bases, {**namespace, "__slots__": ()})

    def __init__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> None:
        super().__init__(name, bases, namespace)
        hints = get_type_hints(cls, include_extras=True)
        if not hints:
            return
        cls._fields_ = [(field, _storage(hint)) for field, hint in hints.items()]
        cls._places_ = {field: (storage, getattr(cls, field).offset) for field, storage in cls._fields_}
        for field, storage in cls._fields_:
            if storage is Word:
                setattr(cls, field, _converted(getattr(cls, field), Word.bits, Word.of))
            elif issubclass(storage, ctypes._Pointer):
                setattr(cls, field, _converted(getattr(cls, field), lambda to: to[0], ctypes.pointer))


if TYPE_CHECKING:

    class Record:
        """Hides ctypes from mypy, which would let any attribute through."""

else:

    class Record(ctypes.Structure, metaclass=_RecordClass):
        """A new record is all zeros."""


def layout(kind: Any) -> dict[str, tuple[Any, int]]:
    """Each field of a record class: its ctypes type and its offset."""
    places: dict[str, tuple[Any, int]] = kind._places_
    return places


def scratch(kind: type[R]) -> R:
    """A record to work in. In compiled code it starts as garbage and must not outlive the calling function."""
    return kind()


def sparse(kind: type[R]) -> R:
    """A new record that takes memory and time only where it is touched. Not for compiled code."""
    storage: Any = kind
    record: R = storage.from_buffer(mmap.mmap(-1, ctypes.sizeof(storage), access=mmap.ACCESS_COPY))
    return record


def clear(record: Any) -> None:
    """Fill a record or an array with zeros."""
    ctypes.memset(ctypes.addressof(record), 0, ctypes.sizeof(record))


def copy_into(target: Any, source: Any) -> None:
    """Copy a record or an array over another of its size. What it holds by address is shared."""
    ctypes.memmove(ctypes.addressof(target), ctypes.addressof(source), ctypes.sizeof(target))


def copy_before(target: R, source: R, end: Any) -> None:
    """Copy only the fields that come before `end`, a record or an array within the source."""
    start = ctypes.addressof(source)  # type: ignore[arg-type]
    ctypes.memmove(ctypes.addressof(target), start, ctypes.addressof(end) - start)  # type: ignore[arg-type]
