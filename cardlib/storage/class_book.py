"""What a browser keeps of homework: a teacher's secret and hand-ins, and a pupil's link."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple, Self
from unicodedata import normalize

from cardlib.reasons import Refusal
from cardlib.storage import links, seals
from cardlib.storage.format import Document, damaged, entry
from cardlib.storage.hand_ins import MOST_UNPACKED, NOT_TRIED, WRONG, HandIn, Room, codes_in
from cardlib.storage.homework import Homework, read_homework
from cardlib.storage.record import LONGEST_NAME
from cardlib.vocabulary import plain

MOST_PUPILS, MOST_BYTES = 1000, 900_000
TEACHER = "teacher-only="


@lru_cache(maxsize=1024)
def _folded(name: str) -> str:
    """Cut short, since one sign may fold to 18 letters."""
    return plain(normalize("NFKD", name)[: LONGEST_NAME + 20])


def _earliest_tries(hand_ins: list[HandIn]) -> HandIn:
    """Under the latest name and time."""
    if len(hand_ins) == 1:
        return hand_ins[0]
    tasks = range(len(hand_ins[0].states))
    firsts = [next((h for h in hand_ins if h.states[n] != NOT_TRIED), hand_ins[0]) for n in tasks]
    states = "".join(firsts[n].states[n] for n in tasks)
    givens = tuple(firsts[n].given_at(n) for n in tasks if states[n] == WRONG)
    return hand_ins[-1]._replace(states=states, givens=givens)


class Row(NamedTuple):
    """One pupil's hand-ins, from the earliest to the latest, and what they come to."""

    key: str
    label: str
    result: HandIn
    hand_ins: list[HandIn]

    @property
    def pupils(self) -> set[str]:
        """More than one if the teacher has joined rows."""
        return {each.pupil for each in self.hand_ins}


class Miss(NamedTuple):
    """A task that some got wrong. `given` is the commonest wrong answer, which `alike` gave."""

    task: int
    wrong: int
    tried: int
    given: str
    alike: int


class PutToClass(NamedTuple):
    """A question as it was sent to a room, and which of its follow-ons this was."""

    asked: str
    step: int


