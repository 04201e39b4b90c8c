"""A learner's own function against ours: the first case that it misses, laid out on the felt."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from cardlib.cards import SUITS, Cards
from cardlib.game import State, View
from cardlib.parsing import parse_cards
from cardlib.reasons import Reason, Voice, quoted, sentences
from cardlib.registry import find_game
from cardlib.storage.marks import Mark
from cardlib.teaching.contest.cases import Case, Function, Miss, parameters
from cardlib.teaching.contest.likeness import cards_in, is_several
from cardlib.teaching.contest.referee import name_of
from cardlib.ui.boards import board_for
from cardlib.ui.boards.base import AnyBoard
from cardlib.ui.boards.scene import Scene
from cardlib.ui.nodes import Child, Node, h, status
from cardlib.ui.panel import Panel, Trait

MOST_LETTERS, MOST_CARDS, MOST_GROUPS = 300, 54, 12
_cut = partial(quoted, most=MOST_LETTERS)


def _in_order(value: object) -> object:
    """A set comes out in another order in each run of Python."""
    return sorted(value, key=_code) if isinstance(value, set | frozenset) else value


def _code(value: object) -> str:
    """As Python would write it."""
    if isinstance(value, set | frozenset) and value:
        return f"{{{', '.join(sorted(map(_code, value)))}}}"
    if type(value) is list:
        return f"[{', '.join(map(_code, value[:MOST_LETTERS]))}]"
    try:
        return repr(value)
    except Exception:  # a learner's own class, or a number with thousands of digits
        return f"<{type(value).__name__}>"


class Check(Panel):
    def __init__(
        self,
        voice: Voice,
        board: AnyBoard,
        slug: str,
        lesson: str,
        functions: tuple[Function, Function],
        count: int,
        miss: Miss | None,
        is_of_game: bool,
    ) -> None:
        """`functions` are the learner's and ours. Numbers stand for cards only if `is_of_game`."""
        self.board, self.slug, self.count, self.miss = board, slug, count, miss
        self.name, self.is_of_game = name_of(functions[0]), is_of_game
        self.their_names, self.our_names = map(parameters, functions)
        self.mark = Mark(self.store, lesson, slug)
        # One that is made again, for the next learner, still shows the last one's work.
        self.is_own_work = self.transport is None
        super().__init__(voice, reads=self.mark.keys)

    @property
    def done(self) -> bool:
        return self.miss is None

    def traits(self) -> dict[str, Trait]:
        return {"done": Trait(lambda: self.done)}

    def start(self) -> None:
        if self.is_own_work and not (self.miss and self.miss.is_unwritten):
            self.mark.note("right" if self.done else "wrong")
            if self.done:
                self.mark.earn()

    def _verdict(self) -> Reason:
        if not (miss := self.miss):
            return Reason("lab.passed", name=self.name, n=self.count)
        if miss.is_unwritten:
            return Reason("lab.unwritten", name=self.name)
        code = "lab.stopped" if miss.attempt.fault else "lab.missed"
        opening = Reason(code, name=self.name, n=miss.number, of=self.count)
        return sentences(opening, *filter(None, [miss.attempt.fault or miss.remark]))

    def _fan(self, value: object) -> Node | None:
        """In the game's own pack, unless that lacks one of the cards."""
        french = replace(self.voice, pack="french")
        packs = (find_game(self.board.game).parse_cards, self.voice), (parse_cards, french)
        for read, voice in packs:
            if cards := cards_in(_in_order(value), read):
                return Scene(voice).fan(cards[:MOST_CARDS], data_fly=None)
        return None

    def _picture(self, value: object) -> Child:
        if isinstance(value, str) and value in SUITS:
            return Scene(self.voice).suit(value)
        if fan := self._fan(value):
            return fan
        groups = _in_order(value)
        return [*map(self._fan, [*groups][:MOST_GROUPS])] if is_several(groups) else None

    def _value(self, label: str, value: object, stand_in: object = None, **attrs: object) -> Node:
        caption = h("span.caption", label)
        if isinstance(value, State | View):
            view = value.view(value.to_move or 0) if isinstance(value, State) else value
            board = board_for(view.rules.game)
            table = board.draw(view, Scene(board.voice_for(self.voice, view)))
            return h(".value.whole", caption, h(".show", table), **attrs)
        text = _cut(_code(value))
        picture = h(".fans", self._picture(stand_in or value))
        code = h("code", text, also="short" * (len(text) < 8))
        return h(".value", caption, bool(picture.children) and picture, code, **attrs)

    def _arguments(self, case: Case) -> Iterator[Node]:
        names = [*zip_longest(self.their_names, self.our_names, case)][: len(case)]
        for n, (theirs, ours, value) in enumerate(names, 1):
            stand_in = self.board.stand_in(ours or "", value) if self.is_of_game else Cards()
            label = theirs or ours or self.voice.phrase("lab.argument", n=n)
            yield self._value(label, value, stand_in)

    def _counterexample(self, miss: Miss) -> Node:
        voice, attempt = self.voice, miss.attempt
        has_answer = not (attempt.fault or miss.is_unwritten)
        answers = [
            has_answer and self._value(voice("lab.gave"), attempt.gave, also="gave"),
            self._value(voice("lab.right"), miss.right, also="wanted"),
        ]
        felt = h(".felt", h(".values", self._arguments(miss.case)), h(".values", answers))
        return h(".stage", felt, data_case=miss.number)

    def draw(self) -> Node:
        voice, miss = self.voice, self.miss
        look = "right" if not miss else "why" if miss.is_unwritten else "wrong"
        printed = miss and _cut(miss.attempt.printed)
        return h(
            ".box.function",
            h(
                ".head",
                h("span.kind", voice("lab.kind")),
                self.done and h("span.done", voice("ui.done")),
            ),
            status(h("p", voice(self._verdict()), also=look)),
            miss and self._counterexample(miss),
            printed and h("div", h("span.count", voice("lab.printed")), h("pre", printed)),
            data_check=self.slug,
            data_task=self.mark.standing,
        )

    def __repr__(self) -> str:
        said = self.voice(self._verdict())
        if miss := self.miss:
            said += f" {self.name}({_cut(', '.join(map(_code, miss.case)))})"
            if not (miss.attempt.fault or miss.is_unwritten):
                said += f" {self.voice('lab.gave')}: {_cut(_code(miss.attempt.gave))}."
            said += f" {self.voice('lab.right')}: {_cut(_code(miss.right))}"
        return f"Check({self.slug}: {said})"
