"""Entering a deal of Cruce."""

from collections.abc import Mapping

from cardlib.cruce.rules import PACK_POINTS
from cardlib.cruce.scoring import MOST_ANNOUNCED
from cardlib.cruce.sheet import DOUBLING
from cardlib.options import BaseRules
from cardlib.reasons import Reason, Voice
from cardlib.storage.sheets import Entry
from cardlib.ui.boards.sheet_form import Fields, GameForm, whole_number
from cardlib.ui.nodes import Child, h


class Form(GameForm):
    tables = {"pairs": {}, "two": {"players": 2}, "three": {"players": 3}, "four": {"pairs": False}}
    options = ("target", "win_by")

    def fields(self, fields: Fields, rules: BaseRules, voice: Voice) -> list[Child]:
        bids = {bid: str(bid) for bid in range(1, 7)} | {0: voice("cruce.sheet_no_bid")}
        announcements = {points: str(points) for points in range(0, MOST_ANNOUNCED + 1, 20)}
        sides = (
            h(
                "fieldset",
                h("legend", name),
                fields.number(f"cards-{side}", voice("cruce.sheet_card_points")),
                fields.menu(f"announced-{side}", voice("cruce.line_announced"), announcements),
            )
            for side, name in enumerate(voice.sides)
        )
        bidder = fields.menu("bidder", voice("cruce.sheet_bidder"), dict(enumerate(voice.sides)))
        return [
            h(".pair", bidder, fields.menu("bid", voice("cruce.line_bid"), bids)),
            h(".pickers", sides),
            h("p.count", voice("cruce.sheet_tip")),
        ]

    def read(self, typed: Mapping[str, str], rules: BaseRules) -> Entry:
        def number(name: str, what: str, side: int = 0) -> int:
            return whole_number(typed.get(name, ""), Reason(what, side=side))

        sides = range(rules.sides)
        blank = [side for side in sides if not typed.get(f"cards-{side}", "").strip()]
        left_to_us = blank if len(blank) == 1 else []
        cards = [
            0 if s in left_to_us else number(f"cards-{s}", "cruce.sheet_cards_of", s) for s in sides
        ]
        for side in left_to_us:
            cards[side] = max(PACK_POINTS - sum(cards), 0)
        return {
            "kind": "deal",
            "bidder": number("bidder", "cruce.sheet_bidder"),
            "bid": number("bid", "cruce.line_bid"),
            "cards": cards,
            "announced": [number(f"announced-{side}", "cruce.line_announced") for side in sides],
        }

    def typed(self, entry: Entry) -> dict[str, str]:
        by_side = {
            f"{name}-{side}": str(n)
            for name in ("cards", "announced")
            for side, n in enumerate(entry[name])
        }
        return by_side | {name: str(entry[name]) for name in ("bidder", "bid")}

    def other_entries(self, rules: BaseRules, voice: Voice) -> dict[str, Entry]:
        cheats = {
            voice("cruce.sheet_cheated", side=side): {"kind": "cheating", "side": side}
            for side in range(rules.sides)
        }
        return {voice(row): {"kind": kind} for kind, row in DOUBLING.items()} | cheats
