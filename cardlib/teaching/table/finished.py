"""A finished deal as one seat keeps it, and what the coach makes of it afterwards."""

from collections.abc import Callable, Generator
from datetime import date
from hashlib import sha256
from typing import NamedTuple

from cardlib.game import AnyState, Move, State, for_and_against, replay
from cardlib.storage.format import damaged, entry
from cardlib.storage.played import Figures, Grades, Help, Whole
from cardlib.storage.saves import save_of
from cardlib.teaching.coach.bots import LEVELS
from cardlib.teaching.coach.record import OTHERS
from cardlib.teaching.coach.review import grade, is_coached
from cardlib.teaching.coach.skill import loss
from cardlib.teaching.table.same_cards import margin, same_cards
from cardlib.teaching.table.seating import Seating
from cardlib.teaching.table.table import Table, setting
from cardlib.teaching.table.viewer import Viewer

MISTAKES_A_DEAL = 2  # for practice


def match_name(table: Table, seat: int) -> str:
    """The bots' seed tells apart two sittings at a lesson's set match."""
    match = table.match
    facts = match.rules.game, match.rules.changed(), match.seed, table.bot_seed, seat
    return sha256(repr(facts).encode()).hexdigest()[:10]


def _against(table: Table, seat: int) -> str:
    seating, others = table.seating, (s for s in range(table.match.rules.seats) if s != seat)
    found = [OTHERS if s in seating.people else seating.bot_at(s) or table.level for s in others]
    return str(found[0]) if found and found[0] in LEVELS and len(set(found)) == 1 else OTHERS


def finished(table: Table, seat: int, helped: Help, day: date, at: int) -> tuple[Figures, Whole]:
    """All that `Shelf.add` needs. It shows every hand, so it is made only once the deal is over."""
    match, state, against = table.match, table.state, _against(table, seat)
    total, rival = for_and_against(match.final_totals, seat, match.rules)
    end = "-" if match.winner is None else "l" if (match.winner - seat) % match.rules.sides else "w"
    has_coach = is_coached(match.rules.game)
    figures = Figures(
        match_name(table, seat),
        len(match.sheet),
        helped.go,
        at,
        day,
        against,
        float(margin(state, seat) if has_coach else state.scores[seat]),
        (float(total), float(rival)),
        end,
        has_coach and helped.was_given,
        None if has_coach else Grades(),
    )
    settings: dict[str, object] = {"seat": seat}
    if has_coach:
        level = table.level if against == OTHERS else against
        settings |= {"level": level, "bot_seed": str(table.bot_seed)}
        settings |= {"help": helped._replace(deal="")._asdict()} if helped.was_given else {}
    return figures, Whole.packing(save_of(state, settings), figures)


class Kept(NamedTuple):
    """A stored deal, back on a table with the bots that it was played against."""

    table: Table
    seat: int
    helped: Help

    @staticmethod
    def opened(whole: Whole, game: str, table_for: Callable[[Seating], Table] = Table) -> "Kept":
        save = whole.unpacked()
        state, settings = save.replayed(), entry(save.data, "table", dict)
        if not (isinstance(state, State) and state.is_over and state.rules.game == game):
            raise damaged("moves")
        seat = setting(settings, "seat", range(state.rules.seats), 0)
        Viewer(table := table_for(Seating({seat: ""}))).resume(state, settings)
        return Kept(table, seat, entry({"help": {}} | settings, "help", Help))

    def _choices(self, line: list[AnyState]) -> list[tuple[AnyState, Move]]:
        made = zip(line, line[-1].moves, strict=False)
        return [(s, move) for s, move in made if s.to_move == self.seat and s.legal_moves()[1:]]

    def first_thoughts(self) -> tuple[list[tuple[AnyState, Move]], int]:
        """The decisions that show the learner's own skill, and how many others there were.

        A move that was taken back, or that the tutor stopped, counts as it was first made. Nothing
        after a take-back counts, since by then the learner had seen what was to come.
        """
        line, (_, shown, warned, first, _) = self.table.line, self.helped
        as_first_played = self._choices(replay(line[0], first) if first else line)
        tried = dict(warned)
        own = [
            (state, state.play(tried.get(len(state.moves), move)).moves[-1])
            for state, move in as_first_played
            if len(state.moves) not in shown
        ]
        made = {state.moves for state, _ in (*as_first_played, *self._choices(line))}
        return own, len(made) - len(own)

    def grading(
        self, against: str, remember: Callable[[AnyState], None]
    ) -> Generator[None, None, Grades]:
        """Pauses after each piece of work. The worst mistakes are passed to `remember`."""
        own, left_out = self.first_thoughts()
        grades, results = [], []
        for state, move in own:
            yield
            grades.append((grade(state.view(self.seat), move), state))
        mistakes = [(loss(graded), state) for graded, state in grades if graded.is_clear_mistake]
        for _, state in sorted(mistakes, key=lambda each: each[0])[-MISTAKES_A_DEAL:]:
            remember(state)
        for level in LEVELS if against in LEVELS and not self.helped.was_given else ():
            for state in same_cards(self.table, self.seat, level):
                if state.is_over:
                    results.append(float(margin(state, self.seat)))
                yield
        slips = tuple("/".join(g.played.taught) for g, _ in grades if g.played.taught)
        return Grades(len(own), left_out, sum(loss(g) for g, _ in grades), tuple(results), slips)
