"""Starts Django in a command, or in a process that runs steps."""

import gc
import os


def set_up() -> None:
    import django

    # An idle thread of OpenBLAS spins for 2 ** this many cycles before it sleeps; by default for a tenth of a second.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "18")
    # Importing makes many objects and no garbage, so collecting during it, or through them later, is time lost.
    gc.disable()
    django.setup()
    gc.freeze()
    # A corpus or a termbase is millions of objects and no cycles, and looking for cycles takes much of the time.
    gc.set_threshold(100_000)
    gc.enable()
