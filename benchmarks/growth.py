"""Whether anything gets slower between 10,000 and 1,000,000 stored games.

Two deployments run side by side, each on a Postgres of its own with the default memory settings.
In each, games are really played and then copied by SQL (see support/cloning.py): a tenth are
active, a hundredth are waiting tables, and every player is rated and sits in 20, so a million
games have 100,000 players. Open games and a share of the finished ones get their whole log, and
the rest only their closing event, so that the fill takes minutes. Bytes a game are taken before
the copying, from tables and indexes together.

Requests go one at a time, to the two deployments in turn, each for a random player or game and
with a real token. Idle sweeps are timed in a Django process, in alternating batches. The first
tenth of each series is a warm-up. Figures are medians.

Run it from the project's root: python -m benchmarks.growth
"""

import argparse
import statistics
import time
from contextlib import AsyncExitStack

from benchmarks.support import probes, report, stock
from benchmarks.support.client import connected
from benchmarks.support.deployment import Deployment, deployed
from benchmarks.support.probes import Probe
from benchmarks.support.report import ms, progress, require, verdict

TARGET = 1.3
SWEEP_BATCHES = 3


async def time_requests(by_site: dict[Deployment, Probe], count: int) -> list[float]:
    times: dict[Deployment, list[float]] = {site: [] for site in by_site}
    async with AsyncExitStack() as stack:
        connections = {s: await stack.enter_async_context(connected(s.port)) for s in by_site}
        for number in range(count):
            for site in reversed(by_site) if number % 2 else by_site:
                probe, sent = by_site[site], time.perf_counter()
                body = await connections[site].send(probe.requests[number], probe.status)
                times[site].append(time.perf_counter() - sent)
                require(probe.is_right(body), f"a wrong answer: {body[:200]!r}")
    return [statistics.median(_warm(series)) for series in times.values()]


def time_sweeps(sites: list[Deployment], count: int) -> list[float]:
    times: dict[Deployment, list[float]] = {site: [] for site in sites}
    for site in sites * SWEEP_BATCHES:
        times[site] += _warm(site.inside("inside.time_sweeps", count))
        require(site.value("SELECT min(due_at) > now() FROM games_game"), "a sweep was not idle")
    return [statistics.median(series) for series in times.values()]


def _warm(series: list[float]) -> list[float]:
    return series[len(series) // 10 :]


async def benchmark(options: argparse.Namespace) -> None:
    with deployed(workers=1) as small, deployed(workers=1) as large:
        sites, contents = {small: options.small, large: options.large}, []
        for site, games in sites.items():
            progress(f"Playing games, and copying them up to {games:,}")
            sizes = await stock.play_originals(site, options.played)
            stock.grow_to(site, games, options.history)
            contents.append(stock.inventory(site) | sizes)

        medians = {}
        for name, prepare, count in [
            ("a move", probes.moves, options.samples),
            ("my-turn list", probes.my_turn_lists, options.samples),
            ("lobby", probes.lobbies, options.samples),
            ("a filter that matches nothing", probes.empty_filters, options.samples),
            ("search", probes.searches, options.samples),
            ("search by one letter", probes.broad_searches, options.samples),
            ("a profile", probes.profiles, options.samples),
            ("its rating chart", probes.rating_charts, options.samples),
            ("its past games", probes.past_games, options.samples),
            ("a deep page of the leaderboard", probes.deep_leaderboards, options.samples),
            # After the lobby, and fewer than there are waiting tables, which they use up.
            ("a match", probes.matches, min(options.samples, options.small // 125)),
            ("admin's game list", probes.admin_lists, max(10, options.samples // 5)),
            ("admin's first page", probes.admin_first_pages, max(10, options.samples // 5)),
        ]:
            progress(f"Timing: {name}")
            medians[name] = await time_requests({s: prepare(s, count) for s in sites}, count)
        progress("Timing: idle sweep")
        medians["idle sweep"] = time_sweeps(list(sites), options.samples)

        heading = ["", *(f"{games:,} games" for games in sites.values())]
        report.print_table(
            [*heading, "ratio"],
            [
                [name, ms(a), ms(b), f"{b / a:.2f} ({verdict(f'up to {TARGET}', b / a <= TARGET)})"]
                for name, (a, b) in medians.items()
            ],
        )
        report.print_table(heading, [[key, *(c[key] for c in contents)] for key in contents[0]])
        print(f"{options.played} games were played to their end in each. {large.hardware()}")


def main() -> None:
    parser = report.parser_for(__doc__)
    report.add_size(parser, "--small", 10_000, "games in the first database, from 6,000")
    report.add_size(parser, "--large", 1_000_000, "games in the second")
    report.add_size(parser, "--history", 10, "percent of finished games with their whole log")
    report.add_size(parser, "--played", 100, "games really played to their end in each")
    report.add_size(parser, "--samples", 400, "of each request, and a fifth as many of the admin's")
    report.run(benchmark(parser.parse_args()))


if __name__ == "__main__":
    main()
