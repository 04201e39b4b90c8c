"""The prompt, the cards, the buttons and the reason are on one screen, on a phone and a laptop."""

import pytest
from playwright.sync_api import expect

from cardlib import cruce, septica
from cardlib.teaching.course.manifest import COURSES, TOOLS
from cardlib.ui import Lesson
from tests.browser.survey import LAPTOP, PHONE, out_of_view, widgets_in, worked
from tests.browser.test_home import SHARING, keep
from tests.browser.test_phone_fit import TABLES
from tests.browser.walking import Widget, wait_until_ready

LESSONS = [
    f"{course.folder}/{page}"
    for course in COURSES
    for page in course.pages
    if course is not TOOLS and page[0].isdigit()
]


def misses(visitors, address, runs, is_shared=False):
    """Each run that has a frame out of view, with the screen, that frame and its pixels."""
    page, found = visitors(**PHONE).open(address, whole=False), []
    assert runs
    if is_shared:
        keep(page, SHARING)
        wait_until_ready(page)
        expect(page.locator(".cl-learners")).to_be_visible()
    for screen in (PHONE, LAPTOP):
        page.set_viewport_size(screen["viewport"])
        for name, prose, steps in runs:
            beyond = out_of_view(page, steps, prose)
            if (worst := max(beyond)) > 1:
                found.append((name, screen["viewport"]["width"], beyond.index(worst), worst))
    return found


def deal(rules, lang, guided, most=70):
    play = Lesson("fit", lang).play(rules.game, rules, seed=3, guided=guided)
    return rules, "", worked(play, most)


def test_the_fullest_parts_of_lessons_are_all_in_view(visitors):
    runs = [
        *widgets_in("ro/cruce/00-quick-start", parts=[3, 8], most=8),
        *widgets_in("ro/cruce/04-bidding", parts=[3, 13], most=8),
    ]
    assert misses(visitors, "ro/cruce/04-bidding", runs) == []


def test_a_play_page_does_not_scroll_even_with_the_learners_bar(visitors):
    runs = [deal(rules, "ro", True, most=8) for rules in (cruce.Rules(), septica.Rules(players=10))]
    assert misses(visitors, "ro/play/cruce", runs, is_shared=True) == []


@pytest.mark.full
@pytest.mark.parametrize("lang", ["en", "ro"])
@pytest.mark.parametrize("guided", [False, True])
def test_no_table_makes_its_play_page_scroll(visitors, lang, guided):
    runs = [deal(rules, lang, guided) for rules in TABLES]
    assert misses(visitors, f"{lang}/play/cruce", runs, is_shared=guided) == []


@pytest.mark.full
@pytest.mark.parametrize("lang", ["en", "ro"])
def test_every_part_of_every_lesson_is_all_in_view(visitors, lang):
    runs = [run for lesson in LESSONS for run in widgets_in(f"{lang}/{lesson}")]
    assert misses(visitors, f"{lang}/cruce/04-bidding", runs) == []


@pytest.mark.full
@pytest.mark.parametrize("screen", [PHONE, LAPTOP])
def test_the_quick_starts_tables_are_in_view_as_their_parts_open(visitors, screen):
    page = visitors(**screen).open("ro/cruce/00-quick-start", "#part-8", whole=False)
    for needed in (".cl-hand", ".cl-moves", ".cl-status"):
        expect(page.locator(f"[data-part='8'] {needed}")).to_be_in_viewport(ratio=0.99)
    page.evaluate("location.hash = 'part-3'")
    for needed in (".prose p", ".cl-prompt", ".cl-hand", "[data-hint]"):
        expect(page.locator(f"[data-part='3'] {needed}").first).to_be_in_viewport(ratio=0.99)


@pytest.mark.full
def test_the_page_waits_for_a_finger_that_may_press_again(phone):
    page = phone.open("en/cruce/04-bidding")
    steps = Widget.on(page, ".cl-steps", "touch")
    onward = steps("[data-step=next]")
    onward.evaluate("button => button.scrollIntoView({ block: 'end' })")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    before = onward.bounding_box()["y"]
    steps.press(onward)
    assert onward.bounding_box()["y"] == pytest.approx(before, abs=1)
    page.clock.run_for(1000)
    expect(steps(".cl-status")).to_be_in_viewport(ratio=1)
    expect(steps(".cl-felt")).to_be_in_viewport(ratio=1)
