"""The lobby's cost and weight against another checkout's: python -m tests.benchmarks.lobby FOLDER

Requests go straight to each one's WSGI application. The files are the page's styles and scripts.
"""

import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

VISITS, ROUNDS = 100, 3
PLAYED = ("klondike", "forty-thieves", "pyramid", "tripeaks")


def visit(caller):
    costs = [caller("/") for _ in range(VISITS)]
    page = gzip.decompress(costs[0][0]).decode()
    linked = set(re.findall(r'(?:href|src)="(/[^"]+\.(?:css|js)(?:\?[^"]*)?)"', page))
    return {
        "ms": 1000 * median(spent for _, spent in costs),
        "page, KB": len(costs[-1][0]) / 1000,
        "with files, KB": (len(costs[-1][0]) + sum(len(caller(url)[0]) for url in linked)) / 1000,
        "elements": len(re.findall("<[a-z]", page)),
    }


def measure_here():
    from django.core.management import call_command

    from cardsite.wsgi import application
    from tests.benchmarks.move_cost import Caller

    call_command("migrate", interactive=False, verbosity=0)
    newcomer, player = Caller(application), Caller(application)
    for key in PLAYED:
        player(f"/{key}/1/")
        player(f"/{key}/1/", {"move": "sw", "version": 0})
    print(json.dumps({"Newcomer": visit(newcomer), "Player": visit(player)}))


def measure(checkout, data):
    environment = os.environ | {"PYTHONPATH": str(checkout), "CARDSITE_DATA_DIR": data}
    environment["DJANGO_SETTINGS_MODULE"] = "cardsite.settings"
    for command in (["manage.py", "collectstatic", "--no-input"], ["-P", __file__]):
        done = subprocess.run(
            [sys.executable, *command], cwd=checkout, env=environment, stdout=subprocess.PIPE, check=True
        )
    return json.loads(done.stdout)


def compare(other):
    rounds = []
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory() as ours, tempfile.TemporaryDirectory() as theirs:
            rounds.append((measure(Path(__file__).parents[2], ours), measure(other, theirs)))
    for visitor, figures in rounds[0][0].items():
        for name in figures:
            here, there = (min(each[visitor][name] for each in side) for side in zip(*rounds, strict=True))
            print(f"{visitor}, {name}: {here:.1f} against {there:.1f}; {here / there:.2f} times")


if __name__ == "__main__":
    compare(Path(sys.argv[1]).resolve()) if sys.argv[1:] else measure_here()
