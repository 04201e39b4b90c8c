"""The rules to try a game under, worked out from the fields of its `Rules`."""

from contextlib import suppress
from dataclasses import fields
from functools import cache
from itertools import combinations

import pytest

from cardlib.chance import Chance
from cardlib.reasons import Refusal
from cardlib.registry import find_game, game_names
from tests.support.helpers import random_rules

GAMES = list(map(find_game, game_names()))


def choices(game):
    """Each option with each value that the form offers."""
    return [(f.name, value) for f in fields(game.Rules) for value in f.metadata["offered"]]


def with_fewest_others(game, name, value):
    """The usual rules but for this choice, and for any that it needs, as a talon needs three."""
    others = [choice for choice in choices(game) if choice[0] != name]
    for count in range(3):
        for needed in combinations(others, count):
            with suppress(Refusal):
                return game.Rules(**dict(needed), **{name: value})
    raise AssertionError(f"{name}={value!r} is offered, and no simple rules accept it")


def alone(game):
    return [game.Rules(), *(with_fewest_others(game, *choice) for choice in choices(game))]


def pairs_in(rules):
    return set(combinations(vars(rules).items(), 2))


def combined(game):
    """The most changed of 400 random rules, and enough of them to hold every pair of choices."""
    chance = Chance(0, "combined")
    pool = {rules: pairs_in(rules) for rules in (random_rules(game, chance) for _ in range(400))}
    added = {f.name for f in fields(game.Rules) if f.metadata["added"]}
    picked = [max(pool, key=lambda rules: (len(added & {*rules.changed()}), len(rules.changed())))]
    untried = set().union(*pool.values()) - pool[picked[0]]
    while untried:
        picked.append(max(pool, key=lambda rules: len(pool[rules] & untried)))
        untried -= pool[picked[-1]]
    return picked


@cache
def rule_sets(game):
    return list(dict.fromkeys([*alone(game), *combined(game)]))


def _name(rules):
    return "-".join([rules.game, *(f"{name}={value}" for name, value in rules.changed().items())])


def _cases(game):
    """`make test` takes each choice alone, and the rules that combine the most."""
    quick = len(set(alone(game))) + 1
    for n, rules in enumerate(rule_sets(game)):
        yield pytest.param(game, rules, id=_name(rules), marks=[pytest.mark.full] * (n >= quick))


under_all_rules = pytest.mark.parametrize(
    ("game", "rules"), [case for game in GAMES for case in _cases(game)]
)
for_each_game = pytest.mark.parametrize("game", GAMES, ids=game_names())
