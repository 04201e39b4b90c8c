"""The server's slower trials: clicks beside stock Voila, a class's pace, leaks, and every seat."""

import asyncio
import random
import time
from statistics import quantiles

import psutil

from cardlib.site.server.capacity import MB
from tests.benchmarks.bench_hosting import (
    CLASS,
    LESSON,
    TABLE,
    compare,
    crowd,
    disperse,
    lessons_for_both,
    memory,
    stock_voila,
)
from tests.benchmarks.first_visit import clicks, first_visit_bytes
from tests.benchmarks.timing import report
from tests.support.guests import Guest
from tests.support.servers import serving

VISITS, PLAY_SECONDS = 300, 60
# Stock Voila's wait for TCP's delayed acknowledgement depends on how soon a click follows the last.
PAUSES = (0, 100)


def slowest(numbers):
    return quantiles(numbers, n=20)[-1]


def in_a_browser(folder):
    with serving(str(folder)) as ours, stock_voila(folder) as stock:
        sizes = (first_visit_bytes(server, LESSON) / MB for server in (ours, stock))
        compare("first visit", *sizes, "{:.2f} MB", 0.4)
        for pause in PAUSES:
            waits = zip(*clicks((ours, stock), LESSON, pause), strict=True)
            changed, painted = ([*map(slowest, pair)] for pair in waits)
            compare(f"click to redraw, 95th, {pause} ms apart", *painted, "{:.0f} ms", 0.5)
            report("  to new elements, before painting", "{:.0f} ms : {:.0f} ms".format(*changed))


async def play_at_a_human_pace(guest, chance, waits):
    until = time.monotonic() + PLAY_SECONDS
    while time.monotonic() < until:
        control = guest.next_control(guest.table)
        await asyncio.sleep(int(control.get("data-after", 0)) / 1000 or chance.uniform(1, 4))
        start = time.perf_counter()
        await guest.press(guest.table, control)
        waits.append(time.perf_counter() - start)


async def a_class_plays(server):
    guests, chance, waits = await crowd(server, CLASS, TABLE), random.Random(1), []
    await asyncio.gather(*(play_at_a_human_pace(guest, chance, waits) for guest in guests))
    name = f"{len(guests)} playing: 95th percentile of {len(waits):,} moves"
    report(name, f"{slowest(waits):.3f} s", "1 s", slowest(waits) <= 1 and len(guests) == CLASS)
    await disperse(guests)


async def one_after_another(server):
    levels = []
    for visit in range(1, VISITS + 1):
        await (await Guest(server.url).open(LESSON)).leave()
        if visit % (VISITS // 3) == 0:
            await asyncio.sleep(2)
            levels.append(psutil.Process(server.process.pid).memory_info().rss / MB)
    left, level = len(server.kernels()), levels[-1] <= 1.05 * levels[0]
    report(f"kernels left after {VISITS} visits", left, "0", not left)
    report(
        "server's RSS after each hundred",
        ", ".join(f"{n:.0f}" for n in levels) + " MB",
        "level",
        level,
    )


async def fill_every_seat(server):
    empty, seats, guests = memory(server), server.health()["max_visitors"], []
    while batch := await crowd(server, min(CLASS, seats - len(guests))):
        guests += batch
    for guest in guests:
        exercise = next(widget for widget in guest.widgets if guest.find(widget, "data-hint"))
        await guest.press(exercise, guest.find(exercise, "data-hint")[0])
    report(f"visitors held and answering, of {seats} seats", len(guests))
    report("PSS for each", f"{(memory(server) - empty) / len(guests):.1f} MB")


def main():
    with lessons_for_both() as folder:
        in_a_browser(folder)
        for trial in (a_class_plays, one_after_another, fill_every_seat):
            with serving(str(folder)) as server:
                asyncio.run(trial(server))
