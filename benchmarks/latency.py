"""The three ratios. Both sides of each are sampled in turn, so a busy moment falls on both."""

from collections import defaultdict
from collections.abc import AsyncIterator
from statistics import median

from benchmarks.browser import Answer
from benchmarks.plan import Failure, Table
from benchmarks.playing import Party, seated
from benchmarks.report import Figure, median_ms, percentile
from benchmarks.sites import Site

WARM_UP = 15  # rounds that are not counted, while the server loads templates and opens connections


async def rolls(site: Site, samples: int) -> list[Figure]:
    figures, ratios = [], []
    for table in site.tables:
        async with seated(site.port, table) as party:
            rounds = [(await party.floor(), await party.roll()) for _ in range(WARM_UP + samples)]
        floors = [floor.seconds for floor, _ in rounds[WARM_UP:]]
        cards = [card for _, card in rounds[WARM_UP:]]
        if table.system == "sr2" and sum('class="offers"' in c.text for c in cards) < samples / 2:
            raise Failure("Most Shadowrun cards offered no Karma, so they were not full cards.")
        floor = median_ms(f"{table.system}_floor", floors)
        roll = median_ms(f"{table.system}_roll", [card.seconds for card in cards])
        figures += [floor, roll]
        ratios.append(roll.value / floor.value)
    return [Figure("roll_over_floor", max(ratios)), *figures]


async def all_screens(site: Site, samples: int) -> list[Figure]:
    figures, ratios = [], []
    for table in site.tables:
        async with seated(site.port, table) as party, party.listening():
            rounds = [
                ((await party.floor()).seconds, await party.roll_to_all_screens())
                for _ in range(WARM_UP + samples)
            ]
        floors, waits = zip(*rounds[WARM_UP:], strict=True)
        slow = percentile(waits, 95)
        figures.append(Figure(f"{table.system}_all_screens_p95_ms", slow * 1000, working=True))
        ratios.append(slow / median(floors))
    return [Figure("all_screens_over_floor", max(ratios)), *figures]


async def growth(short: Site, longs: list[Site], samples: int) -> list[Figure]:
    """Each long campaign has a store of its own, so that even a scan of a whole table shows."""
    figures, ratios = [], []
    for table, long in zip(short.tables, longs, strict=True):
        for name, (before, after) in (await _compare(short, table, long, samples)).items():
            key, ratio = f"{table.system}_{name}", median(after) / median(before)
            figures.append(Figure(f"{key}_long_over_short", ratio, working=True))
            if name != "roll":
                figures.append(median_ms(key, before))
            ratios.append(ratio)
    return [Figure("long_over_short", max(ratios)), *figures]


async def _compare(
    short: Site, table: Table, long: Site, samples: int
) -> dict[str, tuple[list[float], list[float]]]:
    times: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    async with seated(short.port, table) as young, seated(long.port, long.tables[0]) as old:
        sides = [(0, young), (1, old)]
        for number in range(WARM_UP + samples):
            sides.reverse()
            for side, party in sides:
                async for name, answer in _round(party):
                    if number >= WARM_UP:
                        times[name][side].append(answer.seconds)
    return times


async def _round(party: Party) -> AsyncIterator[tuple[str, Answer]]:
    gm, phone, table = party.gm.pages, party.players[0].pages, party.table
    yield "roll", await party.roll()
    yield "dashboard", (await gm.get(table.home)).expect('id="roll-')
    yield "player_page", (await phone.get(table.home)).expect('id="roll-')
    yield "gm_history", (await gm.get(table.history)).expect('id="entry-')
    yield "player_history", (await phone.get(table.history)).expect('id="entry-')
