"""The review: the deal itself with every hand face up, and the coach's word on each decision."""

from collections import Counter
from collections.abc import Callable, Container, Iterator
from dataclasses import replace
from functools import partial
from itertools import takewhile

from cardlib.game import AnyState, Move, before_the_ending
from cardlib.reasons import Reason, Voice, member
from cardlib.storage.saves import Chosen
from cardlib.teaching.coach.review import unluckiest, verdict
from cardlib.teaching.table.analysis import Analysis, Mark
from cardlib.teaching.table.table import Table
from cardlib.ui.boards.base import AnyBoard
from cardlib.ui.boards.scene import Scene
from cardlib.ui.nodes import Action, Child, Node, button, h, progress_bar, status, timer, work_for
from cardlib.ui.panel import Place
from cardlib.ui.table.review_results import Results
from cardlib.ui.table.review_retries import Retries
from cardlib.ui.table.review_values import (
    SIGNS,
    bars,
    card_label,
    judgement,
    lesson_link,
    mark_sign,
)

TABS = DEAL, RETRIES, RESULTS = ("deal", "retries", "results")
OPENING = -1  # the step before the first move, which sums the deal up
SLICE = 0.04  # seconds of work for one message, so that a touch never waits for more than a hint


def _once_dealt(analysis: Analysis) -> int:
    """Where the hands are whole, since a game may deal the rest after the bidding."""
    line, packet = analysis.line, max(map(len, analysis.line[0].hands))
    unplayed = len([*takewhile(lambda move: not move.cards, analysis.moves)])
    return next((at for at in range(unplayed + 1) if min(map(len, line[at].hands)) > packet), 0)


