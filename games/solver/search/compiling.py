"""How the searches use Numba: decorators, a cast, and bit instructions."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, event
from numba.extending import intrinsic, register_jitable

from .caching import CheckedCache
from .structs import View

F = TypeVar("F", bound=Callable[..., Any])
P = ParamSpec("P")
T = TypeVar("T")

_njit: Any = numba.njit
_LEAN = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

# Where a variable may hold a signed or an unsigned integer, Numba would make it a float. This cast is free.
signed = cast(Callable[[int], int], np.int64)


def entry(function: Callable[Concatenate[list[T], P], int]) -> Callable[Concatenate[T, P], int]:
    """Compile a function that Python calls, and keep the result on disk if there is anywhere to write.

    It receives its struct as an array of one, which Numba unpacks far more quickly than a lone record.
    """
    dispatcher = _njit(nogil=True, **_LEAN)(function)
    with suppress(RuntimeError):  # no folder can be written
        dispatcher._cache = CheckedCache(function)

    def call(struct: T, /, *args: P.args, **kwargs: P.kwargs) -> int:
        return int(dispatcher(cast(View, struct).raw.base, *args, **kwargs))

    return call


class _Announcer(event.Listener):
    def __init__(self, announce: Callable[[], None]) -> None:
        self.pending = [announce]

    def on_start(self, _event: object) -> None:
        if self.pending:
            self.pending.pop()()

    def on_end(self, _event: object) -> None:
        pass


def when_compiling(announce: Callable[[], None]) -> AbstractContextManager[object]:
    """Within this context, call `announce` once if anything has to be compiled rather than loaded."""
    return cast(
        AbstractContextManager[object],
        cast(Any, event).install_listener("numba:compile", _Announcer(announce)),
    )


def compiled(function: F) -> F:
    """Compile a function that only compiled code calls."""
    return cast(F, _njit(no_cpython_wrapper=True, **_LEAN)(function))


def inlined(function: F) -> F:
    """As `compiled`, and copied into each caller."""
    return cast(F, _njit(no_cpython_wrapper=True, forceinline=True, **_LEAN)(function))


def portable(function: F) -> F:
    """As `inlined`, for a function that Python calls too."""
    return cast(F, cast(Any, register_jitable)(forceinline=True, **_LEAN)(function))


def template(function: F) -> F:
    """A function that takes compiled functions as arguments. It is pasted into its caller before typing."""
    return cast(F, _njit(inline="always", **_LEAN)(function))


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(_context: Any, bits: Any) -> Any:
        return numba.int64(numba.int64), lambda _target, builder, _signature, args: emit(builder, args[0])

    return cast(Callable[[int], int], cast(Any, intrinsic)(typed))


_ZERO_ALLOWED = cgutils.false_bit
count = _instruction(lambda builder, bits: builder.ctpop(bits))
lowest = _instruction(lambda builder, bits: builder.cttz(bits, _ZERO_ALLOWED))
highest = _instruction(lambda builder, bits: builder.sub(bits.type(63), builder.ctlz(bits, _ZERO_ALLOWED)))


@intrinsic
def _prefetch(_context: Any, array: Any, index: Any) -> Any:
    def emit(target: Any, builder: Any, _signature: Any, args: Any) -> None:
        item = builder.gep(target.make_array(array)(target, builder, args[0]).data, [args[1]])
        address, word = builder.bitcast(item, cgutils.voidptr_t), cgutils.int32_t
        kind = ir.FunctionType(ir.VoidType(), [address.type, word, word, word])
        prefetch = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(prefetch, [address, word(0), word(3), word(1)])

    return numba.none(array, numba.int64), emit


prefetch = cast(Callable[[list[int], int], None], _prefetch)
