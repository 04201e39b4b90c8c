"""A teacher takes a class through a lesson with a presenter's remote."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.walking import Widget, barriers, wait_until_ready
from tests.support.servers import serving, write_lesson

HERE = ".part:not([hidden])"
STORED = "() => ({ ...localStorage })"
FITS = """() => { const page = document.querySelector('main');
    return page.scrollHeight <= page.clientHeight + 1 && page.scrollWidth <= page.clientWidth + 1
}"""
OWN = """from cardlib.ui import Lesson
lesson = Lesson("cruce/mine")
display(lesson.ask("aces", "What are four aces worth?", answer=44, why="Each is 11."))
lesson.ask("pair", "Touch the pair.", show="KH QH 9S", answer="KH QH", why="Both are hearts.")"""


def on_part(page, number):
    expect(page.locator(HERE)).to_have_attribute("data-part", str(number))


@pytest.mark.full
def test_a_lesson_with_a_remote_leaves_the_learners_progress_alone(visitors):
    visitor = visitors(viewport={"width": 1280, "height": 720})
    page = visitor.open("en/cruce/02-tricks", whole=False)
    Widget.on(page, "[data-exercise=first-trick]").press('[data-card="10D"]')
    before = page.evaluate(STORED)
    assert any("first-trick" in key for key in before)

    page.get_by_role("button", name="Projector").click()
    page.wait_for_url(re.compile(r"\?projector=1"))
    expect(page.locator(f"{HERE} [data-held]")).to_be_visible()
    said = page.locator(f"{HERE} .cl-status")
    Widget.on(page, "[data-exercise=first-trick]").press('[data-card="KD"]')
    expect(said).to_be_empty()

    page.keyboard.press("b")
    expect(page.locator("[data-blank]")).to_be_visible()
    page.keyboard.press("PageDown")
    expect(page.locator("[data-blank]")).to_have_count(0)
    expect(said).to_be_empty()

    page.keyboard.press("ArrowRight")
    expect(said.locator(".cl-wrong")).to_be_visible()
    expect(said.locator(".cl-right")).to_contain_text("The answer is")
    assert barriers(page) == []
    page.keyboard.press("PageDown")
    on_part(page, 2)
    page.keyboard.press("PageDown")
    expect(said.locator(".cl-right")).to_be_visible()
    page.reload()
    on_part(page, 2)
    expect(said.locator(".cl-right")).to_be_visible()
    for width, height in [(1024, 768), (1920, 1080), (1280, 720)]:
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function(FITS)
    page.set_viewport_size({"width": 360, "height": 640})
    assert page.locator(".projector-bar").bounding_box()["height"] < 60
    page.keyboard.press("PageUp")
    expect(said).to_be_empty()
    assert page.evaluate(STORED) == before

    page.keyboard.press("Escape")
    page.wait_for_url(re.compile(r"tricks\.ipynb#part-2$"))
    wait_until_ready(page)
    expect(page.locator(".masthead")).to_be_visible()
    expect(page.locator("[data-exercise=follow]")).to_have_attribute("data-task", "open")


def test_presses_before_the_page_is_alive_skip_no_question(visitor):
    page, asked = visitor.context.new_page(), []
    page.route("**/*", lambda r: asked.append(r) if r.request.method == "POST" else r.continue_())
    page.goto(f"{visitor.address('en/cruce/02-tricks')}?projector=1#part-2")
    expect(page.locator(f"{HERE} [data-drawn] [data-card]").first).to_be_visible()
    for _ in range(3):
        page.keyboard.press("PageDown")
    expect(page.locator(".waking")).to_be_visible()
    on_part(page, 2)
    assert page.evaluate(FITS)
    asked[0].continue_()
    page.unroute("**/*")
    expect(page.locator(f"{HERE} .cl-status .cl-right")).to_be_visible()
    on_part(page, 2)
    page.wait_for_function(FITS)


@pytest.mark.full
def test_a_programs_result_and_a_match_wait_for_the_remote(visitor):
    page = visitor.open("en/tools/write-a-bot", "?projector=1#part-3")
    told = page.get_by_text("It throws its joker away"), page.locator(f"{HERE} .printed")
    for check in ("to_be_hidden", "to_be_visible"):
        for each in told:
            getattr(expect(each), check)()
        page.keyboard.press("PageDown")
    on_part(page, 4)
    page.keyboard.press("PageDown")
    expect(page.locator(f"{HERE} [data-result]")).to_be_visible()
    page.keyboard.press("PageDown")
    on_part(page, 5)


@pytest.mark.full
def test_own_questions_in_a_lesson_of_one_part(visitors, tmp_path):
    write_lesson(tmp_path, OWN)
    with serving(str(tmp_path)) as server:
        visitor = visitors(server.url)
        page = visitor.open(next(tmp_path.glob("*.ipynb")).stem, whole=False)
        page.get_by_label("Your answer").fill("44")
        page.keyboard.press("Enter")
        expect(page.locator("[data-exercise=aces]")).to_have_attribute("data-task", "done")

        page.get_by_role("button", name="Projector").click()
        expect(page.locator("[data-exercise=aces][data-held]")).to_be_visible()
        expect(page.get_by_text("Touch the pair.")).to_be_hidden()
        page.get_by_label("Your answer").press_sequentially("40.5")
        page.keyboard.press("PageDown")
        expect(page.locator(".cl-status").first).to_contain_text("more than 40.5")
        page.keyboard.press("PageDown")
        page.reload()
        expect(page.locator("[data-exercise=pair][data-held]")).to_be_visible()
        page.keyboard.press("PageDown")
        expect(page.get_by_text("Both are hearts.")).to_be_visible()
        page.goto("about:blank")
