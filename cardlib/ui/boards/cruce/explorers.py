"""Handling Cruce's cards: the whole pack, the cut, and what a packet is worth."""

from functools import partial

from cardlib.cards import Card
from cardlib.chance import Chance, checked_seed
from cardlib.cruce.coach.rule_of_thumb import estimate
from cardlib.cruce.pack import PACK, HungarianCards, parse_cards, worth
from cardlib.cruce.rules import GAME_POINT, Rules
from cardlib.cruce.state import deal
from cardlib.parsing import CardsLike
from cardlib.reasons import Reason, Refusal, Voice, member, quoted
from cardlib.ui.boards.cruce.board import chances_table
from cardlib.ui.boards.explorer import counted, explorer
from cardlib.ui.boards.scene import Scene
from cardlib.ui.nodes import Attrs, Node, button, grid, h, status
from cardlib.ui.panel import Panel

_SUIT_ORDER = "HDCS"


def _whole_pack(scene: Scene) -> Node:
    rows = (scene.fan(PACK.of_suit(suit), "row", data_fly=None) for suit in _SUIT_ORDER)
    return h(".whole-pack", rows)


def _of_one_pack(cards: CardsLike, least: int, most: int) -> HungarianCards:
    given = HungarianCards(counted("cards", parse_cards(cards), least, most))
    if twice := [card for card in given if given.count(card) > 1]:
        raise Refusal("traits.card_twice", name="cards", card=twice[0].text)
    return given


class Pack(Panel):
    game = "cruce"

    def __init__(self, voice: Voice, *, card: CardsLike = "KH") -> None:
        if len(given := parse_cards(card)) != 1:
            raise Refusal("traits.one_card", name="card", value=quoted(repr(card)))
        self.chosen = given[0]
        super().__init__(voice)

    def _touch(self, card: Card) -> Attrs:
        on = partial(setattr, self, "chosen", card)
        return {"on": on, "also": "picked" if card is self.chosen else ""}

    def draw(self) -> Node:
        voice, card = self.voice, self.chosen
        name, look = Reason(member("cruce.name", card.rank)), member("cruce.look", card.rank)
        meet = voice("cruce.meet_card", card=card, name=name, points=worth(card))
        has_season = card.rank == "A" and voice.pack == "hungarian"
        season = has_season and voice(member("cruce.season", card.suit))
        felt = h(".felt.plain", _whole_pack(Scene(voice, touch=self._touch)))
        return explorer(voice, felt, status([h("b", meet), " ", voice(look), " ", season]))

    def __repr__(self) -> str:
        return f"Pack({PACK})"


class Cut(Panel):
    """A short pack, face up so that the cut can be followed."""

    game = "cruce"

    def __init__(self, voice: Voice, *, cards: CardsLike = "AH 10H KH QD JD 9S AC 10C") -> None:
        self.cards, self.moved = _of_one_pack(cards, 2, 12), 0
        super().__init__(voice)

    def _cut_at(self, card: Card) -> None:
        self.moved = self.cards.index(card) + 1
        self.cards = HungarianCards(self.cards[self.moved :] + self.cards[: self.moved])

    def _touch(self, card: Card) -> Attrs:
        return {"on": partial(self._cut_at, card)}

    def draw(self) -> Node:
        voice = self.voice
        codes = {0: "cruce.cut_start", len(self.cards): "cruce.cut_all"}
        said = voice(codes.get(self.moved, "cruce.cut_done"), n=self.moved, card=self.cards[0])
        ends = (h("span.caption", voice(end)) for end in ("cruce.cut_top", "cruce.cut_bottom"))
        fan = Scene(voice, touch=self._touch).fan(self.cards, "row")
        return explorer(voice, h(".felt.plain", fan, h(".ends", ends)), status(said))

    def __repr__(self) -> str:
        return f"Cut({self.cards})"


class Packet(Panel):
    game = "cruce"

    def __init__(self, voice: Voice, *, cards: CardsLike = "KH QH AS 9D") -> None:
        self.packet, self.coached = _of_one_pack(cards, 0, 4), False
        super().__init__(voice)

    def _toggle(self, card: Card) -> None:
        held = card in self.packet
        self.packet = (
            self.packet.without(card) if held else HungarianCards(self.packet[-3:]).plus(card)
        )

    def _shuffle(self) -> None:
        self.packet = HungarianCards(Chance(checked_seed(None)).shuffled(PACK)[:4])

    def _touch(self, card: Card) -> Attrs:
        held = card in self.packet
        on = partial(self._toggle, card)
        return {"on": on, "also": "picked" if held else "barred", "aria_pressed": str(held).lower()}

    def _report(self, scene: Scene) -> list[Node | None]:
        voice = self.voice
        if len(self.packet) < 4:
            return [status(voice("cruce.packet_short", n=4 - len(self.packet)))]
        counted = [estimate(self.packet, suit, Rules()) for suit in _SUIT_ORDER]
        best = max(counted, key=lambda each: each.points)
        rows = [[scene.suit(e.trump), e.points, e.bid or voice("cruce.move.pass")] for e in counted]
        head = [voice("cruce.trump"), voice("cruce.packet_count"), voice("cruce.packet_bid")]
        code = "cruce.why_bid" if best.bid else "cruce.why_too_weak"
        bid = best.bid or 1
        return [
            status(voice(code, sums=best.working, bid=bid, promise=GAME_POINT * bid)),
            grid(head, rows),
            self._chances(scene),
        ]

    def _chances(self, scene: Scene) -> Node | None:
        """The coach's work waits for a touch, so that the page loads fast."""
        if self.coached:
            return chances_table(deal(Rules(nines=False), 0, [self.packet]).view(0), scene)
        ask = partial(setattr, self, "coached", True)
        return h(".controls", button(self.voice("cruce.show_chances"), ask, data_chances=True))

    def draw(self) -> Node:
        scene = Scene(self.voice, touch=self._touch)
        felt = h(".felt.plain", _whole_pack(scene))
        return explorer(self.voice, felt, self._report(scene), shuffle=self._shuffle)

    def __repr__(self) -> str:
        return f"Packet({self.packet})"
