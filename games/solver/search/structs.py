"""Structs declared as classes.

A search keeps all its data in one struct, so a compiled call passes one pointer and counts no references.
"""

from functools import cache
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np

T = TypeVar("T")

# A plain `int` field has 64 bits and a sign. Unsigned indexes spare Numba its test for negative ones.
U8 = Annotated[int, np.uint8]
U16 = Annotated[int, np.uint16]
U32 = Annotated[int, np.uint32]


class View:
    """A struct, or an array in one, as Python sees it. NumPy's own records are many times slower."""

    raw: Any

    def __init__(self, raw: Any) -> None:
        vars(self)["raw"] = raw

    def __getitem__(self, key: str | int) -> Any:
        part = self.raw[key]
        return int(part) if isinstance(part, np.integer) else View(part)

    def __setitem__(self, key: str | int | slice, value: Any) -> None:
        self.raw[key] = value

    __getattr__, __setattr__ = __getitem__, __setitem__


@cache
def _layout(hint: Any) -> np.dtype[Any]:
    """The memory layout of `int`, `U8`, `Annotated[list[...], length]` or a class with such fields."""
    if hint is int:
        return np.dtype(np.int64)
    if get_origin(hint) is Annotated:
        inner, detail = get_args(hint)
        return np.dtype(detail) if inner is int else np.dtype((_layout(get_args(inner)[0]), (detail,)))
    fields = [(name, _layout(field)) for name, field in get_type_hints(hint, include_extras=True).items()]
    return np.dtype(fields, align=True)


def allocate(struct: type[T]) -> T:
    """A struct full of zeros. Its pages take up memory only once they are touched."""
    return cast(T, View(np.zeros(1, _layout(cast(type, struct)))[0]))
