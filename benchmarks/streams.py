"""What idle streams cost one web process, and how soon a move reaches them.

Every stream belongs to a player of its own, with a real token: half follow one game, and half
follow `/me/stream`. Rounds without and with the streams alternate. In each, ordinary requests
(the view of a game) are sent one at a time, for long enough to meet keep-alives and the server's
periodic check-ups. With the streams open, moves are then made one at a time, and timed from the
sending of the request to the event's arrival on each of the two streams that must get it.

Run it from the project's root: python -m benchmarks.streams
"""

import argparse
import asyncio
import resource
import statistics
import time
from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from benchmarks.support import report
from benchmarks.support.client import connected, request
from benchmarks.support.deployment import Deployment, deployed
from benchmarks.support.playing import Players
from benchmarks.support.report import MB, mb, ms, percentile, progress, verdict
from benchmarks.support.scripts import SEATS, Move
from benchmarks.support.watching import Audience, watching

MEMORY_LIMIT = 300 * MB
DELAY_LIMIT = 0.1
SECONDS_TO_SETTLE = 2


class Footprint(NamedTuple):
    memory: int
    threads: int
    connections: int


def footprint(site: Deployment) -> Footprint:
    (web,) = site.web_processes()
    to_postgres = [c for c in web.net_connections() if c.raddr[1:] == (site.postgres.port,)]
    return Footprint(web.memory_info().rss, web.num_threads(), len(to_postgres))


async def time_views(players: Players, seconds: int) -> list[float]:
    views = cycle(
        request("GET", f"/api/v1/games/{game_id}", token)
        for game_id, (token, _) in players.tokens.items()
    )
    await asyncio.sleep(SECONDS_TO_SETTLE)
    latencies, stop = [], time.perf_counter() + seconds
    async with connected(players.site.port) as connection:
        while (sent := time.perf_counter()) < stop:
            await connection.send(next(views))
            latencies.append(time.perf_counter() - sent)
    return latencies


async def time_events(players: Players, audience: Audience, moves: Sequence[Move]) -> list[float]:
    delays = []
    async with players.senders(moves, 1) as (send,):
        for move in moves:
            sent = time.perf_counter()
            await send(move)
            delays += [await audience.arrival(move) - sent for _ in range(SEATS)]
    return delays


async def benchmark(options: argparse.Namespace) -> None:
    with deployed(workers=1) as site:
        games = options.streams // SEATS
        players = Players(site, games)
        scripts = await players.scripted_games(games)
        site.database.execute("ANALYZE")
        # Every game's first move, then every game's second. None is a last, which ends a stream.
        moves = sorted((m for s in scripts for m in s.moves[:-1]), key=lambda move: move.number)
        report.require(len(moves) >= options.rounds * options.moves, "too few games for the moves")

        before, footprints = footprint(site), []
        alone, beside, delays = [], [], []
        for number in range(options.rounds):
            progress(f"Round {number + 1}")
            alone += await time_views(players, options.seconds)
            async with watching(site.port, players.tokens) as audience:
                beside += await time_views(players, options.seconds)
                batch = moves[number * options.moves :][: options.moves]
                delays += await time_events(players, audience, batch)
                footprints.append(footprint(site))

        most = Footprint(*map(max, zip(*footprints, strict=True)))
        print_figures(SEATS * games, before, most, alone, beside)
        p50, p99 = percentile(delays, 50), percentile(delays, 99)
        print(
            f"From a move to its event, over {len(delays):,} events: p50 {ms(p50)}, p99 {ms(p99)} "
            f"({verdict(f'under {ms(DELAY_LIMIT)}', p99 < DELAY_LIMIT)})."
        )
        print(f"One web process. {site.hardware()}")


def print_figures(
    streams: int, before: Footprint, after: Footprint, alone: list[float], beside: list[float]
) -> None:
    more = after.memory - before.memory
    target = verdict(f"under {mb(MEMORY_LIMIT)}", more < MEMORY_LIMIT)
    rows = [["memory (RSS)", mb(before.memory), mb(after.memory), f"{mb(more)} more ({target})"]]
    for name, few, many in [
        ("threads", before.threads, after.threads),
        ("database connections", before.connections, after.connections),
    ]:
        rows.append([name, str(few), str(many), f"{many - few} more"])
    for name, figure in [
        ("p50", statistics.median),
        ("mean", statistics.mean),
        ("p99", lambda latencies: percentile(latencies, 99)),
    ]:
        without, among = figure(alone), figure(beside)
        rows.append([f"a view, {name}", ms(without), ms(among), f"{among / without:.2f} times"])
    report.print_table(["", "no streams", f"{streams:,} streams", "difference"], rows)


def main() -> None:
    parser = report.parser_for(__doc__)
    report.add_size(parser, "--streams", 2000, "open at once")
    report.add_size(parser, "--rounds", 3, "without and with them")
    report.add_size(parser, "--seconds", 10, "of ordinary requests in each half of a round")
    report.add_size(parser, "--moves", 1000, "a round")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    report.run(benchmark(parser.parse_args()))


if __name__ == "__main__":
    main()
