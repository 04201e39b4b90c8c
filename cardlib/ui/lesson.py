"""What a notebook sees: one object that makes every widget of a lesson."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib import import_module
from inspect import signature
from types import ModuleType
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from cardlib import catalogue
from cardlib.game import AnyState, AnyView, State, checked_rules, replay
from cardlib.options import BaseRules
from cardlib.parsing import CardsLike
from cardlib.reasons import Refusal, Voice, quoted, usual_pack
from cardlib.registry import find_game, game_names, name_of_game
from cardlib.storage.record import MOST_QUESTIONS, Subject
from cardlib.teaching.coach.bots import Player, bot_for, play_on
from cardlib.teaching.coach.review import is_coached
from cardlib.teaching.contest.entrants import Entries
from cardlib.teaching.contest.head_to_head import rules_for
from cardlib.teaching.course.manifest import COURSES
from cardlib.teaching.course.tasks import syllabus
from cardlib.teaching.questions import basics
from cardlib.teaching.questions.exam import paper_code
from cardlib.teaching.questions.question import Topic, topics_of
from cardlib.teaching.questions.teachers_own import Draft, Reasons
from cardlib.teaching.table.challenge import SetDeal
from cardlib.teaching.table.seating import Bots, Humans, seating_for
from cardlib.ui.boards import board_for
from cardlib.ui.boards.base import AnyBoard
from cardlib.ui.boards.cruce.pack_switch import PackSwitch
from cardlib.ui.boards.show import Show, as_shown
from cardlib.ui.boards.steps import Steps, steps_of
from cardlib.ui.cells import WRAPPER
from cardlib.ui.exercises.course_test import CourseTest
from cardlib.ui.exercises.drill import Drill
from cardlib.ui.exercises.exercise import Exercise
from cardlib.ui.exercises.own import Slugs, own_question
from cardlib.ui.exercises.practice import Practice
from cardlib.ui.home.contents import Contents
from cardlib.ui.home.progress import Progress
from cardlib.ui.panel import Panel
from cardlib.ui.table.challenge import Challenge
from cardlib.ui.table.play import Play
from cardlib.ui.tools.duel import Duel, League

if TYPE_CHECKING:
    from cardlib.teaching.contest.cases import Function
    from cardlib.ui.widget import Widget

T = TypeVar("T")
P = ParamSpec("P")
MOST_IN_A_ROW = 20
Moves = str | Iterable[str]
Game = ModuleType | str | None

# Explorers are large, so each is imported only when it is shown. Its folder is its game.
_EXPLORERS = {
    "any-cards": "baccarat.coup_explorers:AnyCards",
    "why-table": "baccarat.coup_explorers:WhyTable",
    "frequencies": "baccarat.odds_explorers:Frequencies",
    "shoe": "baccarat.odds_explorers:Shoe",
    "bankrolls": "baccarat.odds_explorers:Bankrolls",
    "edges": "baccarat.edges:Edges",
    "totals": "baccarat.totals_grid:TotalsGrid",
    "class-samples": "baccarat.class_samples:ClassSamples",
    "pack": "cruce.explorers:Pack",
    "cut": "cruce.explorers:Cut",
    "packet": "cruce.explorers:Packet",
}


class Lesson:
    """`Lesson("cruce/tricks", lang="en")`. An id that starts with a game is about that game."""

    def __init__(self, id: str, lang: str = "en", *, game: Game = None) -> None:
        catalogue.messages(lang, "core")
        self.id, self.lang = _checked_id(id), lang
        about = id.partition("/")[0]
        self._game = name_of_game(game) if game else about if about in game_names() else None
        self._is_basic = about == "basics" and not game
        if self._is_basic:
            self._game = "septica"  # for its whole pack
        self._has_table = False
        self._first: Panel | None = None
        self._slugs = Slugs()
        self._wrap: Callable[[Panel], Widget] = WRAPPER.get() or _in_jupyter()

    def show(self, cards: CardsLike | AnyState | AnyView, labels: Sequence[object] = ()) -> Widget:
        """Cards on the felt, with a label under each if given; or a state or a view."""
        game = self._game_of(cards, default="baccarat")
        return self._on_board(game, Show, as_shown(cards, game), labels)

    def steps(
        self,
        position: AnyState,
        moves: Moves | None = None,
        *,
        skip: int = 0,
        open_hands: bool = True,
        reference: bool = False,
    ) -> Widget:
        """Step through `moves`, or through the rest of the deal as the steady bot plays it.

        The first `skip` moves are already made; a negative `skip` counts from the end.
        """
        game = self._game_of(_a_state(position))
        board, bot = board_for(game), bot_for(game)
        states = list(play_on(position, bot)) if moves is None else replay(position, _split(moves))
        shown = states[skip:] if skip >= 0 else states[skip - 1 :]
        steps = steps_of(shown or states[-1:], 0, bot, open_hands, board.draws_by_event)
        return self._on_board(game, Steps, steps, reference)

    def exercise(self, slug: str, position: object, *, ask: str, moves: Moves = ()) -> Widget:
        """A question about `position` after `moves`. The rules work out the answer."""
        game = self._game_of(position)
        if played := _split(moves):
            position = replay(_a_state(position), played)[-1]
        question = self._topic(game, ask).ask(position)
        self._slugs.claim(_checked_id(slug), question, is_own=False)
        return self._on_board(game, Exercise, slug, question, self.id, self._subject(game, ask))

    def ask(
        self,
        slug: str,
        prompt: str,
        *,
        answer: object,
        show: CardsLike | AnyState | AnyView | None = None,
        choices: Reasons | None = None,
        why: str = "",
        wrong: Reasons | None = None,
        hint: str = "",
    ) -> Widget:
        """Your own question. The `answer` is one of the `choices`, a number, or cards in `show`.

        Each choice comes with its reason. Otherwise `why` explains the answer, and `wrong` may
        explain particular wrong numbers or cards.
        """
        game = self._game_of(show, default="baccarat")
        shown = None if show is None else as_shown(show, game)
        draft = Draft(prompt, shown, answer, why, wrong or {}, hint)
        question = own_question(draft, choices, board_for(game), self._voice(game))
        self._slugs.claim(_checked_id(slug), question, is_own=True)
        return self._on_board(game, Exercise, slug, question, self.id)

    def check(
        self,
        slug: str,
        function: Function,
        *,
        like: Function,
        cases: Iterable[object],
        any_order: bool = False,
    ) -> Widget:
        """Tries a learner's `function` against `like`, and shows the first case that it misses.

        Each case is a tuple of arguments. With `any_order`, an answer may come in any order.
        """
        from cardlib.teaching.contest.cases import first_miss, read_cases
        from cardlib.ui.exercises.check import Check

        for each in (function, like):
            if not callable(each):
                raise Refusal("lab.bad_function", value=quoted(repr(each)))
        slug, listed = _checked_id(slug), read_cases(cases)
        about = next(filter(None, map(_home_of, (*map(type, listed[0]), like))), self._game)
        game = about or "baccarat"
        miss = first_miss(function, like, listed, find_game(game).parse_cards, any_order)
        functions = function, like
        return self._on_board(game, Check, slug, self.id, functions, len(listed), miss, bool(about))

    def drill(self, topic: str, *more: str, game: Game = None, goal: int | None = None) -> Widget:
        """Endless questions on one topic, or on a mix of several. It is done at `goal` in a row."""
        if goal is not None and not (type(goal) is int and 1 <= goal <= MOST_IN_A_ROW):
            raise Refusal("ui.bad_streak", value=quoted(repr(goal)), most=MOST_IN_A_ROW)
        name = self._chosen(game)
        topics = {self._subject(name, each): self._topic(name, each) for each in (topic, *more)}
        return self._on_board(name, Drill, topics, goal, self.id)

    def play(
        self,
        game: Game = None,
        rules: BaseRules | None = None,
        *,
        seed: int | None = None,
        guided: bool = False,
        humans: Humans | None = None,
        bots: Bots = None,
    ) -> Widget:
        """A match against bots. A `seed` gives everyone the same first match.

        When `guided`, each of the learner's turns comes with a suggestion and its reason.
        `humans` is how many people share the device, their seats, or their names by seat; `()`
        is for watching. `bots` is a function or a level, or one of those for each seat.
        """
        name = self._chosen(game)
        rules = checked_rules(rules, find_game(name).Rules)
        seating, takes_links = seating_for(rules.seats, humans, bots), self._takes_links()
        return self._on_board(name, Play, rules, seed, guided, self.id, takes_links, seating)

    def challenge(
        self, slug: str, position: AnyState, *, goal: str | int = "win", moves: Moves = ()
    ) -> Widget:
        """A set deal for seat 0 to play out against the steady bots, from `position` after `moves`.

        The `goal` is "win", to outscore every other side, or the least score that will do.
        """
        game = self._game_of(_a_state(position))
        if not is_coached(game):
            raise Refusal("ui.challenge_needs_choices")
        deal = SetDeal(replay(position, _split(moves))[-1], goal)
        return self._on_board(game, Challenge, _checked_id(slug), deal, self.id)

    def test(
        self, questions: int = 15, *, seed: int | str | None = None, game: Game = None
    ) -> Widget:
        """Fresh positions over a course's topics, one try each. A `seed` fixes the paper."""
        if type(questions) is not int or not 1 <= questions <= MOST_QUESTIONS:
            raise Refusal("practice.bad_count", value=quoted(repr(questions)), most=MOST_QUESTIONS)
        name = self._chosen(game)
        course = next(c.folder for c in COURSES if any(s.game == name for s in syllabus(c.folder)))
        code = None if seed is None else paper_code(seed)
        return self._shown(CourseTest(self._voice(course), course, self.id, questions, code))

    def practice(self) -> Widget:
        """What is due today, over all the games that the learner has begun."""
        return self._shown(Practice(Voice(self.lang)))

    def your_games(self) -> Widget:
        """The matches that the learner has played against bots, and what they show."""
        from cardlib.ui.tools.your_games import YourGames

        return self._shown(YourGames(Voice(self.lang)))

    def puzzle(self) -> Widget:
        """The puzzle of the day for Cruce, Gin and the trick game, and those of past days."""
        from cardlib.ui.table.puzzle import DailyPuzzle

        return self._shown(DailyPuzzle(self._voice("cruce"), self.id))

    def duel(
        self,
        bot: Player,
        against: Player | str = "steady",
        *,
        deals: int = 200,
        rules: BaseRules | None = None,
        game: Game = None,
    ) -> Widget:
        """Your own bot, a function from a view to a move, against a level or another function."""
        name = self._chosen(game, rules)
        return self._shown(Duel(self._voice(name), rules_for(name, rules), bot, against, deals))

    def round_robin(
        self, bots: Entries, *, deals: int = 100, rules: BaseRules | None = None, game: Game = None
    ) -> Widget:
        """Every bot against every other, into a table. `bots` may be a folder of Python files."""
        name = self._chosen(game, rules)
        return self._shown(League(self._voice(name), rules_for(name, rules), bots, deals))

    def desk(self) -> Widget:
        """The teacher's desk: any deal of any game, to set up, show and share."""
        from cardlib.ui.tools.desk import Desk

        return self._shown(Desk(self._voice("cruce"), self.id, self._takes_links()))

    def class_results(self, folder: str | None = None) -> Widget:
        """Sets homework from the lessons in `folder`, takes it in, and shows the class's results.

        Without a `folder`, it offers the lessons of the home page beside or above this notebook.
        """
        from cardlib.ui.classroom.class_results import ClassResults

        return self._shown(ClassResults(Voice(self.lang), folder))

    def explore(self, name: str, **presets: object) -> Widget:
        """One of the ready-made widgets to experiment with. `presets` set its controls."""
        module, _, kind = _named(_EXPLORERS, name).partition(":")
        explorer = getattr(import_module(f"cardlib.ui.boards.{module}"), kind)
        game = module.partition(".")[0]
        known = tuple(signature(explorer.__init__).parameters)[2:]  # after self and voice
        if unknown := [preset for preset in presets if preset not in known]:
            raise Refusal("traits.unknown_preset", explorer=name, name=unknown[0], names=known)
        return self._shown(explorer(self._voice(game), **presets))

    def pack_switch(self) -> Widget:
        """A menu for the site's setting, which shows Cruce's Hungarian cards as French ones."""
        return self._shown(PackSwitch(self._voice("cruce")))

    def score_sheet(self) -> Widget:
        """Keeps the score at a real table."""
        from cardlib.ui.tools.score_sheet import ScoreSheet

        return self._shown(ScoreSheet(Voice(self.lang)))

    def worksheet(self) -> Widget:
        """Pages of questions to print, in several versions, with a key."""
        from cardlib.ui.classroom.worksheet import Worksheet

        return self._shown(Worksheet(Voice(self.lang), self._game or "cruce"))

    def contents(self, folder: str = ".") -> Contents:
        """The course, with links to the lessons in `folder`."""
        return Contents(Voice(self.lang), folder)

    def progress(self, folder: str = ".") -> Widget:
        """Notes the learner's progress in `contents`, and saves, loads and resets it."""
        return self._shown(Progress(Voice(self.lang), folder))

    def label(self, name: str) -> str:
        """A few words for a chart, such as "coups" or "banker", in the lesson's language."""
        codes = filter(None, catalogue.messages("en", "labels"))
        return Voice(self.lang)(_named({code.partition(".")[2]: code for code in codes}, name))

    def _takes_links(self) -> bool:
        """A link to this page opens at its first table."""
        first, self._has_table = not self._has_table, True
        return first

    def _game_of(self, position: object, default: str | None = None) -> str:
        if found := _home_of(type(position)) or self._game or default:
            return found
        raise Refusal("ui.which_game", id=self.id, games=game_names())

    def _subject(self, game: str, topic: str) -> Subject:
        return Subject("basics" if self._is_basic else game, topic)

    def _topic(self, game: str, name: str) -> Topic:
        if self._is_basic:
            return _named(basics.TOPICS, name)
        known = topics_of(game)
        if name not in known and (owners := tuple(g for g in game_names() if name in topics_of(g))):
            raise Refusal(
                "ui.topic_of_another_game", name=name, game=game, owners=owners, owner=owners[0]
            )
        return _named(known, name)

    def _voice(self, game: str) -> Voice:
        """In a notebook, an earlier widget may have heard which pack the learner has chosen."""
        return self._first.voice_in(game) if self._first else Voice(self.lang, usual_pack(game))

    def _chosen(self, game: Game, rules: BaseRules | None = None) -> str:
        return name_of_game(game) if game else self._game_of(rules)

    def _on_board(
        self,
        game: str,
        kind: Callable[Concatenate[Voice, AnyBoard, P], Panel],
        *args: P.args,
        **named: P.kwargs,
    ) -> Widget:
        return self._shown(kind(self._voice(game), board_for(game), *args, **named))

    def _shown(self, panel: Panel) -> Widget:
        self._first = self._first or panel
        return self._wrap(panel)

    def __repr__(self) -> str:
        return f"Lesson({self.id!r}, lang={self.lang!r})"


def _in_jupyter() -> type[Widget]:
    """Imported only here, since a browser's Python has no anywidget."""
    from cardlib.ui.widget import Widget

    return Widget


def _home_of(code: object) -> str | None:
    """The game that a class or a function belongs to."""
    game = str(getattr(code, "__module__", "")).partition("cardlib.")[2].partition(".")[0]
    return game if game in game_names() else None


def _a_state(position: object) -> AnyState:
    if not isinstance(position, State):
        raise Refusal("core.wrong_position", kind="State", value=quoted(repr(position)))
    return position


def _checked_id(text: str) -> str:
    if not isinstance(text, str) or not re.fullmatch(r"[\w./ -]{1,100}", text):
        raise Refusal("ui.bad_id", value=quoted(repr(text)))
    return text


def _split(moves: Moves) -> list[str]:
    if isinstance(moves, str):
        return [move.strip() for move in moves.split(",") if move.strip()]
    return list(moves)


def _named(known: Mapping[str, T], name: str) -> T:
    if name not in known:
        raise Refusal("ui.no_such_name", name=quoted(name), names=tuple(known))
    return known[name]
