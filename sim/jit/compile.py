"""The two ways to mark a function for compiling.

A `kernel` is linked into the compiled code that calls it. Called from Python it is an ordinary function, so every rule
can be stepped through in a debugger. An `entry` is compiled once, cached on disk and called by address.

With NUMBA_DISABLE_JIT=1 nothing compiles and entries run as Python too.
"""

from __future__ import annotations

import ctypes
import functools
import inspect
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, Generic, ParamSpec, TypeVar, get_args, get_origin, get_type_hints

import numba
from numba import types
from numba.extending import lower_builtin, type_callable

from sim.jit import branches, cache, internals
from sim.jit.bits import Bits
from sim.jit.lowering import BOUNDS_CHECKS, type_of
from sim.jit.lowering_bits import BITS

P = ParamSpec("P")
T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

_PLAIN = {int: types.int64, float: types.float64, bool: types.boolean, Bits: BITS, type(None): types.none}
_loading = threading.RLock()
_under_way: set[object] = set()
_by_address: dict[int, Entry[..., Any]] = {}


def _numba_type(hint: Any) -> Any:
    if get_origin(hint) is tuple:
        return types.Tuple([_numba_type(member) for member in get_args(hint)])
    return _PLAIN.get(hint) or type_of(hint)


def _signature(function: Any) -> Any:
    """From the annotations; None unless there is one for each parameter and the result."""
    hints = get_type_hints(function)
    # As `inspect.signature` has them, which would slow every start.
    positional, *starred = inspect.getargs(inspect.unwrap(function).__code__)
    names = ["return", *positional, *filter(None, starred)]
    if not all(name in hints for name in names):
        return None
    function.declared = [hints[name] for name in names]
    result, *parameters = map(_numba_type, function.declared)
    return result(*parameters)


def kernel(function: F) -> F:
    """Let compiled code call this function. Kernels may not call each other in a circle."""
    signature = _signature(function)
    if numba.config.DISABLE_JIT:
        return function
    marked: Any = function
    if signature is not None and internals.DEFERRED:
        marked._numba_type_ = internals.kernel_type(function, signature)
    else:
        marked.dispatcher = numba.njit(**internals.OPTIONS)(function)
        marked._numba_type_ = types.Dispatcher(marked.dispatcher)
    return function


class Entry(Generic[P, T]):
    """A fully annotated function that compiles apart from its callers, when first needed. It releases the GIL."""

    def __init__(self, function: Callable[P, T]) -> None:
        self.py_func: Any = function
        self._signature = _signature(function)
        if self._signature is None:
            raise TypeError(f"{function.__qualname__} needs an annotation for each parameter and for its result")
        self._slot = ctypes.c_int64()
        self._run: Callable[..., T] = function
        symbol = f"address.{function.__module__}.{function.__qualname__}"
        self._numba_type_ = internals.entry_type(function, self._signature, symbol, ctypes.addressof(self._slot))
        functools.update_wrapper(self, function, updated=())

    def __call__(self, *args: P.args, **keywords: P.kwargs) -> T:
        if not self._slot.value:
            self.load()
        return self._run(*args, **keywords)

    def load(self) -> int:
        """Compile this entry and those that it calls, or read them from the cache. Its address in this process."""
        with _loading:
            if not self._slot.value and self not in _under_way:  # entries may call each other in a circle
                with _working_on(self, [self]):
                    self._slot.value = id(self) if numba.config.DISABLE_JIT else self._link()
                _by_address[self._slot.value] = self
        return self._slot.value

    def stored(self) -> Any:
        """This entry alone, from the cache or else compiled into it."""
        key = self._fingerprint.key
        if not (data := cache.fetch(key)):
            cache.log.info("Compiling %s", self.py_func.__name__, extra={"entry": self})
            with cache.claimed(key):
                if not (data := cache.fetch(key)):
                    compiled = internals.compile_entry(self.py_func, self._signature)
                    cache.store(key, internals.dumps(compiled))
                    return compiled
        return internals.loads(data)

    @functools.cached_property
    def _fingerprint(self) -> cache.Fingerprint:
        return cache.Fingerprint(self.py_func, internals.machine(), BOUNDS_CHECKS)

    def _uncached(self, seen: set[Entry[..., Any]]) -> Iterator[Entry[..., Any]]:
        """Among this entry and those that it calls, in the order of loading."""
        if not self._slot.value and self not in seen:
            seen.add(self)
            for called in self._fingerprint.entries:
                yield from called._uncached(seen)
            if not cache.has(self._fingerprint.key):
                yield self

    def _link(self) -> int:
        for called in self._fingerprint.entries:
            called.load()
        self._compiled, self._run = self.stored(), self._checked
        return internals.address_of(self._compiled)

    def _checked(self, *args: Any) -> Any:
        # The machine code would take any buffer for a record.
        for arg, wanted in zip(args, self.py_func.declared[1:], strict=True):
            if wanted not in _PLAIN and type(arg) is not wanted:
                raise TypeError(f"{self.py_func.__name__} needs a {wanted.__name__}, not {type(arg).__name__}")
        return self._compiled.entry_point(*args)


entry = Entry


def _uncached(entries: Sequence[Entry[..., Any]]) -> list[Entry[..., Any]]:
    seen: set[Entry[..., Any]] = set()
    return [] if numba.config.DISABLE_JIT else [each for top in entries for each in top._uncached(seen)]


@contextmanager
def _working_on(work: object, entries: Sequence[Entry[..., Any]]) -> Iterator[None]:
    """A second process helps with the outermost work, if there is enough to compile."""
    functions = [] if _under_way else [each.py_func for each in _uncached(entries)]
    ours = [f"{each.__module__}:{each.__qualname__}" for each in functions if each.__module__.startswith("sim.")]
    with ExitStack() as held:
        if len(ours) > 1 and os.cpu_count() != 1 and branches.counters is None:
            from sim.jit.sharing import shared

            held.enter_context(shared(ours[1:]))
        _under_way.add(work)
        held.callback(_under_way.remove, work)
        yield


def compile_together(*entries: Entry[..., Any]) -> None:
    """Sooner than one by one, as two processes can share more. Put the largest last."""
    with _loading, _working_on(entries, entries):
        for each in _uncached(entries):
            each.load()


def address_of(function: Entry[..., Any]) -> int:
    """For `call`. Compiled code can ask too."""
    return function.load()


type_callable(address_of)(lambda context: lambda function: types.int64 if getattr(function, "symbol", "") else None)


@lower_builtin(address_of, internals.Routine)
def _address_of(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return internals.emit_address(builder, signature.args[0].symbol)


def call(address: int, first: Any, second: Any) -> int:
    """Call the loaded entry at an address. It must take these two records and return an integer."""
    return int(_by_address[address](first, second))


type_callable(call)(lambda context: lambda address, first, second: types.int64(types.int64, first, second))


@lower_builtin(call, types.Integer, types.Any, types.Any)
def _call(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return internals.emit_call(context, builder, args[0], types.int64(*signature.args[1:]), args[1:])
