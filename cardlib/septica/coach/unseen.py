"""Guesses at the hidden cards that fit all that a seat has seen."""

from cardlib.cards import Card, Cards
from cardlib.chance import Chance
from cardlib.septica.rules import HAND_SIZE, PACK, is_plain, why_not
from cardlib.septica.view import Act, Drew, Played, PlayedAtOnce, SepticaView, Took

Lacks = frozenset[Card]
_TRIES = 8
# Where a player may draw by choice, a draw is only a strong hint that nothing would go.
_TRUST = 0.85


def lacks(view: SepticaView) -> list[list[Lacks]]:
    """For each card of each other seat, oldest first: what the seat's draws say that it is not."""
    slots: list[list[Lacks]] = [[frozenset()] * HAND_SIZE for _ in view.hand_sizes]
    for event in view.events:
        if not isinstance(event, Act) or (seat := event.seat) == view.seat:
            continue
        if isinstance(event, Drew):
            fitting = {c for c in PACK if not why_not(c, event.demand, view.rules)}
            shown = set(filter(is_plain, fitting)) if view.rules.draw_by_choice else fitting
            # A new card that is kept may have been passed on, so it too is a hint at most.
            hinted = view.rules.play_drawn and view.rules.draw_by_choice
            new = frozenset(shown if hinted else ())
            slots[seat] = [*(slot | shown for slot in slots[seat]), new]
        elif isinstance(event, Took):
            slots[seat] += [frozenset()] * event.n
        elif isinstance(event, PlayedAtOnce):
            slots[seat].pop()
        elif isinstance(event, Played):
            could_be = (n for n, slot in enumerate(slots[seat]) if event.card not in slot)
            del slots[seat][next(could_be, 0)]
    return slots


class Sampler:
    def __init__(self, view: SepticaView) -> None:
        self.view = view
        others = [seat for seat in range(view.rules.players) if seat != view.seat]
        under = 0 if view.reshuffles else min(view.stock_size, len(view.passed_over))
        self.bottom = view.passed_over[len(view.passed_over) - under :]
        known = (card for seat in others for card in view.known[seat])
        self.unseen = PACK.without(*view.hand, *view.pile, *self.bottom, *known)
        # A known card may be any of a seat's cards, so it is taken to be the one that says most.
        by_seat = lacks(view)
        slots = [(s, slot) for s in others for slot in by_seat[s][len(view.known[s]) :]]
        self.slots = sorted(slots, key=lambda each: -len(each[1]))

    def deal(self, chance: Chance) -> tuple[list[list[Card]], list[Card]]:
        """Every hand, and the stock from the top down."""
        trusting = not self.view.rules.draw_by_choice or chance.random() < _TRUST
        for _ in range(_TRIES):
            hands, stock, fits = self._try(chance, trusting)
            if fits:
                break
        return hands, stock

    def _try(self, chance: Chance, trusting: bool) -> tuple[list[list[Card]], list[Card], bool]:
        view, pool, fits = self.view, chance.shuffled(self.unseen), True
        hands = [list(view.hand if s == view.seat else known) for s, known in enumerate(view.known)]
        if view.reshuffles:  # the stock then holds nothing but cards from the old pile
            stock = [card for card in pool if card in view.recycled][: view.stock_size]
            pool = chance.shuffled(Cards(pool).without(*stock))
        for seat, slot in self.slots:
            at = next((n for n, c in enumerate(pool) if c not in slot), -1) if trusting else 0
            fits = fits and at >= 0
            hands[seat].append(pool.pop(at))
        return hands, stock if view.reshuffles else [*chance.shuffled(pool), *self.bottom], fits
