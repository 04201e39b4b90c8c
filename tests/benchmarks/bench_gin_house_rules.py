"""Gin's expert against the steady bot under Oklahoma and big gin. Each deal is played twice."""

from functools import partial

from cardlib import gin
from tests.benchmarks.bench_gin_matches import expert
from tests.benchmarks.duels import logged, report_mean
from tests.benchmarks.timing import report

SEEDS = 300
TABLES = {
    "oklahoma": gin.Rules(oklahoma=True),
    "big-gin": gin.Rules(big_gin=True),
    "oklahoma-and-big-gin": gin.Rules(oklahoma=True, big_gin=True),
}
STEADY = gin.bot("steady")


def both_ways(rules, seed):
    """The expert's mean lead over the two hands, and how many of them ended in big gin."""
    lead = big_gins = 0
    for seat in (0, 1):
        state = gin.deal(rules, seed)
        while not state.is_over:
            bot = expert if state.to_move == seat else STEADY
            state = state.play(bot(state.view(state.to_move)))
        lead += (state.scores[seat] - state.scores[1 - seat]) / 2
        big_gins += state.moves[-1] == "big gin"
    return lead, big_gins


def main():
    for name, rules in TABLES.items():
        leads, big_gins = zip(*logged(f"gin-{name}", partial(both_ways, rules), SEEDS), strict=True)
        report_mean(f"{name}: expert over steady, {2 * SEEDS:,} hands", leads, "{:+.1f}", 0)
        if rules.big_gin:
            report("  hands that ended in big gin", str(sum(big_gins)))
