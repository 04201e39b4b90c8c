"""Random play, with each side asked for its legal moves as a bot would ask."""

import random

from schnapsen.bots import RandBot
from schnapsen.game import SchnapsenGamePlayEngine

from cardlib import cruce
from tests.benchmarks.timing import report, seconds

DEALS = 1500


def ours(rules, through_views):
    rng, moves = random.Random(1), 0
    for seed in range(DEALS):
        state = cruce.deal(rules, seed)
        while not state.is_over:
            known = state.view(state.to_move) if through_views else state
            state = state.play(rng.choice(known.legal_moves()))
            moves += 1
    return moves


def theirs():
    moves = 0

    class Counting(RandBot):
        def get_move(self, perspective, leader_move):
            nonlocal moves
            moves += 1
            return super().get_move(perspective, leader_move)

    engine, rng = SchnapsenGamePlayEngine(), random.Random(1)
    for _ in range(DEALS):
        engine.play_game(Counting(rng), Counting(rng), rng)
    return moves


def main():
    jobs = {
        "Cruce in pairs": lambda: ours(cruce.Rules(), False),
        "Cruce for two": lambda: ours(cruce.Rules(players=2), False),
        "Cruce for two, with a view made for each move": lambda: ours(cruce.Rules(players=2), True),
        "schnapsen, which makes a view for each move": theirs,
    }
    for name, job in jobs.items():
        report(name, f"{job() / min(seconds(job) for _ in range(3)):,.0f} moves/s")
