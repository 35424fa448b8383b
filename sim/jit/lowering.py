"""Records, arrays and codes as numba types, through numba's extension API.

Each is a bare pointer. numba's own record arrays carry shapes and strides, which take longer to compile and to run.
"""

from __future__ import annotations

import ctypes
import functools
import operator
import os
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import (
    NativeValue,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    type_callable,
    typeof_impl,
    unbox,
)

from sim.jit.lowering_bits import BITS, WORD
from sim.jit.records import Code, Record, Word, clear, copy_before, copy_into, layout, scratch

BOUNDS_CHECKS = os.environ.get("CONAN_SIM_BOUNDS_CHECKS", "") not in ("", "0")

_BYTE, _LONG = ir.IntType(8), ir.IntType(64)
_POINTER = _BYTE.as_pointer()
_REALS: dict[Any, Any] = {ctypes.c_double: ir.DoubleType(), ctypes.c_float: ir.FloatType()}
_SCALARS: dict[Any, Any] = {Word: BITS, ctypes.c_bool: types.boolean, **dict.fromkeys(_REALS, types.float64)}


class Stored(types.Type):
    """The address of a record or an array."""

    def __init__(self, storage: Any, name: str) -> None:
        self.storage = storage
        super().__init__(name)


class RecordType(Stored):
    pass


class ArrayType(Stored):
    pass


@register_model(RecordType)
@register_model(ArrayType)
class _Address(models.PrimitiveModel):
    def __init__(self, manager: Any, stored: Stored) -> None:
        super().__init__(manager, stored, _POINTER)


@functools.cache
def type_of(storage: Any) -> Any:
    """The numba type that a ctypes type reads as."""
    if issubclass(storage, Record):
        return RecordType(storage, f"{storage.__module__}.{storage.__name__}")
    if issubclass(storage, ctypes.Array):
        return ArrayType(storage, f"{type_of(storage._type_)}[{storage._length_}:{ctypes.sizeof(storage)}]")
    if issubclass(storage, ctypes._Pointer):
        return type_of(storage._type_)
    return _SCALARS.get(storage, types.int64)


def _cell(builder: Any, storage: Any, address: Any) -> Any:
    if issubclass(storage, ctypes._Pointer):
        cell = _POINTER
    else:
        cell = {Word: WORD, **_REALS}.get(storage, ir.IntType(8 * ctypes.sizeof(storage)))
    return builder.bitcast(address, cell.as_pointer())


def _label(access: Any, kind: str) -> Any:
    """Tell LLVM that only a store of the same field, or to the same type of array, can change what is read."""
    node = access.module.add_metadata
    label = node([kind, node(["records"]), _LONG(0)])
    access.set_metadata("tbaa", node([label, label, _LONG(0)]))
    return access


def _read(builder: Any, storage: Any, address: Any, kind: str) -> Any:
    if issubclass(storage, Record | ctypes.Array):
        return address
    value = _label(builder.load(_cell(builder, storage, address), align=ctypes.alignment(storage)), kind)
    if storage is ctypes.c_bool:
        return builder.icmp_unsigned("!=", value, _BYTE(0))
    if storage is ctypes.c_uint8:
        return builder.zext(value, _LONG)
    if storage is ctypes.c_float:
        return builder.fpext(value, ir.DoubleType())
    return builder.sext(value, _LONG) if storage in (ctypes.c_int16, ctypes.c_int32) else value


def _write(builder: Any, storage: Any, address: Any, kind: str, value: Any) -> None:
    if issubclass(storage, Record | ctypes.Array):
        cgutils.raw_memmove(builder, address, value, _LONG(ctypes.sizeof(storage)), 1)
        return
    cell = _cell(builder, storage, address)
    if storage is ctypes.c_bool:
        value = builder.zext(value, _BYTE)
    elif storage is ctypes.c_float:
        value = builder.fptrunc(value, ir.FloatType())
    elif storage in (ctypes.c_uint8, ctypes.c_int16, ctypes.c_int32):
        value = builder.trunc(value, ir.IntType(8 * ctypes.sizeof(storage)))
    _label(builder.store(value, cell, align=ctypes.alignment(storage)), kind)


# Records


@typeof_impl.register(Record)
def _typeof_record(record: Any, context: Any) -> Any:
    return type_of(record.__class__)


@typeof_impl.register(type(Record))
def _typeof_record_class(kind: Any, context: Any) -> Any:
    return types.TypeRef(type_of(kind))


@unbox(RecordType)
def _unbox_record(stored: RecordType, record: Any, context: Any) -> Any:
    buffer = context.pyapi.alloca_buffer()
    failed = cgutils.is_not_null(context.builder, context.pyapi.get_buffer(record, buffer))
    address = context.builder.load(context.builder.bitcast(buffer, _POINTER.as_pointer()))  # Py_buffer.buf
    return NativeValue(address, is_error=failed, cleanup=lambda: context.pyapi.release_buffer(buffer))


