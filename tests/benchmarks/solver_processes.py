"""`cardsite solve` on two processes against one, in wall time. It needs two idle cores, for half a minute.

python -m tests.benchmarks.solver_processes
"""

from time import perf_counter

from tests.benchmarks.solver_cells import summary_command, timed

DEALS = 120_000


def wall_time(deals, jobs):
    start = perf_counter()
    timed(summary_command("freecell", 1, deals, jobs))
    return perf_counter() - start


def main():
    runs = [(wall_time(1, 1), wall_time(DEALS, 1), wall_time(DEALS, 2)) for _ in range(2)]
    start_up, one, two = map(min, zip(*runs, strict=True))
    print(f"{DEALS:,} deals, best of two: one process {one:.2f} s, two {two:.2f} s: {one / two:.2f} times")
    print(
        f"With {start_up:.2f} s of start-up taken off each: {(one - start_up) / (two - start_up):.2f} times"
    )


if __name__ == "__main__":
    main()
