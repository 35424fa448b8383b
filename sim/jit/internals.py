"""All that reaches inside numba. Read it again before allowing a new numba version.

numba optimises and emits machine code for every function, together with all that it calls, so compile time grows with
the depth of the call tree. Here a kernel stays as LLVM IR, and only an entry is optimised and emitted, once.
"""

from __future__ import annotations

import copy
import functools
import inspect
import logging
import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba import types
from numba.core import (
    callconv,
    cgutils,
    codegen,
    compiler,
    errors,
    funcdesc,
    lowering,
    serialize,
    typed_passes,
    untyped_passes,
)
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import register_pass
from numba.core.ir import Branch
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys
from numba.extending import lower_builtin, models, register_model

from sim.jit.branches import Branches, bound_inlining, declare_counts
from sim.jit.direct.source import Unsupported
from sim.jit.lowering import BOUNDS_CHECKS

log = logging.getLogger("sim.lowering")

TESTED_VERSIONS = ("0.68.",)
# Otherwise kernels are plain `njit` functions: the same results, after a much longer compile.
DEFERRED = numba.__version__.startswith(TESTED_VERSIONS) and not os.environ.get("CONAN_SIM_PLAIN_NJIT")

OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}

# Passes that are slow, and for what the engine never does: closures, overloads to inline, and array expressions
_NEEDLESS = (untyped_passes.InlineClosureLikes, typed_passes.InlineOverloads, typed_passes.NopythonRewrites)

Emit = Callable[[Any, Any, Any, Any], Any]


class Routine(types.Callable, types.Dummy):
    """The numba type of a function with one declared signature, whose calls `emit` generates."""

    symbol = ""  # an entry's

    def __init__(
        self, function: Callable[..., Any], signature: Any, emit: Emit, prepare: Callable[[], object] = lambda: None
    ) -> None:
        self.function, self.emit, self.prepare, self._declared = function, emit, prepare, signature
        super().__init__(f"function {function.__qualname__}")
        lower_builtin(self, types.VarArg(types.Any))(emit)

    @functools.cached_property
    def signature(self) -> Any:
        return self._declared.replace(pysig=inspect.signature(self.function))

    @property
    def key(self) -> Any:
        return self.function

    def get_call_type(self, context: Any, args: Any, keywords: Any) -> Any:
        name, pysig = self.function.__name__, self.signature.pysig
        try:
            given = pysig.bind(*args, **keywords).arguments
        except TypeError as error:
            raise errors.TypingError(f"{name}(): {error}") from None
        for parameter, wanted in zip(pysig.parameters, self.signature.args, strict=True):
            found = given.get(parameter, wanted)
            truncates = isinstance(found, types.Float) and isinstance(wanted, types.Integer)
            if truncates or context.can_convert(found, wanted) is None:
                raise errors.TypingError(f"{name}(): {parameter} must be {wanted}, not {found}")
        self.prepare()
        return self.signature

    def get_call_signatures(self) -> Any:
        return [self.signature], False

    def get_impl_key(self, signature: Any) -> Any:
        return self


register_model(Routine)(models.OpaqueModel)


class _Lower(lowering.Lower):
    def pre_lower(self) -> None:
        super().pre_lower()
        self._branches = Branches(f"{self.fndesc.modname}.{self.fndesc.qualname}", self.builder)
        if isinstance(self.library, _EntryLibrary):
            declare_counts(self.module)

    def lower_inst(self, inst: Any) -> None:
        super().lower_inst(inst)
        if isinstance(inst, Branch):
            self._branches.weigh(self.builder.block.terminator, inst.loc.filename, inst.loc.line)


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):
    _name = "weighted_lowering"
    lowering_class = _Lower


class _Compiler(compiler.Compiler):
    def define_pipelines(self) -> Any:
        (pipeline,) = super().define_pipelines()
        needless = _NEEDLESS if self.state.func_id.modname.startswith("sim.") else ()
        pipeline.passes = [
            (_Lowering if step is typed_passes.NativeLowering else step, purpose)
            for step, purpose in pipeline.passes
            if step not in needless
        ]
        pipeline.finalize()
        return [pipeline]