@dataclass(frozen=True)
class ClassBook:
    """Every hand-in is kept, so they may come in any order, and any number of times."""

    homework: Homework
    hand_ins: tuple[HandIn, ...] = ()
    secret: str = field(default="", repr=False)
    joined: Mapping[str, str] = field(
        default_factory=dict
    )  # the row that the teacher put a pupil in
    live: Mapping[str, PutToClass] | None = None  # of a class that voted: its most missed, by task

    def _key(self, hand_in: HandIn) -> str:
        return self.joined.get(hand_in.pupil, hand_in.pupil)

    @cached_property
    def pupils(self) -> int:
        return len(set(map(self._key, self.hand_ins)))

    @cached_property
    def rows(self) -> list[Row]:
        """In order of name. No two have the same label."""
        by_key: dict[str, list[HandIn]] = {}
        for hand_in in sorted(self.hand_ins):
            by_key.setdefault(self._key(hand_in), []).append(hand_in)
        names = Counter(normalize("NFC", theirs[-1].name) for theirs in by_key.values())
        rows, labels = [], Counter[str]()
        for key, theirs in by_key.items():
            name = normalize("NFC", theirs[-1].name)
            labels[label := name + theirs[-1].tag * (names[name] > 1)] += 1
            label += f" ({labels[label]})" * (labels[label] > 1)
            rows.append(Row(key, label, _earliest_tries(theirs), theirs))
        return sorted(rows, key=lambda row: (_folded(row.result.name), row.result.name))

    @cached_property
    def results(self) -> list[HandIn]:
        return [row.result for row in self.rows]

    @cached_property
    def alike(self) -> list[list[Row]]:
        """Rows that might be one pupil: only case, accents or the order of words differ."""
        groups: dict[str, list[Row]] = {}
        for row in self.rows:
            words = sorted(re.findall(r"\w+", _folded(row.result.name)))
            groups.setdefault(" ".join(words) or row.result.name, []).append(row)
        return [rows for rows in groups.values() if len(rows) > 1]

    def is_for_this(self, hand_in: HandIn) -> bool:
        return (hand_in.homework, len(hand_in.states)) == (self.homework.id, self.homework.size)

    def _within_limits(self) -> Self:
        unpacked = sum(len(each.unpacked()) for each in self.hand_ins)
        too_many = unpacked > MOST_UNPACKED or self.pupils > MOST_PUPILS
        if too_many or len(json.dumps(self.written())) > MOST_BYTES:
            raise Refusal("homework.class_full", most=MOST_PUPILS)
        return self

    def with_more(self, hand_ins: Iterable[HandIn]) -> Self:
        more = tuple(dict.fromkeys((*self.hand_ins, *hand_ins)))
        return self if more == self.hand_ins else replace(self, hand_ins=more)._within_limits()

    def with_copy(self, other: "ClassBook") -> Self:
        """Where the two differ on a row that was joined or parted, this one stands."""
        if other.homework != self.homework:
            raise Refusal("homework.another_with_its_id")
        both = tuple(dict.fromkeys((*self.hand_ins, *other.hand_ins)))
        live = other.live if self.live is None else self.live
        book = replace(self, hand_ins=both, joined={**other.joined, **self.joined}, live=live)
        return self if book == self else book._within_limits()

    def join(self, rows: list[Row]) -> Self:
        pupils = sorted(pupil for row in rows for pupil in row.pupils)
        joined = {**self.joined, **dict.fromkeys(pupils, pupils[0])}
        return replace(self, joined=joined)._within_limits()

    def part(self, row: Row) -> Self:
        """The parting is kept, so that loading an older file does not undo it."""
        joined = {**self.joined, **{pupil: pupil for pupil in sorted(row.pupils)}}
        return replace(self, joined=joined)._within_limits()

    def without(self, row: Row) -> Self:
        gone = row.pupils
        others = tuple(each for each in self.hand_ins if each.pupil not in gone)
        joined = {pupil: key for pupil, key in self.joined.items() if pupil not in gone}
        return replace(self, hand_ins=others, joined=joined)

    @cached_property
    def columns(self) -> list[Counter[str]]:
        """For each task, how many pupils are in each state."""
        return [Counter(states) for states in zip(*(h.states for h in self.results), strict=True)]

    def most_missed(self, how_many: int) -> list[Miss]:
        missed = [task for task, column in enumerate(self.columns) if column[WRONG]]
        missed.sort(key=lambda task: -self.columns[task][WRONG])
        return [self._miss(task) for task in missed[:how_many]]

    def _miss(self, task: int) -> Miss:
        givens = Counter(filter(None, (each.given_at(task) for each in self.results)))
        column, (given, alike) = self.columns[task], [*givens.most_common(1), ("", 0)][0]
        return Miss(task, column[WRONG], column.total() - column[NOT_TRIED], given, alike)

    def teachers_fragment(self) -> str:
        """The secret comes first, so that a link which is cut short is not the class's."""
        return f"{TEACHER}{self.secret}&{self.homework.fragment()}"

    def written(self) -> Document:
        link = self.teachers_fragment() if self.secret else self.homework.fragment()
        codes = [each.code() for each in self.hand_ins]
        live = {} if self.live is None else {"live": self.live}
        return {"link": link, "hand_ins": codes, "joined": self.joined, **live}

    @staticmethod
    def from_link(link: str) -> "ClassBook":
        """The class's link will do only for homework whose hand-ins are not sealed."""
        homework = read_homework(link)
        if not homework.key:
            return ClassBook(homework)
        if not (found := re.search(f"{TEACHER}([0-9a-f]{{0,64}})", links.tidied(link))):
            raise Refusal("homework.not_the_teachers")
        with suppress(ValueError):
            if seals.public_key(found[1]) == homework.key:
                return ClassBook(homework, secret=found[1])
        raise damaged(TEACHER[:-1])

    @staticmethod
    def read(data: Document) -> "ClassBook":
        book, room = ClassBook.from_link(entry(data, "link", str)), Room()
        codes = entry(data, "hand_ins", tuple[str, ...])
        found = [each.hand_in for code in codes for each in codes_in(code, room)]
        sound = [each for each in found if isinstance(each, HandIn) and book.is_for_this(each)]
        if len(sound) != len(codes):
            raise damaged("hand_ins")
        joined = entry({"joined": {}} | data, "joined", dict[str, str])
        live = entry(data, "live", dict[str, PutToClass]) if "live" in data else None
        return replace(book, hand_ins=tuple(sound), joined=joined, live=live)


class PupilCopy(NamedTuple):
    homework: Homework
    name: str = ""  # what they typed, before a browser knew its learners

    def written(self) -> Document:
        return {"link": self.homework.fragment(), "name": self.name}

    @staticmethod
    def read(data: Document) -> "PupilCopy":
        name = entry(data, "name", str)[:LONGEST_NAME]
        return PupilCopy(read_homework(entry(data, "link", str)), name)
