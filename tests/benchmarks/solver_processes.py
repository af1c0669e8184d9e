"""`cardsite solve` on two processes against one, in wall time. It needs two idle cores, for half a minute.

python -m tests.benchmarks.solver_processes

A low ratio has one of three causes, so each is shown: start-up, which one process does alone; more CPU for
the same deals; or cores that were busy with something else.
"""

from time import perf_counter

from tests.benchmarks.solver_cells import summary_command, timed

DEALS = 120_000


def times(deals, jobs):
    """Seconds of wall time, and of CPU."""
    start = perf_counter()
    _, cpu = timed(summary_command("freecell", 1, deals, jobs))
    return perf_counter() - start, cpu


def main():
    runs = [(times(1, 1), times(DEALS, 1), times(DEALS, 2)) for _ in range(2)]
    (start_up, _), (one, one_cpu), (two, two_cpu) = map(min, zip(*runs, strict=True))
    print(f"{DEALS:,} deals, best of two: one process {one:.2f} s, two {two:.2f} s: {one / two:.2f} times")
    print(f"Start-up takes {start_up:.2f} s, which allows at most {2 * one / (one + start_up):.2f} times")
    print(f"Two processes use {two_cpu / one_cpu:.2f} times the CPU of one")
    print(f"After start-up they kept {(two_cpu - start_up) / (two - start_up):.2f} cores busy")


if __name__ == "__main__":
    main()
