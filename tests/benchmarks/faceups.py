"""`cardsite faceups`: time against the number of decks, memory, and start-up against a bare python."""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.formats.samples import lines, numbers

FACEUPS = [str(Path(sys.executable).with_name("cardsite")), "faceups"]


def measure(command):
    """CPU seconds and peak memory of one run."""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{command} failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss


def deck_file(folder, decks):
    path = Path(folder) / f"{decks}.txt"
    with path.open("w") as file:
        file.writelines(lines([*numbers(seed), 0]) for seed in range(decks))
        file.write("-1\n")
    return path


def main():
    with TemporaryDirectory() as folder:
        one, few, many = ([*FACEUPS, deck_file(folder, decks)] for decks in (1, 10_000, 100_000))
        starts = [(measure([sys.executable, "-c", "pass"])[0], measure(one)[0]) for _ in range(21)]
        runs = [(*measure(few), *measure(many)) for _ in range(3)]
    bare, start = map(median, zip(*starts, strict=True))
    few_time, few_memory, many_time, many_memory = map(median, zip(*runs, strict=True))
    print(f"CPU: bare python {bare * 1000:.0f} ms, one deck {start * 1000:.0f} ms, ", end="")
    print(f"10,000 decks {few_time:.2f} s, 100,000 decks {many_time:.2f} s")
    ratios = [
        ("Time, one deck to a bare python", start / bare, 10),
        ("Time, 100,000 decks to 10,000", many_time / few_time, 11),
        ("Peak memory, 100,000 decks to 10,000", many_memory / few_memory, 1.1),
    ]
    for name, ratio, limit in ratios:
        print(f"{name}: {ratio:.2f} (at most {limit})")
    sys.exit(any(ratio > limit for _, ratio, limit in ratios))


if __name__ == "__main__":
    main()
