"""Playing on a Dask cluster, through joblib."""

from __future__ import annotations

import logging
from typing import Any

from sim.batches.checkpoint import program_digest
from sim.errors import InputError

_SECONDS = 10


def connect(address: str) -> Any:
    """A client of the scheduler at this address, whose workers all run this very program."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError('--cluster needs Dask: pip install "conan-sim[dask]"') from None
    logging.getLogger("distributed").setLevel(logging.ERROR)
    try:
        client = Client(address, timeout=_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"--cluster {address}: cannot reach a Dask scheduler there ({error})") from None
    try:
        _check_workers(client, address)
    except BaseException:
        client.close()
        raise
    return client


def _check_workers(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=_SECONDS)
    except TimeoutError:
        raise InputError(f"--cluster {address}: the scheduler has no workers") from None
    try:
        digests = client.run(program_digest)
    except ImportError:
        raise InputError(f"--cluster {address}: conan-sim is not installed on every worker") from None
    for worker, digest in digests.items():
        if digest != program_digest():
            raise InputError(f"--cluster {address}: the worker {worker} has another version of conan-sim")