@infer_getattr
class _Fields(AttributeTemplate):
    key = RecordType

    def generic_resolve(self, record: RecordType, name: str) -> Any:
        place = layout(record.storage).get(name)
        return type_of(place[0]) if place else None


@lower_getattr_generic(RecordType)
def _get_field(context: Any, builder: Any, record: RecordType, address: Any, name: str) -> Any:
    storage, offset = layout(record.storage)[name]
    return _read(builder, storage, builder.gep(address, [_LONG(offset)], inbounds=True), f"{record}.{name}")


@lower_setattr_generic(RecordType)
def _set_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    storage, offset = layout(signature.args[0].storage)[name]
    value = context.cast(builder, args[1], signature.args[1], type_of(storage))
    address = builder.gep(args[0], [_LONG(offset)], inbounds=True)
    _write(builder, storage, address, f"{signature.args[0]}.{name}", value)


# Arrays


def _element(context: Any, builder: Any, signature: Any, args: Any) -> tuple[Any, Any, str]:
    array = signature.args[0].storage
    index = context.cast(builder, args[1], signature.args[1], types.int64)
    if BOUNDS_CHECKS or "conan_policy_own_" in builder.function.name:  # a user's slip must not crash the program
        with builder.if_then(builder.icmp_unsigned(">=", index, _LONG(array._length_)), likely=False):
            context.call_conv.return_user_exc(builder, IndexError, (f"index out of bounds in {builder.module.name}",))
    offset = builder.mul(index, _LONG(ctypes.sizeof(array._type_)))
    return array._type_, builder.gep(args[0], [offset], inbounds=True), str(signature.args[0])


@type_callable(operator.getitem)
def _type_get(context: Any) -> Any:
    def typer(array: Any, index: Any) -> Any:
        found = isinstance(array, ArrayType) and isinstance(index, types.Integer)
        return type_of(array.storage._type_) if found else None

    return typer


@type_callable(operator.setitem)
def _type_set(context: Any) -> Any:
    def typer(array: Any, index: Any, value: Any) -> Any:
        found = isinstance(array, ArrayType) and isinstance(index, types.Integer)
        return types.none(array, index, type_of(array.storage._type_)) if found else None

    return typer


@lower_builtin(operator.getitem, ArrayType, types.Integer)
def _get_element(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _read(builder, *_element(context, builder, signature, args))


@lower_builtin(operator.setitem, ArrayType, types.Integer, types.Any)
def _set_element(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    _write(builder, *_element(context, builder, signature, args), args[2])
    return context.get_dummy_value()


# Whole records and arrays

type_callable(scratch)(lambda context: lambda kind: kind.instance_type)
type_callable(clear)(lambda context: lambda record: types.none if isinstance(record, Stored) else None)
type_callable(copy_into)(
    lambda context: (
        lambda target, source: types.none if ctypes.sizeof(target.storage) == ctypes.sizeof(source.storage) else None
    )
)
type_callable(copy_before)(lambda context: lambda target, source, end: types.none if target == source else None)


@lower_builtin(scratch, types.TypeRef)
def _scratch(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    words = -(-ctypes.sizeof(signature.return_type.storage) // 8)
    with builder.goto_entry_block():
        return builder.bitcast(builder.alloca(_LONG, size=words), _POINTER)


@lower_builtin(clear, Stored)
def _clear(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    cgutils.memset(builder, args[0], _LONG(ctypes.sizeof(signature.args[0].storage)), 0)
    return context.get_dummy_value()


@lower_builtin(copy_into, Stored, Stored)
def _copy_into(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    cgutils.raw_memmove(builder, *args, _LONG(ctypes.sizeof(signature.args[0].storage)), 1)
    return context.get_dummy_value()


@lower_builtin(copy_before, Stored, Stored, Stored)
def _copy_before(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    target, source, end = args
    size = builder.sub(builder.ptrtoint(end, _LONG), builder.ptrtoint(source, _LONG))
    cgutils.raw_memmove(builder, target, source, size, 1)
    return context.get_dummy_value()


# Codes: `Skill.EVASIVE` compiles like a module's integer constant, which is much quicker than numba's enums.

typeof_impl.register(Code)(lambda member, context: types.int64)
_typeof_enum = typeof_impl.dispatch(type(Code))


@typeof_impl.register(type(Code))
def _typeof_codes(codes: Any, context: Any) -> Any:
    return types.Module(codes) if issubclass(codes, Code) else _typeof_enum(codes, context)
