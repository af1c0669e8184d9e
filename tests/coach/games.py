"""Games that go wrong."""

# A FreeCell deal, some moves that send no card home, and which of them loses it.
LOSING_FREECELL = (19, "1c 6b 2d 4a 57 56", 4)
