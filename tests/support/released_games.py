"""Plays games under the usual rules, and notes how they went. It wrote `games-0.1.0.jsonl`:

    cd CHECKOUT_OF_THE_RELEASE && PYTHONPATH=. python PATH/TO/released_games.py 12 > SAMPLE

The number is how many deals of each game to play. There is a match for every twelve.
"""

import json
import sys
from hashlib import sha256
from importlib import import_module
from random import Random

from cardlib import dumps

GAMES = ("baccarat", "cruce", "gin", "septica", "septica_tricks")
COUPS = 90  # into the second shoe


def cards_of(state):
    """A digest of where every card lies."""
    places = [list(map(str, cards)) for cards in (*state.hands, state.stock, state.all_cards())]
    return sha256(json.dumps(places).encode()).hexdigest()[:10]


def outcome(played):
    """Of a finished deal, or of a match and each deal in it."""
    if hasattr(played, "sheet"):
        deals = sha256(json.dumps([outcome(line.state) for line in played.sheet]).encode())
        return [deals.hexdigest()[:10], *map(str, played.totals), played.winner]
    return [cards_of(played), *map(str, played.scores)]


def _finish(played, bot):
    while not (state := getattr(played, "state", played)).is_over:
        played = played.play(bot(state.view(state.to_move)))
    return played


def _at_random(seed):
    chance = Random(seed)

    def choose(view):
        """Each verb is as likely, or Baccarat's many bets would crowd out `deal`."""
        verb = chance.choice(sorted({move.verb for move in view.legal_moves()}))
        return chance.choice([move for move in view.legal_moves() if move.verb == verb])

    return choose


def records(name, count):
    game = import_module(f"cardlib.{name}")
    for seed in range(count):
        steady = seed % 2 == 0 and name != "baccarat"
        bot = game.bot("steady", seed) if steady else _at_random(seed)
        start = game.deal(seed=seed)
        end = _finish(start, bot)
        yield {"dealt": cards_of(start), "outcome": outcome(end), "save": json.loads(dumps(end))}
        if seed % 12 == 0:
            match = _finish(game.Match(seed=seed), bot)
            dealt = cards_of(game.Match(seed=seed).state)
            while match.winner is None and len(match.sheet) < COUPS:
                match = _finish(match.next_deal(), bot)
            yield {"dealt": dealt, "outcome": outcome(match), "save": json.loads(dumps(match))}


if __name__ == "__main__":
    for name in GAMES:
        for record in records(name, int(sys.argv[1])):
            print(json.dumps(record, separators=(",", ":")))