class _KernelLibrary(codegen.JITCodeLibrary):
    """One kernel's IR. The entry that uses it links it, with the kernels that it calls."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        called = dict.fromkeys(self._linking_libraries)
        self.needed = [self, *(library for library in called if isinstance(library, _KernelLibrary))]
        for library in called:
            if not isinstance(library, _KernelLibrary) and library is not rtsys.library:
                self._final_module.link_in(library._get_module_for_linking(), preserve=True)
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        return self._final_module


class _EntryLibrary(codegen.JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        # What only this entry can call may be inlined freely, and can clash with nothing.
        for function in self._final_module.functions:
            if not function.is_declaration and function.name not in self.exported:
                function.linkage = "internal"
        tuning = llvm.create_pipeline_tuning_options(speed_level=2)
        tuning.loop_unrolling = tuning.loop_vectorization = False  # loops are short here
        builder = llvm.create_pass_builder(self._codegen._tm, tuning)
        builder.getModulePassManager().run(self._final_module, builder)

    def finalize(self) -> None:
        self.exported = {f.name for f in self._final_module.functions if not f.is_declaration}
        super().finalize()

    def _get_module_for_linking(self) -> Any:
        # Nothing links an entry, and reading its IR back would slow every start. numba needs only the names.
        return llvm.parse_assembly("".join(f'define void @"{name}"() {{ ret void }}\n' for name in self.exported))


class _EntryCompiler(_Compiler):
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _EntryLibrary(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class _Kernel(NamedTuple):
    library: Any
    description: Any
    raises: bool


def _by_numba(function: Callable[..., Any], signature: Any) -> _Kernel:
    flags = compiler.Flags()
    cpu_target.options.parse_as_flags(flags, {"nopython": True, "no_cpython_wrapper": True, **OPTIONS})
    flags.no_compile = True
    typing, target = cpu_target.typing_context, cpu_target.target_context
    library = _KernelLibrary(target.codegen(), function.__qualname__)
    compiled = _Compiler(typing, target, library, signature.args, signature.return_type, flags, {}).compile_extra(
        function
    )
    return _Kernel(library, compiled.fndesc, True)


@functools.cache
def _context() -> Any:
    target = cpu_target.target_context
    return target.subtarget(error_model=callconv.create_error_model(OPTIONS["error_model"], target), enable_nrt=True)


def _declare_plain(module: Any, description: Any) -> Any:
    """A kernel that cannot raise returns its result in a register, and so LLVM sees that a query writes nothing.

    It keeps numba's parameters for the result and the exception, which LLVM drops.
    """
    usual = _context().call_conv.get_function_type(description.restype, description.argtypes)
    kind = ir.FunctionType(_context().get_value_type(description.restype), usual.args)
    return cgutils.get_or_insert_function(module, kind, description.mangled_name)


def _directly(function: Any, signature: Any) -> _Kernel:
    from sim.jit.direct.statements import Body, Widened  # a warm start has no use for it

    context, name, widths = _context(), function.__qualname__, dict[str, Any]()
    parameters = tuple(inspect.signature(function).parameters)
    description = funcdesc.FunctionDescriptor(
        True,
        function.__module__,
        name,
        name,
        "",
        None,
        signature.return_type,
        None,
        parameters,
        (),
        None,
        signature.args,
    )
    raises = BOUNDS_CHECKS
    while True:
        library = _KernelLibrary(context.codegen(), name)
        module = library.create_ir_module(name)
        with suppress(Widened), context.push_code_library(library):
            target = (context.declare_function if raises else _declare_plain)(module, description)
            if Body(context, target, function, signature, widths, raises).lower() and not raises:
                raises = True
                continue
            bound_inlining(target, f"{function.__module__}.{name}")
            library.add_ir_module(module)
            return _Kernel(library, description, raises)


def lowered(function: Callable[..., Any], signature: Any) -> _Kernel:
    if function.__module__.startswith("sim."):
        try:
            return _directly(function, signature)
        except (Unsupported, errors.NumbaError) as error:
            log.debug("numba compiles %s: %s", function.__qualname__, error)
    return _by_numba(function, signature)


def kernel_type(function: Callable[..., Any], signature: Any) -> Routine:
    """The type of a function that compiles when first called from compiled code, and is linked into its callers."""
    prepared = functools.cache(lambda: lowered(function, signature))

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        library, description, raises = prepared()
        library._ensure_finalized()
        context.add_linking_libs(library.needed)
        if raises:
            return context.call_internal(builder, description, signature, args)
        target = _declare_plain(builder.module, description)
        unused = [parameter.type(None) for parameter in target.args[:2]]
        return builder.call(target, [*unused, *context.get_arg_packer(signature.args).as_arguments(builder, args)])

    return Routine(function, signature, emit, prepared)


def emit_call(context: Any, builder: Any, address: Any, signature: Any, args: Any) -> Any:
    """Call the entry at an address. Its exceptions pass through."""
    convention = context.call_conv
    target = builder.inttoptr(address, convention.get_function_type(signature.return_type, signature.args).as_pointer())
    status, result = convention.call_function(builder, target, signature.return_type, signature.args, args)
    with cgutils.if_unlikely(builder, status.is_error):
        convention.return_status_propagate(builder, status)
    return result


def emit_address(builder: Any, symbol: str) -> Any:
    return builder.load(builder.module.globals.get(symbol) or ir.GlobalVariable(builder.module, ir.IntType(64), symbol))


def entry_type(function: Callable[..., Any], signature: Any, symbol: str, slot: int) -> Routine:
    """The type of a function that is called through the address stored at `slot`.

    Compiled code names the slot by its symbol, which each process binds anew, so the code can be cached.
    """
    llvm.add_symbol(symbol, slot)

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return emit_call(context, builder, emit_address(builder, symbol), signature, args)

    routine = Routine(function, signature, emit)
    routine.symbol = symbol
    return routine


def compile_entry(function: Callable[..., Any], signature: Any) -> Any:
    pipeline = _EntryCompiler if DEFERRED else compiler.Compiler
    dispatcher = numba.njit(signature, nogil=True, pipeline_class=pipeline, **OPTIONS)(function)
    return dispatcher.overloads[signature.args]


def address_of(compiled: Any) -> int:
    return int(compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name))


def dumps(compiled: Any) -> bytes:
    # Running the code needs no types, and those of records do not pickle.
    description = copy.copy(compiled.fndesc)
    description.argtypes = description.restype = None
    return bytes(serialize.dumps(compiled._replace(fndesc=description, signature=None, type_annotation="")._reduce()))


def loads(data: bytes) -> Any:
    rtsys.initialize(cpu_target.target_context)
    with global_compiler_lock:
        return compiler.CompileResult._rebuild(cpu_target.target_context, *serialize.pickle.loads(data))


def machine() -> str:
    """All that machine code depends on besides its source."""
    return repr(
        (numba.__version__, DEFERRED, llvm.get_process_triple(), *cpu_target.target_context.codegen().magic_tuple())
    )
