"""A stage for a whole match: its running score, the way on after a deal, and how it went."""

from functools import partial

from cardlib.game import AnyView
from cardlib.match import AnyMatch
from cardlib.reasons import Voice
from cardlib.storage.saves import Chosen
from cardlib.ui.boards.base import Lines
from cardlib.ui.boards.scene import Scene
from cardlib.ui.nodes import Child, Node, button, grid, h
from cardlib.ui.table.names import room_voice
from cardlib.ui.table.stage import Stage, lead_on


def _columns(match: AnyMatch, voice: Voice) -> dict[str, list[str]]:
    """Each has a value for every side. One that would only repeat the score is left out."""
    sides, deals = range(match.rules.sides), [line.scores for line in match.sheet]
    totals = [match.final_totals[side] for side in sides]
    if match.target is None:
        return {
            "felt.net": [voice.show(total, "signed") for total in totals],
            "felt.coups_up": [str(sum(deal[side] > 0 for deal in deals)) for side in sides],
            "felt.coups_down": [str(sum(deal[side] < 0 for deal in deals)) for side in sides],
        }
    won = [sum(min(deal) < deal[side] == max(deal) for deal in deals) for side in sides]
    best = [max(deal[side] for deal in deals) for side in sides]
    columns = {"felt.score": totals}
    if won != totals:
        columns |= {"felt.deals_won": [*won], "felt.best_deal": best}
    return {code: [voice.show(value) for value in values] for code, values in columns.items()}


def _summary(match: AnyMatch, voice: Voice) -> Node:
    columns, has_end = _columns(match, voice), match.target is not None
    sides = sorted(range(match.rules.sides), key=lambda side: -match.final_totals[side])
    rows = (
        [
            [side == match.winner and h("span.star", "★"), voice("core.a_side", side=side)],
            *(values[side] for values in columns.values()),
        ]
        for side in sides
    )
    paper = h(
        ".paper.summary",
        h("p.summary-title", voice("felt.final_score" if has_end else "felt.so_far")),
        grid(["", *map(voice, columns)], rows),
        h("p", voice("felt.deals_played" if has_end else "felt.coups_played", n=len(match.sheet))),
        key="summary",
        data_summary=True,
    )
    return h(".felt", h(".counting", paper))


class MatchStage(Stage):
    summed_up = False  # the summary is in the place of the felt

    def _new_turn(self) -> None:
        super()._new_turn()
        self.summed_up = False

    def choices(self) -> Chosen:
        return super().choices() | {"summary": "yes" * self.summed_up}

    def restore(self, chosen: Chosen, is_same_position: bool) -> None:
        self.summed_up = is_same_position and "summary" in chosen and self._can_sum_up
        super().restore(chosen, is_same_position)

    @property
    def _has_ended(self) -> bool:
        return self.match.winner is not None

    @property
    def _can_sum_up(self) -> bool:
        """At the match's end, or between deals if it has none."""
        is_due = self._has_ended or self.match.target is None
        return is_due and self.match.state.is_over and self.viewer.all_told

    @property
    def _scorer(self) -> Voice:
        """The scores must not change sides when the device changes hands."""
        return room_voice(self.voice, self.match.rules, self.seating)

    @property
    def _counted(self) -> Lines:
        return self.match.sheet if self.viewer.all_told else self.match.past

    def _standing(self, voice: Voice, *beside: Child) -> Node:
        totals = self._counted[-1].totals if self._counted else (0,) * self.match.rules.seats
        return h(".standing", self.board.standing(self.match, totals, voice), beside)

    def _record(self) -> Node:
        return self.board.record(self.match, self._counted, self._scorer)

    def _felt(self, view: AnyView, scene: Scene) -> Node | None:
        return _summary(self.match, self._scorer) if self.summed_up else super()._felt(view, scene)

    def _steps_button(self) -> Node | None:
        return None if self.summed_up else super()._steps_button()

    def _deal_on(self) -> Child:
        """The way to the next deal, or to the next match."""
        raise NotImplementedError

    def _onward(self) -> list[Child]:
        voice, reviews = self.voice, len(self.viewer.seats) == 1 and self._review_buttons()
        sum_up = (
            self._can_sum_up and not self.summed_up and partial(setattr, self, "summed_up", True)
        )
        if self._has_ended and sum_up:
            return [lead_on(voice("felt.sum_up"), sum_up, data_onward="count"), reviews]
        so_far = button(voice("felt.so_far"), sum_up, "quiet", data_so_far=True)
        return [self._deal_on(), reviews, so_far if sum_up else None]

    def placeholder(self) -> Node:
        return self.waiting("play", data_task=self.mark and "open")
