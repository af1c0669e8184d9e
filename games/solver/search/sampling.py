"""Ways in which the unseen cards might lie. Each sample renames those cards among themselves."""

from typing import Annotated

from .compiling import inlined, signed
from .structs import U8


class Samples:
    seed: int
    size: int
    unseen: Annotated[list[U8], 52]
    names: Annotated[list[U8], 52]  # what each card is in this sample


@inlined
def keep_names(samples: Samples) -> None:
    for card in range(52):
        samples.names[card] = card


@inlined
def next_sample(samples: Samples) -> None:
    for index in range(1, samples.size):
        samples.seed = samples.seed * 6364136223846793005 + 1442695040888963407
        card = samples.unseen[index]
        other = samples.unseen[(samples.seed >> 32 & 0xFFFFFFFF) * (index + 1) >> 32]
        name = signed(samples.names[card])
        samples.names[card], samples.names[other] = samples.names[other], name
