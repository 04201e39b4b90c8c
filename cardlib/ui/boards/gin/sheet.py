"""Entering a hand of Gin Rummy."""

from collections.abc import Mapping
from typing import cast

from cardlib.cards import RANKS
from cardlib.gin.rules import Rules
from cardlib.options import BaseRules
from cardlib.reasons import Reason, Voice
from cardlib.storage.sheets import Entry
from cardlib.ui.boards.sheet_form import Fields, GameForm, whole_number
from cardlib.ui.nodes import Child, h

_COUNTS = {
    "knocker_deadwood": "gin.sheet_knocker_deadwood",
    "defender_deadwood": "gin.sheet_defender_deadwood",
}
_LABELS = {"knocker": "gin.sheet_knocker"} | _COUNTS


class Form(GameForm):
    tables = {"two": {}}
    options = (
        "target",
        "knock_limit",
        "tie_undercuts",
        "gin_bonus",
        "undercut_bonus",
        "big_gin",
        "oklahoma",
        "match_bonuses",
    )

    def fields(self, fields: Fields, rules: BaseRules, voice: Voice) -> list[Child]:
        table = cast(Rules, rules)
        ranks = {"": voice("gin.sheet_not_noted")} | {rank: rank for rank in RANKS}
        endings = {"": voice("gin.sheet_knock_or_gin"), "big": voice("gin.option.big_gin")}
        is_big = self._is_big_gin(fields.values, rules)
        counts = (fields.number(name, voice(_COUNTS[name])) for name in [*_COUNTS][is_big:])
        return [
            table.oklahoma and fields.menu("upcard", voice("gin.sheet_upcard"), ranks),
            fields.menu("knocker", voice("gin.sheet_knocker"), dict(enumerate(voice.sides))),
            table.big_gin and fields.menu("ending", voice("gin.sheet_ending"), endings),
            h(".pair", counts),
            h("p.count", voice("gin.none_against_gin" if is_big else "gin.sheet_tip")),
        ]

    def _is_big_gin(self, typed: Mapping[str, str], rules: BaseRules) -> bool:
        return cast(Rules, rules).big_gin and typed.get("ending") == "big"

    def read(self, typed: Mapping[str, str], rules: BaseRules) -> Entry:
        more: Entry = {"upcard": typed["upcard"]} if typed.get("upcard") else {}
        if self._is_big_gin(typed, rules):
            typed, more["big_gin"] = {**typed, "knocker_deadwood": "0"}, True
        numbers = {n: whole_number(typed.get(n, ""), Reason(label)) for n, label in _LABELS.items()}
        return {"kind": "deal", **numbers, **more}

    def typed(self, entry: Entry) -> dict[str, str]:
        typed = {name: str(entry[name]) for name in (*_LABELS, "upcard") if name in entry}
        return typed | {"ending": "big"} if entry.get("big_gin") else typed

    def other_entries(self, rules: BaseRules, voice: Voice) -> dict[str, Entry]:
        return {voice("gin.row_drawn"): {"kind": "drawn"}}
