"""How the searches use Numba: decorators, bit instructions, and structs declared as classes.

A search keeps all its data in one struct, so a compiled call passes one pointer and counts no references.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Concatenate, ParamSpec, TypeVar, cast, get_args, get_origin, get_type_hints
from zlib import crc32

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, event
from numba.extending import intrinsic

F = TypeVar("F", bound=Callable[..., Any])
P = ParamSpec("P")
T = TypeVar("T")

# A plain `int` field has 64 bits and a sign. Unsigned indexes spare Numba its test for negative ones.
# Where a variable may hold either kind, Numba would make it a float: `field + 0` gives the signed kind.
U8 = Annotated[int, np.uint8]
U16 = Annotated[int, np.uint16]
U32 = Annotated[int, np.uint32]

_njit: Any = numba.njit
_LEAN = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class _View:
    """A struct, or an array in one, as Python sees it. NumPy's own records are many times slower."""

    raw: Any

    def __init__(self, raw: Any) -> None:
        vars(self)["raw"] = raw

    def __getitem__(self, key: str | int) -> Any:
        part = self.raw[key]
        return int(part) if isinstance(part, np.integer) else _View(part)

    def __setitem__(self, key: str | int | slice, value: Any) -> None:
        self.raw[key] = value

    __getattr__, __setattr__ = __getitem__, __setitem__


def entry(function: Callable[Concatenate[list[T], P], int]) -> Callable[Concatenate[T, P], int]:
    """Compile a function that Python calls, and keep the result on disk if there is anywhere to write.

    It receives its struct as an array of one, which Numba unpacks far more quickly than a lone record.
    """
    try:
        dispatcher = _njit(cache=True, nogil=True, **_LEAN)(function)
    except RuntimeError:
        dispatcher = _njit(nogil=True, **_LEAN)(function)

    def call(struct: T, /, *args: P.args, **kwargs: P.kwargs) -> int:
        return int(dispatcher(cast(_View, struct).raw.base, *args, **kwargs))

    return call


class _Announcer(event.Listener):
    def __init__(self, announce: Callable[[], None]) -> None:
        self.unsaid = [announce]

    def on_start(self, _event: object) -> None:
        if self.unsaid:
            self.unsaid.pop()()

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


def _layout(hint: Any, *extra: tuple[str, Any]) -> np.dtype[Any]:
    """The memory layout of `int`, `U8`, `Annotated[list[...], length]` or a class with such fields."""
    if hint is int:
        return np.dtype(np.int64)
    if get_origin(hint) is Annotated:
        inner, detail = get_args(hint)
        return np.dtype(detail) if inner is int else np.dtype((_layout(get_args(inner)[0]), (detail,)))
    fields = [(name, _layout(field)) for name, field in get_type_hints(hint, include_extras=True).items()]
    return np.dtype([*fields, *extra], align=True)


@cache
def _stamped_layout(struct: type) -> np.dtype[Any]:
    # Numba notices a change only in an entry's own file or its argument types, so the type names the source.
    source = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    return _layout(struct, (f"source_{crc32(source)}", np.uint8))


def allocate(struct: type[T]) -> T:
    """A struct full of zeros. Its pages take up memory only once they are touched."""
    return cast(T, _View(np.zeros(1, _stamped_layout(cast(type, struct)))[0]))
