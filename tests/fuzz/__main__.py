"""Fuzz one reader: `python -m tests.fuzz decks|boards|moves|outputs [SECONDS]`. Needs atheris.

An input that breaks the reader is saved in the current directory as crash-* or timeout-*.
"""

import sys
from pathlib import Path
from tempfile import mkdtemp

import atheris

with atheris.instrument_imports(include=["games"]):
    from tests.fuzz.targets import TARGETS, seeds

# The readers lean on regular expressions, which the fuzzer cannot see into without help.
WORDS = (
    *("Foundations:", "Freecells:", "Talon:", "Waste:", "Passes:", "H-A", "<", ">", "unlimited"),
    *(" of ", "hearts", "queen", "♥", "−1", "(", ")", "Deck 1:", "end", ",0", ".0", "#N/A", "\r\n", "\ufeff"),
    *("Move:", "Move 2 cards from stack 1 to stack 2", "to the foundations", "v2", "hs", "sw", "->", "1."),
    *("Column 1:", "Row 1:", "==>", "- ", "   ", "\t", "+", "Game 2:", "S-K", '"cells"'),
)


def main(name, seconds="600"):
    target, folder = TARGETS[name], Path(mkdtemp(prefix="cardsite-fuzz-"))
    corpus, words = folder / "corpus", folder / "words"
    corpus.mkdir()
    for index, (meant_for, data) in enumerate(seeds()):
        if meant_for is target:
            (corpus / str(index)).write_bytes(data)
    words.write_text("".join('"' + "".join(f"\\x{b:02x}" for b in word.encode()) + '"\n' for word in WORDS))
    options = [f"-max_total_time={seconds}", f"-dict={words}", "-max_len=2048", "-timeout=25"]
    atheris.Setup([sys.argv[0], *options, str(corpus)], target)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
