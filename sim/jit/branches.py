"""How often each branch of the compiled code is taken, so that LLVM can inline what is hot and set aside what is rare.

`benchmarks/branches.py` counts them, into `branches.json`. A branch is known by its function and the text of its line,
so most counts outlive an edit. Counts that are missing or wrong cost only speed.
"""

from __future__ import annotations

import ctypes
import functools
import json
import linecache
import zlib
from collections import Counter
from pathlib import Path
from typing import Any

from llvmlite import ir

FILE = Path(__file__).with_name("branches.json")
SCALE = 1000  # the counts are for this many games
CALLS = "calls"

_HOT, _COLD = 20 * SCALE, SCALE // 20  # twenty times a game, and once in twenty games
_SMALL, _PER_CALL, _LARGE = 25, 0.5, 200  # instructions that may be inlined: always, for each call in a game, at most
_FREE = {"alloca", "br", "load", "phi", "ret", "store", "unreachable"}  # or soon optimised away
_FREE |= {"bitcast", "getelementptr", "sext", "trunc", "zext"}
_INT, _LONG = ir.IntType(32), ir.IntType(64)

# Set it to {} before compiling, to count: by function and branch, the times that it is not taken and taken.
# Such code holds addresses of this process, so give it a cache of its own.
counters: dict[str, dict[str, Any]] | None = None
_sizes: dict[str, int] = {}  # of the functions that may be inlined


@functools.cache
def _recorded() -> dict[str, dict[str, list[int]]]:
    counts: dict[str, dict[str, list[int]]] = json.loads(FILE.read_bytes())
    return counts


def _count(builder: Any, pairs: dict[str, Any], key: str, taken: Any) -> None:
    pair = pairs.setdefault(key, (ctypes.c_int64 * 2)())
    cell = builder.gep(_LONG(ctypes.addressof(pair)).inttoptr(_LONG.as_pointer()), [builder.zext(taken, _LONG)])
    builder.store(builder.add(builder.load(cell), _LONG(1)), cell)


class Branches:
    """Those of one function, as it is lowered."""

    def __init__(self, name: str, builder: Any) -> None:
        self._builder, self._counts, self._seen = builder, _recorded().get(name, {}), Counter[str]()
        self._counters = None if counters is None else counters.setdefault(name, {})
        if self._counters is not None:
            _count(builder, self._counters, CALLS, ir.IntType(1)(1))
        elif self._counts:
            calls = builder.module.add_metadata(["function_entry_count", _LONG(self._counts[CALLS][1])])
            builder.function.set_metadata("prof", calls)

    def weigh(self, branch: Any, file: str, line: int) -> None:
        text = linecache.getline(file, line).strip()
        self._seen[text] += 1
        key = f"{zlib.crc32(text.encode(), self._seen[text]) & 0xFFFFF:x}"
        if self._counters is not None:
            with self._builder.goto_block(branch.parent):
                _count(self._builder, self._counters, key, branch.operands[0])
        elif key in self._counts:
            branch.set_weights([count + 1 for count in reversed(self._counts[key])])


def bound_inlining(function: Any, name: str) -> None:
    """An inlined function is optimised again with each caller, so only a small one or a busy one may be."""
    instructions = [instruction for block in function.blocks for instruction in block.instructions]
    called = (each.callee.name for each in instructions if isinstance(each, ir.CallInstr))
    size = sum(each.opname not in _FREE for each in instructions) + sum(_sizes.get(callee, 0) for callee in called)
    calls = _recorded().get(name, {}).get(CALLS, [0, 0])[1] if counters is None else 0
    if size > _SMALL + min(_LARGE, _PER_CALL * calls / SCALE):
        function.attributes.add("noinline")
    else:
        _sizes[function.name] = size


def declare_counts(module: Any) -> None:
    """Tell LLVM which counts are hot and which cold, in the form of a summary of a profile of its own."""
    node = module.add_metadata
    unused = ("TotalCount", "MaxCount", "MaxInternalCount", "MaxFunctionCount", "NumCounts", "NumFunctions")
    cutoffs = [node([_INT(share), _LONG(count), _INT(1)]) for share, count in ((990_000, _HOT), (999_999, _COLD))]
    summary = [
        node(["ProfileFormat", "InstrProf"]),
        *(node([name, _LONG(1)]) for name in unused),
        node(["DetailedSummary", node(cutoffs)]),
    ]
    module.add_named_metadata("llvm.module.flags", [_INT(1), "ProfileSummary", node(summary)])
