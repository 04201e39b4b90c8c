"""A class's votes as the results that homework has, so that they share a grid and a spreadsheet."""

import json
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from itertools import groupby
from operator import itemgetter

from cardlib.reasons import Voice, quoted
from cardlib.storage.class_book import ClassBook, PutToClass
from cardlib.storage.hand_ins import HINTED, NOT_TRIED, RIGHT, WRONG, HandIn
from cardlib.storage.homework import LONGEST_PARTS, MOST_PARTS, Homework, Part, one_line
from cardlib.storage.record import LONGEST_GIVEN
from cardlib.ui.classroom.homework_grid import MOST_MISSED
from cardlib.ui.exercises.posed import Posed
from cardlib.ui.rooms.room import Member
from cardlib.ui.rooms.voting.poll import Vote
from cardlib.ui.rooms.voting.session import Session

LONGEST_PROMPT = 160


def _state(votes: list[Vote]) -> str:
    if not votes:
        return NOT_TRIED
    return WRONG if not votes[-1].right else RIGHT if votes[0].right else HINTED


def _parts(columns: list[tuple[str, str]], most: int = LONGEST_PROMPT) -> tuple[Part, ...]:
    """Each column is a lesson's title and a prompt. They are cut until they fit a homework."""
    cut = [(title, quoted(one_line(prompt), most)) for title, prompt in columns]
    runs = [(title, [each for _, each in run]) for title, run in groupby(cut, itemgetter(0))]
    if len(runs) > MOST_PARTS:
        runs[MOST_PARTS - 1 :] = [
            ("…", [each for _, run in runs[MOST_PARTS - 1 :] for each in run])
        ]
    parts = tuple(Part("lesson", quoted(one_line(t), most), tuple(each)) for t, each in runs)
    return parts if len(json.dumps(parts)) <= LONGEST_PARTS else _parts(columns, most // 2)


def class_book(
    session: Session, voice: Voice, voice_in: Callable[[str], Voice]
) -> ClassBook | None:
    """A column for each question that anyone answered, in the teacher's language and pack."""
    asked = [
        (poll, item, Posed(item.asked.game, poll.question, voice_in(item.asked.game)))
        for item in session.items
        for poll in item.polls
        if poll.question and any(poll.ballots)
    ]
    if not asked:
        return None

    def hand_in(pupil: Member) -> HandIn:
        votes = [poll.votes_of(pupil.id) for poll, _, _ in asked]
        wrong = tuple(each[-1].given[:LONGEST_GIVEN] for each in votes if _state(each) == WRONG)
        states = "".join(map(_state, votes))
        return HandIn(session.id, session.opened, pupil.label, states, wrong, f"{pupil.id:012x}")

    def put(task: int) -> PutToClass:
        poll, item, _ = asked[task]
        return PutToClass(item.text, item.polls.index(poll))

    untitled = voice("vote.results_part")
    columns = [
        (item.asked.title or untitled, each.voice(each.question.prompt)) for _, item, each in asked
    ]
    code, day = session.room.code, datetime.fromtimestamp(session.opened / 1000).date()
    title = voice("vote.results_title", code=f"{code[:4]}-{code[4:]}")
    book = ClassBook(
        Homework(session.id, title, day, _parts(columns)), tuple(map(hand_in, session.pupils))
    )
    missed = {str(miss.task): put(miss.task) for miss in book.most_missed(MOST_MISSED)}
    return replace(book, live=missed)
