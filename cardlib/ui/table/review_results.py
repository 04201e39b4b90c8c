"""The same cards as each of our bots plays them, beside what the people made of them."""

from collections.abc import Iterator, Mapping

from cardlib.game import AnyState, for_and_against
from cardlib.reasons import Reason, Voice, member
from cardlib.registry import history
from cardlib.teaching.coach.bots import LEVELS
from cardlib.teaching.table.same_cards import margin, same_cards
from cardlib.teaching.table.table import Table
from cardlib.ui.boards.base import AnyBoard
from cardlib.ui.nodes import Child, grid, h, status


class Results:
    def __init__(self, table: Table, seat: int, friend: AnyState | None) -> None:
        self.own, self.goal, self.seat, self.friend = table.line[-1], table.goal, seat, friend
        self.had_company = len(table.seating.people) != 1
        self.ends: dict[str, AnyState] = {}
        self.work = self._play({level: same_cards(table, seat, level) for level in LEVELS})

    def _play(self, lines: Mapping[str, Iterator[AnyState]]) -> Iterator[AnyState]:
        for level, line in lines.items():
            for state in line:
                yield state
            self.ends[level] = state

    @property
    def is_complete(self) -> bool:
        return len(self.ends) == len(LEVELS)

    def _parting(self, end: AnyState, board: AnyBoard) -> Reason:
        """The first move in which another's play of the cards differs."""
        pairs = enumerate(zip(self.own.moves, end.moves, strict=False))
        if (at := next((n for n, (ours, theirs) in pairs if ours != theirs), None)) is None:
            return Reason("review.played_the_same")
        before = history(end, most=at)[-1]
        if before.to_move != self.seat:
            return Reason("review.others_differed")
        view = before.view(self.seat)
        this, other = (board.move_name(view, each.moves[at]) for each in (end, self.own))
        return Reason("review.parted_at", this=this, other=other)

    def _cells(self, end: AnyState | None, voice: Voice) -> list[str]:
        if self.goal:
            met = end and ("review.goal_met" if self.goal.is_met(end) else "review.goal_missed")
            return [voice(met) if met else "…"]
        if not (end and end.is_over):
            return ["–" if end else "…"] * 2
        return [voice.show(score) for score in for_and_against(end.scores, self.seat, end.rules)]

    def _against(self, other: AnyState, family: str) -> Reason:
        lead = margin(self.own, self.seat) - margin(other, self.seat)
        return Reason(member(family, "ahead" if lead > 0 else "behind" if lead < 0 else "level"))

    def _said(self) -> list[Reason]:
        if not self.is_complete:
            return [Reason("review.bots_playing")]
        if self.goal or not self.own.is_over:
            return []
        friend = [self._against(self.friend, "review.to_friend")] if self.friend else []
        expert = self._against(self.ends["expert"], "review.to_expert")
        return [*friend, expert, Reason("review.one_deal")]

    def draw(self, board: AnyBoard, voice: Voice) -> list[Child]:
        others = {"review.friend": self.friend} if self.friend else {}
        ends = others | {member("ui.level", level): self.ends.get(level) for level in LEVELS}
        rows: list[list[Child]] = [
            [h("b", voice("ui.you").capitalize()), *self._cells(self.own, voice)]
        ]
        for name, end in ends.items():
            parting = h("small", voice(self._parting(end, board))) if end else None
            rows.append([[h("b", voice(name)), parting], *self._cells(end, voice)])
        head = ["review.goal"] if self.goal else ["review.scored", "review.conceded"]
        note = "review.same_cards_stand_ins" if self.had_company else "review.same_cards_note"
        return [
            grid(["", *map(voice, head)], rows, "results", data_results=self.is_complete),
            status(voice("core.sentences", all=tuple(self._said()))),
            h("p.count", voice(note)),
        ]
