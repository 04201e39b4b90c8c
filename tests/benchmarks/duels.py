"""What the bots' benchmarks share: playing on every core, and a mean with its interval."""

import os
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import quantiles

from cardlib.coach import mean_and_error
from tests.benchmarks.timing import report

# Tuning used seeds below this one.
FRESH_SEEDS = 1_000_000


def on_fresh_seeds(job, count):
    with ProcessPoolExecutor(int(os.environ.get("BENCH_CORES", os.cpu_count()))) as pool:
        return list(pool.map(job, range(FRESH_SEEDS, FRESH_SEEDS + count)))


def play_out(game, bots, times=None):
    """A state or a match played to its end, with a bot for each seat."""
    while True:
        state = getattr(game, "state", game)
        if state.is_over:
            if state is game or game.winner is not None:
                return game
            game = game.next_deal()
            continue
        start, bot = time.process_time(), bots[state.to_move]
        move = bot(state.view(state.to_move))
        if times is not None and len(state.legal_moves()) > 1:
            times.setdefault(bot, []).append(time.process_time() - start)
        game = game.play(move)


def report_mean(name, results, form="{:+.2f}", at_least=None):
    """Each result is one seed's, averaged over the sides that it was played from."""
    mean, error = mean_and_error(results)
    low, high = (form.format(mean + sign * 1.96 * error) for sign in (-1, 1))
    met = None if at_least is None else mean >= at_least
    report(name, f"{form.format(mean)} ({low} to {high})", at_least, met)


def report_thinking(name, seconds):
    slow = quantiles(seconds, n=20)[-1]
    report(f"{name}: 95th percentile of {len(seconds):,}", f"{slow:.3f} s", "0.5 s", slow <= 0.5)
