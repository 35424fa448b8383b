"""What lets the rules read as plain Python and run as machine code.

`records` and `bits` are the data, and need no numba. `lowering` teaches numba those types. `compile` has the two
decorators, `kernel` and `entry`. `cache` keeps compiled code, `branches` guides its optimising, and `internals` is all
that reaches inside numba.
"""
