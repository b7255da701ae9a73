"""Whether a web process stays small, however many moves it takes.

Whole games are made and played through the API, with 16 moves in flight, and each web process's
resident memory (RSS) is read after every batch. Growth is counted from the end of the first tenth
of the moves, by when imports, caches and the allocator have settled.

Run it from the project's root: python -m benchmarks.memory
"""

import argparse
from typing import NamedTuple

from benchmarks.support import report
from benchmarks.support.deployment import Deployment, deployed
from benchmarks.support.playing import Players
from benchmarks.support.report import MB, mb, progress, require, verdict

LIMIT = 150 * MB
# What counts as not growing: over 90,000 moves, it is about 20 bytes a move.
SLACK = 2 * MB
STAGES = 10


class Sample(NamedTuple):
    moves: int
    resident: list[int]  # of each web process


def sample(site: Deployment, moves: int) -> Sample:
    return Sample(moves, [process.memory_info().rss for process in site.web_processes()])


def first_after(samples: list[Sample], moves: float) -> Sample:
    return next(each for each in samples if each.moves >= moves)


async def benchmark(options: argparse.Namespace) -> None:
    with deployed(options.workers) as site:
        players = Players(site, options.games, idempotency_keys=options.idempotency_keys)
        processes, samples = site.web_processes(), [sample(site, 0)]
        while samples[-1].moves < options.moves:
            timing = await players.play_whole_games(options.games)
            samples.append(sample(site, samples[-1].moves + len(timing.latencies)))
            progress(f"{samples[-1].moves:,} moves: {', '.join(map(mb, samples[-1].resident))}")
        require(site.web_processes() == processes, "a web process was replaced")

        stages = [first_after(samples, options.moves * n / STAGES) for n in range(STAGES + 1)]
        report.print_table(
            ["moves", *(f"web process {number}" for number in range(1, len(processes) + 1))],
            [[f"{moves:,}", *map(mb, resident)] for moves, resident in dict(stages).items()],
        )
        settled, last = stages[1], stages[-1]
        largest = max(max(each.resident) for each in samples)
        growth = max(b - a for a, b in zip(settled.resident, last.resident, strict=True))
        print(f"Largest: {mb(largest)} ({verdict(f'under {mb(LIMIT)}', largest < LIMIT)}).")
        print(
            f"Most growth over the last {last.moves - settled.moves:,} moves: {mb(growth)} "
            f"({verdict(f'under {mb(SLACK)}', growth < SLACK)})."
        )
        print(site.hardware())


def main() -> None:
    parser = report.parser_for(__doc__)
    report.add_size(parser, "--moves", 100_000, "in all")
    report.add_size(parser, "--games", 64, "in a batch")
    report.add_size(parser, "--workers", 1, "web processes, which share the moves")
    parser.add_argument("--idempotency-keys", action="store_true", help="one on each move")
    report.run(benchmark(parser.parse_args()))


if __name__ == "__main__":
    main()
