"""One touch from the home page to a table, and what is there before Python is."""

import json
import re
import time

import pytest
from playwright.sync_api import expect

from cardlib.site.cli import main
from cardlib.storage.formats import LEARNER, PLACE
from cardlib.storage.record import Bookmark, Learner
from cardlib.teaching.course.manifest import TABLES
from tests.browser.test_lab import run_in_lab
from tests.browser.walking import Widget, wait_until_ready
from tests.support.servers import serving, wait_for

PHONE, LAPTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 720}
RETURNING = {
    "cardlib / first place": PLACE.dumps(Bookmark("gin/01-melds", 9, True)),
    "cardlib / first mistake:gin#1": "{}",
}
SHARING = {
    f"cardlib / - learner:{slot}": LEARNER.dumps(Learner(str(n) * 12, name, n))
    for n, (slot, name) in enumerate([("first", "Ana"), ("ab", "Dan")])
}


def asleep(visitor, name):
    """A served page whose Python never starts."""
    page = visitor.context.new_page()
    page.route("**/site.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    # A busy server sends its first visitor the words alone.
    wait_for(lambda: page.goto(visitor.address(name)) and page.locator(".output").count())
    return page


def keep(page, stored):
    page.evaluate("stored => void Object.assign(localStorage, stored)", stored)
    page.reload()


def games_are_in_view(page):
    for size in (LAPTOP, PHONE):
        page.set_viewport_size(size)
        links = page.locator(".learn, [data-play]").all()
        assert len(links) == 9
        for link in links:
            expect(link).to_be_in_viewport(ratio=1, timeout=3000)


def test_the_first_screen_has_the_games_and_each_learners_next_step_before_python(visitor):
    page = asleep(visitor, "ro/index")
    games_are_in_view(page)
    keep(page, RETURNING | SHARING)
    resume = page.locator("[data-note=resume]")
    expect(resume).to_have_text("Urmează: Tragi una, decartezi una")
    expect(resume).to_have_attribute("href", "gin/02-a-turn.ipynb")
    expect(page.locator("[data-note=due]")).to_be_visible()
    games_are_in_view(page)
    page.get_by_role("button", name="Dan").click()
    expect(resume).to_be_hidden()

    lesson = asleep(visitor, "ro/cruce/02-tricks")
    page.get_by_label("Cărțile pentru Cruce").first.select_option("french234")
    jack = lesson.locator("[data-card=JD] use").first
    expect(jack).to_have_attribute("href", "#fr-2D")
    expect(lesson.locator("#fr-2D")).to_have_count(1)
    expect(lesson.locator(".to-projector")).to_be_visible()
    lesson.set_viewport_size(PHONE)
    expect(lesson.locator(".to-projector")).to_be_hidden()


def test_a_flood_of_stored_values_draws_the_notes_once(visitor):
    page = asleep(visitor, "en/index")
    page.evaluate(
        """async (place) => {
            const { announce, store } = await import("/assets/store.js");
            const { texts } = store();
            window.searches = 0;
            store().texts = (...given) => (window.searches++, texts(...given));
            const marks = Array.from({ length: 300 }, (_, n) => [`done:a#${n}`, "{}"]);
            for (const [key, text] of [...marks, ["place", place]]) {
                store().write({ slot: "first", key, text });
                announce([key]);
            }
        }""",
        RETURNING["cardlib / first place"],
    )
    expect(page.locator("[data-note=resume]")).to_have_attribute("href", "gin/02-a-turn.ipynb")
    assert page.evaluate("searches") == 1


@pytest.mark.full
@pytest.mark.parametrize("kind", ["visitors", "without_a_server"])
def test_one_touch_reaches_each_table(request, kind):
    page = request.getfixturevalue(kind)(viewport=PHONE).open("index", whole=False)
    games_are_in_view(page)
    for name in TABLES.pages:
        page.locator(f"[data-play={name}]").click()
        page.wait_for_url(f"**/play/{name}.*")
        wait_until_ready(page)
        for size in (LAPTOP, PHONE):
            page.set_viewport_size(size)
            expect(page.locator("[data-table] .cl-felt")).to_be_in_viewport(ratio=0.99)
        page.go_back()


@pytest.mark.full
def test_waking_shuts_no_list_and_a_table_in_another_tab_follows_the_pack(visitor):
    home = visitor.context.new_page()
    home.goto(visitor.address("index"), wait_until="commit")
    home.get_by_text("For teachers").first.click()
    wait_until_ready(home)
    expect(home.get_by_role("link", name="Worksheets")).to_be_visible()
    page = visitor.open("en/play/cruce", whole=False)
    home.locator(".pack-menu select").select_option("french")
    card = Widget.on(page, ".cl-play")(".cl-hand [data-card]").first
    expect(card).to_have_accessible_name(re.compile("hearts|diamonds|clubs|spades"))


@pytest.mark.full
def test_a_teachers_course_leaves_the_games_on_the_first_screen(visitors, tmp_path):
    main(["new", str(tmp_path), "--with-ours"])
    with serving(str(tmp_path)) as server:
        page = asleep(visitors(server.url), "index")
        games_are_in_view(page)
        expect(page.locator("[data-course=own] .start")).to_be_in_viewport(ratio=1)
        keep(page, RETURNING)
        expect(page.locator("[data-note=resume]")).to_be_visible()
        games_are_in_view(page)
        page.goto("about:blank")


@pytest.mark.full
def test_play_opens_its_notebook_in_jupyterlab(visitors, tmp_path, monkeypatch):
    with run_in_lab(visitors, tmp_path, monkeypatch, "index", "Dark") as page:
        expect(page.locator(".cl-progress [name=save]")).to_be_attached()
        page.locator("[data-play=gin]").click()
        expect(page.locator(".lm-TabBar-tab.jp-mod-current")).to_contain_text("gin.ipynb")


def test_a_phones_masthead_has_room_for_the_learners_and_the_way_to_a_room(visitor):
    page = asleep(visitor, "ro/play/cruce")
    page.set_viewport_size(PHONE)
    place = {"format": "cardlib-room-secret", "version": 1, "entered": True}
    place |= {"secret": "0" * 32, "at": int(time.time() * 1000)}
    keep(page, SHARING | {"cardlib / first secret:AAAAAAAA": json.dumps(place)})
    expect(page.locator(".masthead .cl-learners")).to_be_visible()
    expect(link := page.locator(".to-room[data-is-in]")).to_be_visible()
    assert link.evaluate("link => link.scrollWidth <= link.clientWidth")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
