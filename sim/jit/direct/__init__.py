"""Lowering a kernel straight from its syntax tree, with numba's own types and operations.

A kernel declares its signature, so one pass finds every type. That spares it numba's analysis of bytecode and its
inference, which take most of a first start. Whatever this does not cover is `Unsupported`, and numba compiles it.
"""
