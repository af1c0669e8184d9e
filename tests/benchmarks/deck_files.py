"""`cardsite faceups` in every layout, and how quickly what is no deck file is refused."""

import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.formats.layouts import LAYOUTS
from tests.formats.samples import clean, numbers

FEW, MANY = 2_000, 20_000
MOST_RATIO, MOST_MEGABYTES, MOST_SECONDS = 11, 150, 1


def people():
    chance = Random(1)
    rows = (f"{n},Person {n},{chance.randint(18, 90)},{chance.random():.4f},London\n" for n in range(125_000))
    return "id,name,age,score,town\n" + "".join(rows)


REFUSED = {
    "a 4.8 MB CSV": people,
    "one deck, then one-letter lines": lambda: clean(numbers(1)).removesuffix("-1\n") + "a\n" * 2_400_000,
    "one line of words": lambda: "a " * 2_400_000,
}


def write(path, name, decks=0):
    """In a process of its own, since a child's peak memory starts from its parent's."""
    text = LAYOUTS[name]([[*numbers(seed), 0] for seed in range(decks)]) if decks else REFUSED[name]()
    path.write_text(text)


def faceups(path):
    """CPU seconds, peak megabytes, lines printed and exit status."""
    command = [sys.executable, "-m", "cardsite", "faceups", path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        printed = sum(1 for _ in child.stdout)
        _, status, usage = os.wait4(child.pid, 0)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, printed, status


def main():
    missed = False
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1) as writer:
        path = Path(folder) / "decks.txt"
        for name in LAYOUTS:
            runs = []
            for decks in (FEW, MANY):
                writer.submit(write, path, name, decks).result()
                runs.append(faceups(path))
                if runs[-1][2:] != (decks, 0):
                    sys.exit(f"{name}: {decks} decks were not read.")
            (few, *_), (many, megabytes, *_) = runs
            print(
                f"{name:32} {few:.2f} s, {many:.2f} s: {many / few:.1f} times, {megabytes:.0f} MB", flush=True
            )
            missed |= many / few > MOST_RATIO or megabytes > MOST_MEGABYTES
        for name in REFUSED:
            writer.submit(write, path, name).result()
            seconds, megabytes, _, status = faceups(path)
            print(f"{name:32} refused in {seconds:.2f} s, {megabytes:.0f} MB")
            missed |= seconds > MOST_SECONDS or not status
    sys.exit(missed)


if __name__ == "__main__":
    main()
