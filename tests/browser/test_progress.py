"""Progress with no account: reloads, tabs, languages, files, and a server that goes away."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.survey import LAPTOP, PHONE
from tests.browser.walking import Widget, barriers, my_turn, solve, wait_until_ready
from tests.support.servers import free_port, serving

NO_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("blocked", "SecurityError"); } })"""
LOST_CONNECTION = ("WebSocket", "ERR_CONNECTION", "ERR_INTERNET", "404", "Failed to fetch")


def position(table):
    return table(".cl-felt").inner_text(), table(".cl-hand").inner_html()


def cards_on(table):
    return [card.get_attribute("data-card") for card in table(".cl-felt [data-card]").all()]


def under_way(visitor, lesson="en/gin/06-play"):
    page = visitor.open(lesson)
    table = Widget.on(page, ".cl-play")
    table.press(".cl-controls [data-move=stock]")
    return page, table


@pytest.mark.full
def test_two_tabs_and_two_languages_share_progress_which_is_saved_reset_and_loaded(visitor):
    home = visitor.open("index")
    tabs = visitor.open("en/baccarat/01-points"), visitor.open("ro/gin/01-melds")
    for tab in tabs:
        solve(Widget.on(tab, ".cl-exercise"), slip_first=False)
    notes = [home.locator(f"[data-note='{name}']") for name in ("baccarat", "gin/01-melds")]
    for note in notes:
        expect(note).to_contain_text("1 of ")
    expect(home.locator("[data-note='gin:start']")).to_have_attribute("href", re.compile("melds"))
    assert barriers(home) == []
    tabs[1].get_by_role("link", name="English").click()
    expect(tabs[1].locator("html")).to_have_attribute("lang", "en")
    expect(tabs[1].locator(".cl-done")).to_have_text("✓ Done")

    progress = Widget.on(home, ".cl-progress")
    with home.expect_download() as download:
        progress.press("[name=save]")
    progress.press("[data-reset=ask]")
    progress.press("[data-reset=yes]")
    expect(notes[0]).to_be_empty()
    expect(tabs[0].locator(".cl-done")).to_have_count(0)
    progress("[name=load]").set_input_files(download.value.path())
    expect(notes[0]).to_contain_text("1 of ")


def test_a_game_survives_a_reload_a_closed_tab_and_the_other_language(visitor):
    page, table = under_way(visitor)
    cards = cards_on(table)
    page.reload()
    wait_until_ready(page)
    assert cards_on(table) == cards
    page.close()
    assert cards_on(Widget.on(visitor.open("ro/gin/06-play"), ".cl-play")) == cards


@pytest.mark.full
@pytest.mark.parametrize("goes", ["the kernel", "the server"])
def test_a_page_whose_kernel_has_gone_says_so_and_one_click_resumes(visitors, goes):
    port = ("--port", str(free_port()))
    with serving(*port) as server:
        visitor = visitors(server.url)
        page, table = under_way(visitor)
        before = position(table)
        server.kernels()[0].kill() if goes == "the kernel" else server.stop()
        expect(page.get_by_role("alertdialog")).to_contain_text("lost its connection")
        assert barriers(page) == []
        server.stop()
    page.get_by_role("button", name="Go on").click()
    with serving(*port):
        expect(page.get_by_role("alertdialog")).to_be_hidden()
        expect(table(".cl-hand .cl-card")).to_have_count(11)
        assert position(table) == before
        table.press(".cl-hand .cl-card")
        page.goto("about:blank")
    visitor.excuse(*LOST_CONNECTION)


@pytest.mark.full
def test_a_locked_phone_plays_on_when_it_wakes(phone):
    phone.context.add_init_script(
        "window.WebSocket = class extends WebSocket {"
        " constructor(...all) { super(...all); window.lastSocket = this; } }"
    )
    page, table = under_way(phone)
    before = position(table)
    phone.context.set_offline(True)
    page.evaluate("lastSocket.close(4000)")
    expect(page.get_by_role("alertdialog")).to_be_visible()
    phone.context.set_offline(False)
    expect(page.get_by_role("alertdialog")).to_be_hidden()
    assert position(table) == before
    table.press(".cl-hand .cl-card")
    assert table.has(".cl-picked")
    phone.excuse(*LOST_CONNECTION)


@pytest.mark.full
def test_lessons_work_with_storage_blocked(visitor):
    visitor.context.add_init_script(NO_STORAGE)
    expect(visitor.open("index").locator(".cl .cl-no-storage")).to_be_visible()
    solve(Widget.on(visitor.open("en/gin/01-melds"), ".cl-exercise"))
    my_turn(under_way(visitor)[1])


def test_a_play_page_keeps_its_shape_with_storage_blocked(visitor):
    visitor.context.add_init_script(NO_STORAGE)
    page = visitor.open("en/play/gin", whole=False)
    for screen in (LAPTOP, PHONE):
        page.set_viewport_size(screen["viewport"])
        for needed in (".cl-unkept", ".cl-felt", ".cl-status", ".cl-help [data-undo]"):
            expect(page.locator(needed)).to_be_in_viewport(ratio=0.95, timeout=5000)
        page.locator(".cl-moves [data-move=stock]").click(trial=True, timeout=5000)


@pytest.mark.full
def test_damaged_stored_values_are_explained_and_left_as_they_were(visitor):
    page, table = under_way(visitor)
    page.evaluate(
        """() => { for (const key of Object.keys(localStorage)) localStorage[key] = '{"for';
        for (const n of [1, 2, 3]) localStorage[`cardlib:done:x#${n}`] = 'x'.repeat(1_100_000); }"""
    )
    all_but_the_bookmark = "({...localStorage, 'cardlib / first place': null})"
    before = page.evaluate(all_but_the_bookmark)
    page.reload()
    wait_until_ready(page)
    table.press(".cl-controls [data-move=stock]")
    expect(table("p.cl-wrong:visible")).to_contain_text("It is damaged, or it was cut off")
    expect(visitor.open("index").locator(".cl-status")).to_contain_text("cannot be read")
    assert page.evaluate(all_but_the_bookmark) == before
