"""Does the skill figure tell the three bots apart in 40 deals? And do the raw results?

In a trial each level plays the same 40 fresh deals from seat 0, with `steady` in the other seats.
"""

import sys
from functools import cache
from statistics import mean
from unittest.mock import patch

from cardlib import cruce, gin
from cardlib.chance import Chance
from cardlib.cruce.coach.valuation import auction_of
from cardlib.registry import find_part
from cardlib.teaching.coach import advice
from cardlib.teaching.coach.bots import LEVELS, play_on
from cardlib.teaching.coach.review import Graded, advice_on
from cardlib.teaching.coach.skill import loss, rate
from tests.benchmarks.timing import report
from tests.support.helpers import decisions

FRESH, DEALS, TRIALS = 270_000, 40, 20


def on_other_samples(bot):
    """The expert must not be marked on the very deals that it sampled to choose its move."""

    def move(view):
        advise = find_part(view.rules.game, "coach.advice").advise
        with patch.object(advice, "Chance", lambda seed, *purpose: Chance(seed + 1, *purpose)):
            chosen = bot(view)
        auction_of.cache_clear()
        getattr(advise, "cache_clear", lambda: None)()
        return chosen

    return move


def one_deal(game, seed):
    """By level: the value lost, the decisions and the result."""
    steady, players = game.bot("steady", seed), {level: game.bot(level, seed) for level in LEVELS}
    players["expert"] = on_other_samples(players["expert"])
    ends = {
        level: [*play_on(game.deal(seed=seed, dealer=seed % game.Rules().seats), by_seat)][-1]
        for level, bot in players.items()
        for by_seat in [lambda view, bot=bot: (steady if view.seat else bot)(view)]
    }
    advised = cache(advice_on)  # the three meet many of the same positions
    for level, end in ends.items():
        lost = [
            loss(Graded(view, next(a for a in advised(view) if a.move == move), advised(view)[0]))
            for view, move in decisions(end, 0)
        ]
        yield level, (sum(lost), len(lost), float(end.scores[0] - end.scores[1]))


def in_order(worst_first):
    return worst_first[0] < worst_first[1] < worst_first[2]


def main(trials=TRIALS):
    for game in (gin, cruce):
        name, skills, results = game.Rules.game, [], []
        for trial in range(trials):
            deals = [dict(one_deal(game, FRESH + trial * DEALS + n)) for n in range(DEALS)]
            skills.append([rate([deal[level][:2] for deal in deals]).value for level in LEVELS])
            results.append([mean(deal[level][2] for deal in deals) for level in LEVELS])
            figures = " ".join(f"{each:.3f}" for each in (*skills[-1], *results[-1]))
            report(f"{name} {trial + 1}: lost, then results, by level", figures)
        right = sum(in_order(each[::-1]) for each in skills)
        report(f"{name}: in order by skill", f"{right} of {trials}", "95%", right >= 0.95 * trials)
        report(f"{name}: in order by results", f"{sum(map(in_order, results))} of {trials}")
        lost = " ".join(f"{mean(each):.3f}" for each in zip(*skills, strict=True))
        report(f"{name}: lost for each decision, by level", lost)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
