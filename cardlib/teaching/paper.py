"""A test's paper: which topics it asks, and its positions. The same code gives the same paper."""

import re
from collections.abc import Mapping
from itertools import chain, cycle, islice, zip_longest
from math import ceil

from cardlib.chance import Chance, checked_seed
from cardlib.parsing import plain
from cardlib.reasons import Refusal, quoted
from cardlib.storage.record import Sitting, Subject
from cardlib.teaching.questions import LEVELS, AnyQuestion, pose, topics_of
from cardlib.teaching.tasks import Where, syllabus

PASS_SHARE = 13 / 15


def paper_code(typed: object) -> str:
    """A class's code, whatever its letter case, accents and spacing."""
    code = re.sub(r"[\s_-]+", "", plain(str(typed)))
    if not re.fullmatch(r"[a-z0-9]{1,40}", code):
        raise Refusal("practice.bad_code", code=quoted(typed))
    return code


def fresh_code() -> str:
    return str(100_000 + Chance(checked_seed(None)).below(900_000))


def topics_for(course: str, code: str, questions: int) -> tuple[Subject, ...]:
    return spread(syllabus(course), Chance(0, "paper", code), questions)


def spread(taught: Mapping[Subject, Where], chance: Chance, questions: int) -> tuple[Subject, ...]:
    """One from each lesson in turn, so that none comes twice before all have come once."""
    pages = dict.fromkeys(where.page for where in taught.values())
    by_page = [chance.shuffled(s for s in taught if taught[s].page == page) for page in pages]
    in_turn = [subject for subject in chain(*zip_longest(*by_page)) if subject]
    return tuple(sorted(islice(cycle(in_turn), questions), key=list(taught).index))


def question_at(sitting: Sitting, number: int) -> AnyQuestion:
    game, topic = sitting.topics[number]
    chance = Chance(0, "paper", sitting.paper, number)
    return pose(topics_of(game)[topic], chance, LEVELS[number % len(LEVELS)])


def pass_mark(questions: int) -> int:
    return ceil(round(questions * PASS_SHARE, 6))


def is_over(sitting: Sitting) -> bool:
    return len(sitting.marks) == len(sitting.topics)


def is_passed(sitting: Sitting) -> bool:
    return is_over(sitting) and sitting.marks.count("r") >= pass_mark(len(sitting.topics))
