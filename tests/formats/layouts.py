"""The layouts of a deck file. Each takes the decks' cells, 0s included, and gives the text."""

from itertools import chain, zip_longest

from .samples import CARD_OF


def table(rows, separator):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def flat(decks):
    return [*chain(*decks), -1]


def pieces(cells, size):
    return [cells[start : start + size] for start in range(0, len(cells), size)]


def transposed(columns):
    return zip_longest(*columns, fillvalue="")


def side_by_side(decks):
    return transposed([*decks[:-1], [*decks[-1], -1]])


def newspaper(decks, count):
    cells = flat(decks)
    return transposed(pieces(cells, -(-len(cells) // count)))


def noted(cell, form):
    return form.format(cell, CARD_OF[cell].name) if cell in CARD_OF else cell


def coded(cell):
    return CARD_OF[cell].code if cell in CARD_OF else cell


LAYOUTS = {
    "one a line": lambda decks: table(zip(flat(decks)), ""),
    "names": lambda decks: table(zip(map(coded, flat(decks))), ""),
    "notes": lambda decks: table(([noted(cell, "{} ({})")] for cell in flat(decks)), ""),
    "a column of notes": lambda decks: table(([noted(cell, "{},{}")] for cell in flat(decks)), ""),
    "numbered rows": lambda decks: table(enumerate(flat(decks), 1), ","),
    "one line": lambda decks: table([flat(decks)], " "),
    "13 across": lambda decks: table(pieces(flat(decks), 13), ","),
    "10 across, by spaces": lambda decks: table(pieces(flat(decks), 10), " "),
    "a deck a line": lambda decks: table([*decks, [-1]], " "),
    "a deck a line, no 0s": lambda decks: table((deck[:-1] for deck in decks), ","),
    "a deck a column": lambda decks: table(side_by_side(decks), ","),
    "a deck a column, by tabs": lambda decks: table(side_by_side(decks), "\t"),
    "a deck a column, no 0s": lambda decks: table(transposed(deck[:-1] for deck in decks), ";"),
    "a deck a column, lined up": lambda decks: table(
        ([f"{cell:>10}" for cell in row] for row in side_by_side(decks)), ""
    ),
    "two long columns": lambda decks: table(newspaper(decks, 2), ","),
    "three long columns, by spaces": lambda decks: table(newspaper(decks, 3), " "),
}
LAYOUTS |= {
    "double spaced": lambda decks: table(zip(flat(decks)), "").replace("\n", "\n\n"),
    "full names": lambda decks: table(([noted(cell, "{1}")] for cell in flat(decks)), ""),
    "under a header": lambda decks: "Row,Card\n" + table(enumerate(flat(decks), 1), ","),
    "with remarks": lambda decks: "Card,Remark\n" + table(([cell, "seen"] for cell in flat(decks)), ","),
    "headed decks": lambda decks: table(zip(flat([f"Deck {n}:", *d] for n, d in enumerate(decks, 1))), ""),
    "a labelled deck a line": lambda decks: table(
        [*([f"Deck {n}:", *d] for n, d in enumerate(decks, 1)), [-1]], " "
    ),
    "a deck a line, lined up": lambda decks: table(
        ([f"{cell:>2}" for cell in d] for d in [*decks, [-1]]), " "
    ),
    "each deck 13 across": lambda decks: table([*chain(*(pieces(deck, 13) for deck in decks)), [-1]], ";"),
    "named columns": lambda decks: table(
        [["Ann", "Bob", "Cy", "Di", "Ed"][: len(decks)], *side_by_side(decks)], ","
    ),
    "as the contest printed it": lambda decks: table(
        ([noted(cell, "{} ({})") for cell in row] for row in newspaper(decks, 2)), " "
    ),
}
