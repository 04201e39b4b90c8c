"""Gin's house rules at the table: the named sets, and what the felt says of those in force."""

from cardlib.cards import Card
from cardlib.gin.rules import Rules
from cardlib.gin.view import GinView
from cardlib.reasons import Voice, member
from cardlib.ui.boards.base import Options
from cardlib.ui.boards.scene import fact
from cardlib.ui.nodes import Node


def _usual(chosen: Options) -> Options:
    return vars(Rules()) | {"target": chosen["target"]}


def _most_tables(chosen: Options) -> Options:
    return _usual(chosen) | {"knock_limit": 10, "first_upcard_offer": True, "tie_undercuts": True}


def _online(chosen: Options) -> Options:
    return _most_tables(chosen) | {"big_gin": True}


def _older(chosen: Options) -> Options:
    return _most_tables(chosen) | {"gin_bonus": 20, "undercut_bonus": 10, "match_bonuses": True}


def _oklahoma(chosen: Options) -> Options:
    return _most_tables(chosen) | {"oklahoma": True}


PRESETS = {"usual": _usual, "online": _online, "older": _older, "oklahoma": _oklahoma}


def limit_fact(view: GinView, voice: Voice) -> Node:
    """Lit up where it changes from hand to hand."""
    limit = voice("gin.or_less" if view.knock_limit else "gin.only_gin", n=view.knock_limit)
    return fact(voice("gin.knock_on"), limit, also="bright" * view.rules.oklahoma)


def rules_note(rules: Rules, voice: Voice, first_upcard: Card | None = None) -> str:
    """Those that change how a hand ends, or what it scores."""
    changed, names = rules.changed(), ["big_gin", "gin_bonus", "undercut_bonus"]
    said = [
        voice(member("gin.in_force", name), value=changed[name], card=first_upcard)
        for name in ["oklahoma"] * bool(first_upcard) + names
        if name in changed
    ]
    return f"{voice('ui.house_rule')}: {' · '.join(said)}" if said else ""