class Review:
    """A piece for any panel to draw: it stores nothing, and leaves the table as it is.

    The coach works in slices while it is open. Its buttons are named, so those redraws lose no
    touch. `replay` is given a state to play on from, and `friend` is another's end of the deal.
    """

    def __init__(
        self,
        board: AnyBoard,
        table: Table,
        seat: int,
        close: Action,
        unjudged: Container[int] = (),
        replay: Callable[[AnyState], object] | None = None,
        friend: AnyState | None = None,
    ) -> None:
        self.board, self.seat, self.close, self.replay = type(board)(), seat, close, replay
        self.analysis, self.results = Analysis(table, seat, unjudged), Results(table, seat, friend)
        self.tab, self.at = DEAL, OPENING
        self.asked_about: Move | None = None
        self._retries: Retries | None = None
        self._retries_place: Place = {}

    @property
    def retries(self) -> Retries | None:
        if not (self._retries or self.analysis.waiting):
            self._retries = Retries(self.analysis, self.board, partial(self.open, DEAL))
            self._retries.return_to(self._retries_place)
        return self._retries

    def open(self, tab: str) -> None:
        """Once all the mistakes have been gone through, they can be tried afresh."""
        if self._retries and self._retries.number == len(self._retries.faults):
            self._retries.return_to({})
        self.tab = tab

    def go_to(self, at: int) -> None:
        self.at, self.asked_about = min(at, len(self.analysis.moves)), None

    def _legal_moves(self) -> tuple[Move, ...]:
        analysis = self.analysis
        return analysis.line[self.at].legal_moves() if self.at in analysis.decisions else ()

    def place(self) -> Place:
        asked = self._legal_moves().index(self.asked_about) + 1 if self.asked_about else 0
        own = {"tab": TABS.index(self.tab), "step": self.at - OPENING, "about": asked}
        retries = self._retries.place() if self._retries else self._retries_place
        return {name: n for name, n in (own | retries).items() if n}

    def return_to(self, place: Place) -> None:
        self.tab = TABS[place.get("tab", 0) % len(TABS)]
        self.go_to(place.get("step", 0) + OPENING)
        self.asked_about = dict(enumerate(self._legal_moves(), 1)).get(place.get("about", 0))
        self._retries = None
        self._retries_place = {n: v for n, v in place.items() if n not in ("tab", "step", "about")}

    def choices(self) -> Chosen:
        """The seat and the place, as a `Keeper` keeps them."""
        place = {f"review-{name}": str(n) for name, n in self.place().items()}
        return {"review": str(self.seat), **place}

    def restore(self, chosen: Chosen) -> None:
        own = {n.removeprefix("review-"): t for n, t in chosen.items() if n.startswith("review-")}
        self.return_to({n: int(t) for n, t in own.items() if t.isdecimal() and len(t) < 6})

    def _scene(self, at: int, voice: Voice, covered: frozenset[int]) -> Scene:
        state, puzzle = self.analysis.line[at], self.analysis.puzzle
        stock = puzzle.open_stock(state) if puzzle else None
        return Scene(voice, state.hands, covered, open_stock=stock)

    def _felt(self, voice: Voice, covered: frozenset[int]) -> Node | None:
        """As it lay before the move, with that move's cards lit."""
        at = _once_dealt(self.analysis) if self.at == OPENING else self.at
        moves = self.analysis.moves
        lit = (self.asked_about or moves[at]).cards if 0 <= self.at < len(moves) else ()
        scene = self._scene(at, voice, covered)
        scene = replace(scene, touch=lambda card: {"also": "picked" * (card in lit)})
        return self.board.draw(self.analysis.line[at].view(self.seat), scene)

    def _name(self, at: int, covered: frozenset[int]) -> Reason | None:
        state, move = self.analysis.line[at], self.analysis.moves[at]
        if state.to_move in covered:
            return None
        return self.board.move_name(state.view_to_move(), move)

    def _chip(self, at: int, label: Child, words: str, mark: str | None = None) -> Node:
        return h(
            "button.step",
            label,
            type="button",
            on=partial(self.go_to, at),
            also=mark and f"own is-{mark}",
            key=str(at),
            aria_label=words,
            aria_current="step" if at == self.at else None,
            tabindex=None if mark or at == self.at else -1,
            data_repeats=f"step {at}",
            data_mark=mark,
        )

    def _move_chip(self, at: int, mark: Mark | None, voice: Voice, covered: frozenset[int]) -> Node:
        analysis, name = self.analysis, self._name(at, covered)
        move, said = analysis.moves[at], voice(name) if name else "…"
        label = card_label(move, voice) if name and move.cards else said
        words = voice("review.move", n=at + 1, who=voice.show(analysis.line[at].to_move, "seat"))
        if mark:
            words = f"{words} {said}, {voice(member('review.mark', mark))}"
            return self._chip(at, [label, mark_sign(mark)], words, mark)
        return self._chip(
            at, label, f"{words} {said}", "waiting" * (at in analysis.decisions) or None
        )

    def _line(self, voice: Voice, covered: frozenset[int]) -> Node:
        marks, end = self.analysis.marks(), len(self.analysis.moves)

        def arrow(name: str, sign: str, to: int, keys: str) -> Node:
            on = partial(self.go_to, to) if OPENING <= to <= end else None
            label = voice(member("review", name))
            return button(
                sign, on, aria_label=label, data_repeats=name, data_keys=keys, data_go=name
            )

        chips = [
            self._chip(OPENING, voice("review.opening"), voice("review.opening")),
            (self._move_chip(at, marks.get(at), voice, covered) for at in range(end)),
            self._chip(end, voice("review.end"), voice("review.end")),
        ]
        return h(
            ".move-line",
            arrow("earlier", "‹", self.at - 1, "ArrowLeft PageUp"),
            h(".steps-of-deal", chips, role="group", aria_label=voice("review.moves")),
            arrow("later", "›", self.at + 1, "ArrowRight PageDown"),
        )

    def _working(self, voice: Voice) -> list[Child]:
        total, label = len(self.analysis.decisions), voice("ui.review_working")
        return [status(label), progress_bar(label, total - len(self.analysis.waiting), total)]

    def _verdict(self) -> list[Reason]:
        """With a goal, the score is not what was played for."""
        analysis, end = self.analysis, self.analysis.line[-1]
        if not analysis.decisions:
            return [Reason("review.no_decisions")]
        if analysis.goal:
            return [Reason("ui.goal_met" if analysis.goal.is_met(end) else "ui.goal_missed")]
        grades = [analysis.graded(at) for at in analysis.decisions]
        said = [verdict(end, self.seat, grades)]
        if (unlucky := unluckiest(grades)) and end.scores[self.seat] < max(end.scores):
            move = self.board.move_name(unlucky.view, unlucky.played.move)
            said.append(Reason("ui.review_unlucky", move=move))
        return said

    def _summary(self, voice: Voice) -> list[Child]:
        if self.analysis.waiting:
            return self._working(voice)
        counts = Counter(self.analysis.marks().values())
        tally = (
            h("span", mark_sign(mark), voice(member("review.tally", mark), n=counts[mark]))
            for mark in SIGNS
        )
        retry = partial(self.open, RETRIES)
        learn = button(voice("review.learn"), retry, "primary", name="learn", data_learn=True)
        return [
            h("p.tally", tally, data_graded=True),
            status(voice("core.sentences", all=tuple(self._verdict()))),
            h(".controls", learn) if self.analysis.faults() else None,
            None if self.analysis.puzzle else h("p.count", voice("ui.review_fair")),
        ]

    def _decision(self, voice: Voice) -> list[Child]:
        analysis, at = self.analysis, self.at
        move = self.asked_about or analysis.moves[at]
        taught, ask = analysis.graded(at, move).played.taught, partial(setattr, self, "asked_about")
        replay = self.replay and button(
            voice("ui.review_replay"),
            partial(self.replay, analysis.line[at]),
            "quiet",
            name="replay",
            data_replay=True,
        )
        return [
            status(judgement(analysis, at, move, self.board, voice)),
            bars(analysis, at, move, self.board, voice, ask),
            h(".controls.links", replay, taught and lesson_link(taught, voice)),
        ]

    def _news(self, voice: Voice, covered: frozenset[int]) -> list[Child]:
        """A move that is nobody's decision to judge."""
        line, at = self.analysis.line, self.at
        before, after = (state.view(self.seat).events for state in line[at : at + 2])
        news = after[len(before) : before_the_ending(after)]
        said = voice("core.sentences", all=news)
        if not news and (name := self._name(at, covered)):
            said = voice(
                "seats.to_one", who=voice.show(line[at].to_move, "seat"), words=voice(name)
            )
        is_forced = line[at].to_move == self.seat and len(line[at].legal_moves()) == 1
        return [status(said, is_forced and h("p.count", voice("review.forced")))]

    def _beside_the_deal(self, voice: Voice, covered: frozenset[int]) -> list[Child]:
        if self.at in self.analysis.decisions:
            said = self._decision(voice)  # before the line, which then has its mark
        elif 0 <= self.at < len(self.analysis.moves):
            said = self._news(voice, covered)
        else:
            said = self._summary(voice)
        return [self._line(voice, covered), *said]

    def _body(self, voice: Voice, covered: frozenset[int]) -> tuple[Node | None, list[Child]]:
        if self.tab == DEAL:
            return self._felt(voice, covered), self._beside_the_deal(voice, covered)
        dealt = _once_dealt(self.analysis)
        view = self.analysis.line[dealt].view(self.seat)
        felt = self.board.draw(view, self._scene(dealt, voice, covered))
        if self.tab == RESULTS:
            return felt, self.results.draw(self.board, voice)
        if not (retries := self.retries):
            return None, self._working(voice)
        asked, beside = retries.draw(self._scene(retries.at, voice, covered))
        return asked or felt, beside

    def _work(self) -> Iterator[object] | None:
        if self.tab == RESULTS:
            return None if self.results.is_complete else self.results.work
        return map(self.analysis.advice, waiting) if (waiting := self.analysis.waiting) else None

    def _tab(self, tab: str, voice: Voice) -> Node:
        return button(
            voice(member("review.tab", tab)),
            partial(self.open, tab),
            name=f"tab-{tab}",
            aria_pressed=str(tab == self.tab).lower(),
            data_tab=tab,
        )

    def draw(self, voice: Voice, covered: frozenset[int] = frozenset()) -> Node:
        """`covered` seats keep their cards face down, as a class may need."""
        voice = replace(voice, me=self.seat)
        felt, beside = self._body(voice, covered)
        label, work = voice("review.close"), self._work()
        close = button(
            "✕", self.close, name="close", aria_label=label, title=label, data_close=True
        )
        return h(
            ".review",
            h(".review-tabs", (self._tab(tab, voice) for tab in TABS), close),
            felt,
            h(".review-side", beside, key=self.tab),
            timer(partial(work_for, SLICE, work)) if work else None,
            also=f"on-{self.tab}",
            role="group",
            aria_label=voice("ui.review"),
            data_reviewing=self.tab,
        )
