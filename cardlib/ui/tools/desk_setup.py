"""Choosing a deal on the desk: the game, its rules, and the cards and moves, typed or picked."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Literal, NamedTuple

from cardlib.cards import Card, Cards
from cardlib.dealing import Hands
from cardlib.game import AnyState
from cardlib.options import BaseRules
from cardlib.parsing import CardsLike
from cardlib.reasons import Reason, Refusal, Voice, member, of_game
from cardlib.registry import find_game, game_names
from cardlib.teaching.session import is_coached
from cardlib.ui.boards import board_for
from cardlib.ui.boards.scene import Scene
from cardlib.ui.nodes import Attrs, Node, button, field, fold, h, select, submit, text_input
from cardlib.ui.table.house_rules import HouseRules
from cardlib.ui.tools.desk_fit import Fitted, dealt_size, fit
from cardlib.ui.tools.desk_pad import Pad, whole_pack
from cardlib.ui.tools.desk_paper import MAX_LETTERS
from cardlib.ui.tools.desk_review import RealDeal

STOCK, MOVES = "stock", "moves"
MAX_SHUFFLES = 20

# The parts of the desk from which a deal can be replaced. The undo is offered in the same part.
Spot = Literal["head", "table", "cards", "rules"]


class Chosen(NamedTuple):
    """A deal for the desk, with the text that is to stay in the form."""

    states: list[AnyState]
    typed: dict[str, str] | None = None
    real: RealDeal | None = None
    is_whole: bool = True


def read_typed(data: object) -> dict[str, str] | None:
    if data is None or (isinstance(data, dict) and all(type(t) is str for t in data.values())):
        return data
    raise Refusal("core.save_damaged", part="typed")


def playable_deal(
    game: str,
    rules: BaseRules | None = None,
    dealer: int | None = None,
    hands: Hands = None,
    stock: CardsLike = "",
) -> AnyState:
    """A deal that is not thrown in at once, unless the chosen cards see to it that it is."""
    for _ in range(MAX_SHUFFLES):
        state = find_game(game).deal(rules, hands=hands, stock=stock, dealer=dealer)
        if not state.is_over:
            break
    return state


class DealChooser:
    """Keeps what was typed, even when it is refused."""

    def __init__(self, show: Callable[[Chosen, Spot], None], keep: Callable[[], None]) -> None:
        self.show, self.keep = show, keep
        self._forms = 0

    def fill(self, state: AnyState, typed: dict[str, str] | None = None) -> None:
        """Show the choices that made a deal."""
        self.rules, self.dealer, self.board = state.rules, state.dealer, board_for(state.rules.game)
        self.house_rules = HouseRules(self.board, state.rules, self._deal_under)
        self.typed = {f"hand-{n}": str(hand) for n, hand in enumerate(state.setup.hands)}
        self.typed[STOCK], self.picking_for = str(state.setup.stock), "hand-0"
        self._dealt, self._shown = dict(self.typed), dict(self.typed)
        self.typed = self.typed if typed is None else dict(typed)
        self.seed, self.size = state.setup.seed, dealt_size(state)
        self.copies = Counter(state.all_cards())
        self.pack = Cards(sorted(self.copies, key=state.read_cards.pack.index))
        self.refusal: Reason | None = None
        self.pad = Pad(self.board, self.pack, self._fit, self._write)
        self._fitted: tuple[object, Fitted] | None = None
        self._forms += 1

    def to_keep(self) -> dict[str, str] | None:
        """What is typed, unless the deal itself would fill the form in the same way."""
        return None if self.typed == self._shown else self.typed

    def _rows(self, rules: BaseRules) -> dict[str, Reason]:
        hands = {f"hand-{n}": name for n, name in enumerate(self.board.hand_names(rules))}
        return hands | {STOCK: Reason("desk.stock")}

    def _read(self, row: str, rules: BaseRules) -> Cards:
        try:
            return find_game(rules.game).parse_cards(self.typed.get(row, ""))
        except Refusal as refusal:
            raise Refusal("desk.in_row", row=self._rows(rules)[row], why=refusal.reason) from None

    def _choose_game(self, name: str) -> None:
        self.show(Chosen([playable_deal(name)]), "head")

    def _fit(self, moves: str, rules: BaseRules | None = None) -> Fitted:
        rules = rules or self.rules
        *hands, stock = (self._read(row, rules) for row in self._rows(rules))
        asked = rules, self._dealer_under(rules), hands, stock, moves, self.seed
        if not self._fitted or self._fitted[0] != asked:
            self._fitted = asked, fit(*asked)
        return self._fitted[1]

    def _dealer_under(self, rules: BaseRules) -> int | None:
        return self.dealer if self.dealer < rules.seats else None

    def _show_typed(self, rules: BaseRules, spot: Spot) -> None:
        """The moves are kept as far as they are good."""
        if (moves := self.typed.get(MOVES, "")).strip():
            fitted, picking = self._fit(moves, rules), self.picking_for
            real = RealDeal(fitted.guesses, fitted.unjudged, fitted.names)
            self.show(Chosen(fitted.states, self.typed, real, not fitted.trouble), spot)
            self.picking_for = picking if picking == MOVES else self.picking_for
            if fitted.trouble:
                kept = Reason("desk.kept_so_far") if len(fitted.states) > 1 else None
                said = tuple(filter(None, (fitted.complaint(), kept)))
                self.refusal = Reason("core.sentences", all=said)
        else:
            *hands, stock = (self._read(row, rules) for row in self._rows(rules))
            state = playable_deal(rules.game, rules, self._dealer_under(rules), hands, stock)
            self.show(Chosen([state], self.typed), spot)

    def _deal_under(self, rules: BaseRules) -> None:
        """Cards that were chosen stay chosen. If they do not fit the new rules, they stay typed."""
        try:
            self._show_typed(rules, "rules")
        except Refusal as refusal:
            state = playable_deal(rules.game, rules, self._dealer_under(rules))
            self.show(Chosen([state], self.typed), "rules")
            self.refusal = refusal.reason

    def _deal(self, form: dict[str, str]) -> None:
        rows = (*self._rows(self.rules), MOVES)
        self.typed |= {
            row: form[row] for row in rows if form.get(row) or row in form.keys() & self.typed
        }
        try:
            self._show_typed(self.rules, "cards")
            self._dealt = dict(self.typed)
        except Refusal as refusal:
            self.refusal = refusal.reason
            self.keep()

    def _shuffle(self) -> None:
        """What is typed but not yet dealt stays in the form."""
        undealt = self.typed if self.typed != self._dealt else None
        state = playable_deal(self.rules.game, self.rules, dealer=self.dealer)
        self.show(Chosen([state], undealt), "head")

    def _type(self, row: str, text: str) -> None:
        self.typed[row] = text[: 2 * MAX_LETTERS if row == MOVES else 500]
        self.picking_for = self.picking_for if row == MOVES else row
        self.pad.refusal = None
        self.keep()

    def _write(self, moves: str) -> None:
        self.typed[MOVES], self.refusal = moves, None
        self._forms += 1
        self.keep()

    def _holders(self) -> dict[Card, str]:
        """A card's row, which is the one being filled if several hold the card."""
        holders: dict[Card, str] = {}
        for row in sorted(self._rows(self.rules), key=self.picking_for.__eq__):
            with suppress(Refusal):
                holders |= dict.fromkeys(self._read(row, self.rules), row)
        return holders

    def _pick(self, card: Card) -> None:
        """A card that is in use is taken back. When a hand is full, the next one is filled."""
        row = self.picking_for
        row = self._holders().get(card, row) if self.copies[card] == 1 else row
        try:
            cards, self.refusal = self._read(row, self.rules), None
        except Refusal as refusal:
            self.refusal = refusal.reason
            return
        no_more = cards.count(card) >= min(self.copies[card], 2)
        cards = Cards(each for each in cards if each is not card) if no_more else cards.plus(card)
        self.typed[row], self.picking_for = str(cards), row
        if row != STOCK and len(cards) == self.size and is_coached(self.rules.game):
            rows = [MOVES if each == STOCK else each for each in self._rows(self.rules)]
            self.picking_for = rows[rows.index(row) + 1]
        self._forms += 1
        self.keep()

    def _pack(self, voice: Voice) -> Node | None:
        if self.picking_for == MOVES:
            return self.pad.draw(self.typed.get(MOVES, ""), voice, complains=not self.refusal)
        holders = self._holders()

        def touch(card: Card) -> Attrs:
            here = holders.get(card) == self.picking_for
            also = "picked" if here else "barred" * (card in holders)
            pick = partial(self._pick, card)
            return {"on": pick, "also": also, "aria_pressed": str(here).lower()}

        return whole_pack(self.pack, Scene(voice, touch=touch))

    def _paper(self, voice: Voice) -> Node:
        game = self.rules.game
        box = h(
            "textarea",
            name=MOVES,
            rows=7,
            value=self.typed.get(MOVES, ""),
            placeholder=voice(member("desk.example", game)),
            spellcheck="false",
            autocapitalize="off",
            on=partial(self._type, MOVES),
            takes="text",
            data_repeats=MOVES,
        )
        paper = field(voice("desk.moves"), box, voice(member("desk.moves_note", game)))
        return h("div", paper, key=f"paper-{self._forms}")

    def game_menu(self, voice: Voice) -> Node:
        names = {name: voice(of_game(name, "title")) for name in game_names()}
        return field(voice("desk.game"), select("game", names, self.rules.game, self._choose_game))

    def shuffle_button(self, voice: Voice) -> Node:
        return button(voice("desk.random"), self._shuffle, "choice", name="random")

    def draw(self, voice: Voice, undo: Mapping[Spot, Node | None]) -> list[Node | None]:
        rows = {row: voice(name) for row, name in self._rows(self.rules).items()}
        box = partial(text_input, maxlength=500)
        boxes = (
            field(label, box(row, self.typed.get(row, ""), on=partial(self._type, row)))
            for row, label in rows.items()
        )
        seats = {seat: voice("core.a_seat", seat=seat) for seat in range(self.rules.seats)}
        dealer = select("dealer", seats, self.dealer, partial(setattr, self, "dealer"))
        coached = is_coached(self.rules.game)
        targets = rows | ({MOVES: voice("desk.the_play")} if coached else {})
        target = select("picking", targets, self.picking_for, partial(setattr, self, "picking_for"))
        deal = "desk.deal_real" if self.typed.get(MOVES, "").strip() else "desk.deal"
        form = h(
            "form",
            h("p", voice("desk.cards_note"), " ", coached and voice("desk.real_note")),
            h(".options", boxes, key=f"rows-{self._forms}"),
            h(
                ".options",
                len(seats) > 1 and field(voice("desk.dealer"), dealer),
                field(voice("desk.picking_for"), target),
            ),
            self._pack(voice),
            coached and self._paper(voice),
            h("div", h("p.wrong", voice(self.refusal)) if self.refusal else None, role="alert"),
            h(".controls", submit(voice(deal), data_deal=True)),
            name="cards",
            on=self._deal,
        )
        cards = fold(voice("desk.choose_cards"), form, data_cards=True, open=bool(self.refusal))
        return [cards, undo.get("cards"), self.house_rules.draw(voice), undo.get("rules")]
