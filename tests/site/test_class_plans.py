"""A plan fills its 45 minutes, and each of its links leads to the thing that it names."""

import re
from functools import cache
from itertools import pairwise
from urllib.parse import urlsplit

import pytest

from cardlib import baccarat, cruce
from cardlib.site.prose import Prepared
from cardlib.storage.store import ADDRESS
from cardlib.storage.worksheets import read_link
from cardlib.teaching.coach.review import advice_on
from cardlib.teaching.course.worksheet import checked, taught_in
from cardlib.ui import Lesson
from tests.support.helpers import Screen
from tools.write_notebooks import NOTEBOOKS, prose, read

each_language = pytest.mark.parametrize("lang", ["en", "ro"])


def page(lang):
    return NOTEBOOKS / lang / "tools/class-plans.ipynb"


def texts(lang):
    return [cell.source for cell in prose(read(page(lang))).values()]


def plans(lang):
    return texts(lang)[1:4]


def links(text, to=""):
    return [link for link in re.findall(r"\[([^]]+)\]\(([^)]+)\)", text) if link[1].startswith(to)]


@cache
def headings(path):
    return Prepared.of(path, path.parent).parts


@each_language
def test_each_plan_runs_from_0_to_45_with_no_gap(lang):
    for plan in plans(lang):
        steps = [tuple(map(int, each)) for each in re.findall(r"(?m)^\| (\d+)–(\d+) \|", plan)]
        assert (steps[0][0], steps[-1][1]) == (0, 45)
        assert all(start < end for start, end in steps)
        assert all(before[1] == after[0] for before, after in pairwise(steps))


def test_both_languages_have_the_same_times_and_links():
    def outline(lang):
        return [sorted(re.findall(r"(?m)^\| \d+–\d+|\]\([^)]+", text)) for text in texts(lang)]

    assert outline("ro") == outline("en")


@each_language
def test_a_link_to_a_page_or_a_part_bears_its_heading(lang):
    for label, target in links("\n".join(texts(lang))):
        address = urlsplit(target)
        file = page(lang).parent / (address.path or page(lang).name)
        assert address.query in ("", "projector=1")
        if part := re.fullmatch(r"|part-(\d+)", address.fragment):
            assert headings(file)[int(part[1] or 1) - 1] == label
        else:
            kind = address.fragment.partition("=")[0]
            tools = {"deal": "teachers-desk", "sheet": "worksheet", "set": "class-results"}
            assert (file.stem, file.is_file()) == (tools[kind], True)


def test_the_desk_deals_are_those_that_the_plans_speak_of():
    def opened(target):
        return Screen(Lesson("tools/teachers-desk").desk(), {ADDRESS: target}).widget

    natural, third, four_reds = (
        opened(target) for _, target in links("\n".join(plans("en")), "teachers-desk.ipynb#")
    )
    assert [desk.table.at for desk in (natural, third, four_reds)] == [0, 0, 0]
    ends = [desk.table.line[-1] for desk in (natural, third)]
    assert all(end.is_over for end in ends)
    hands = [hand for end in ends for hand in (end.player, end.banker)]
    assert [(len(hand), baccarat.total(hand)) for hand in hands] == [(2, 5), (2, 9), (3, 7), (2, 6)]
    south = four_reds.state.view(0)
    assert set(south.hand) == set(cruce.parse_cards("IV roșu, III roșu, as roșu, X roșu"))
    assert four_reds.hidden == four_reds.bots == {1, 2, 3}
    assert str(advice_on(south)[0].move) == "bid 3"


@pytest.mark.parametrize("plan", plans("en"), ids=["baccarat", "cruce", "bot"])
def test_a_worksheet_asks_only_what_its_plan_has_taught(plan):
    ((_, target),) = links(plan, "worksheet.ipynb#")
    order = checked(read_link(target))
    taught = {subject.topic: where for subject, where in taught_in(order.game).items()}
    in_class = "".join(re.findall(r"(?m)^\|.*", plan))
    for topic in order.topics:
        assert f"../{order.game}/{taught[topic].page}.ipynb" in in_class, topic


def test_the_night_has_as_many_winners_as_the_plan_says():
    screen = Screen(Lesson("baccarat/the-long-run").explore("bankrolls"))
    screen.submit({"seed": "2026"})
    screen.let_bots_move()
    ahead = re.search(r"(\d+) finished ahead", screen.text)[1]
    assert f"{ahead} of 200 are ahead" in plans("en")[0]
