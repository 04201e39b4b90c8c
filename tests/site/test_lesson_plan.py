"""Every lesson keeps to the plan in docs/teaching.md."""

import re
from functools import cache

import pytest
from bs4 import BeautifulSoup

from cardlib.reasons import Reason
from cardlib.site.prose import Prepared
from cardlib.teaching.course.glossary import Glossary
from cardlib.teaching.course.manifest import COURSES
from cardlib.teaching.questions.question import Choose, Select
from cardlib.ui.exercises.drill import Drill
from cardlib.ui.exercises.exercise import Exercise
from tests.support.helpers import widgets_of
from tools.write_notebooks import NOTEBOOKS

LESSONS = [
    f"{course.folder}/{page}"
    for course in COURSES
    for page in course.pages
    if course.emblem and page[0].isdigit()
]
each_lesson = pytest.mark.parametrize("lesson", LESSONS)
FINISH = {"en": "What you know now", "ro": "Ce știi acum"}
# These are a match, in place of set exercises and a drill.
PLAYED = {"baccarat/04-at-the-table", "cruce/00-quick-start", "cruce/06-in-pairs", "gin/06-play"}
PLAYED |= {"septica/04-play", "septica/06-play-tricks"}


def path_of(lesson, lang="en"):
    return NOTEBOOKS / lang / f"{lesson}.ipynb"


@cache
def prepared(lesson, lang="en"):
    return Prepared.of(path_of(lesson, lang), path_of(lesson, lang).parent)


@cache
def widgets(lesson):
    return widgets_of(path_of(lesson), lab=False)


def questions(lesson):
    return [each.first for each in widgets(lesson) if isinstance(each, Exercise)]


def code_by_part(lesson):
    parts, page = [""], prepared(lesson)
    for cell, passages in zip(page.notebook.cells, page.passages, strict=True):
        parts += ["" for passage in passages if passage.part]
        parts[-1] += f"{cell.source}\n" if cell.cell_type == "code" else ""
    return parts


@each_lesson
def test_it_opens_with_cards_asks_one_thing_at_a_time_and_ends_with_a_finish(lesson):
    first, *middle, _ = code_by_part(lesson)
    assert re.search(r"lesson\.(show|exercise|steps|explore|play)\(", first)
    for part in (first, *middle):
        assert len(re.findall(r"lesson\.(exercise|drill|challenge|play)\(", part)) <= 2, part
    for lang, heading in FINISH.items():
        assert len(prepared(lesson, lang).parts) == len(middle) + 2
        assert prepared(lesson, lang).parts[-1] == heading


@pytest.mark.parametrize("lesson", [lesson for lesson in LESSONS if lesson not in PLAYED])
def test_it_has_five_exercises_and_a_drill_with_a_goal(lesson):
    assert len(questions(lesson)) >= 5
    assert [each for each in widgets(lesson) if isinstance(each, Drill) and each.goal]


def blind_answers(question):
    """Each way of answering without looking that would be right."""
    if isinstance(question, Select):
        return {"everything"} if len(question.solutions[0]) == len(question.verdicts) else set()
    if not isinstance(question, Choose):
        return {str(question.solutions[0])}
    options, right = list(question.verdicts), question.solutions
    places = {
        f"option {options.index(each) - shift}" for each in right for shift in (0, len(options))
    }
    return places | {str(each) for each in right if isinstance(each, Reason)}


@each_lesson
def test_one_answer_throughout_does_not_pass_or_even_get_far(lesson):
    answers = [blind_answers(question) for question in questions(lesson)]
    run = min(len(answers), 4)
    for at in range(len(answers) - run + 1 if run > 1 else 0):
        assert not set.intersection(*answers[at : at + run]), f"from exercise {at + 1}"


@pytest.mark.parametrize("lang", FINISH)
@pytest.mark.parametrize("course", [c.folder for c in COURSES if c.emblem])
def test_a_term_is_explained_in_bold_where_its_course_first_uses_it(course, lang):
    glossary = Glossary(course, lang)
    known = set() if course == "basics" else set(Glossary("basics", lang).meanings.values())
    too_soon = []
    for lesson in (each for each in LESSONS if each.startswith(f"{course}/")):
        html = "".join(p.html for cell in prepared(lesson, lang).passages for p in cell)
        for block in BeautifulSoup(html, "html.parser").select("p, li, tr"):
            bold = " | ".join(each.get_text() for each in block.select("strong"))
            known |= {meaning for _, meaning in glossary.uses_in(bold)}
            for term in block.select(".term"):
                if term["data-meaning"] not in known:
                    too_soon.append(f"{lesson}: {term.get_text()}")
    assert too_soon == []
    assert known >= set(glossary.meanings.values()), "a term is never explained"
