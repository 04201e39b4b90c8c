"""A path of its own, a full house, JupyterHub, the Pages workflow, and servers behind nginx."""

import os
import re
import subprocess
from urllib.parse import parse_qs, urljoin

import pytest
from playwright.sync_api import expect

from tests.browser.test_progress import LOST_CONNECTION, position, under_way
from tests.browser.walking import Widget, barriers, solve, wait_until_ready
from tests.site.test_hosting import with_limits
from tests.site.test_routes import WORKFLOW, with_our_commands
from tests.support.built import hosting
from tests.support.hub import PASSWORD, jupyterhub
from tests.support.nginx import behind_nginx
from tests.support.servers import serving, wait_for, write_lesson


def open_the_lesson(home):
    wait_until_ready(home)
    home.locator("[data-shelf=lessons] > summary").click()
    home.get_by_role("link", name="Counting to nine").click()


@pytest.mark.full
def test_the_site_works_under_a_base_url_links_and_all(visitors):
    with serving("--base-url", "/cards/") as server:
        assert server.url.endswith("/cards/")
        visitor, asked = visitors(server.url), []
        visitor.context.on("request", lambda request: asked.append(request.url))
        page = visitor.context.new_page()
        page.goto(server.url.removesuffix("/"))
        open_the_lesson(page)
        wait_until_ready(page)
        page.get_by_role("link", name="Română").first.click()
        expect(page).to_have_url(f"{server.url}voila/render/ro/baccarat/01-points.ipynb")
        wait_until_ready(page)
        solve(Widget.on(page, ".cl-exercise"))
        page.locator("a.brand").click()
        expect(page).to_have_url(f"{server.url}voila/render/ro/index.ipynb")
        wait_until_ready(page)
        assert [u for u in asked[1:] if u.startswith("http") and "/cards/" not in u] == []
        page.goto("about:blank")


@pytest.mark.full
def test_a_romanian_browser_gets_the_romanian_home_until_english_is_chosen(visitors):
    visitor = visitors(locale="ro-RO")
    page = visitor.context.new_page()
    html = page.locator("html")
    page.goto(visitor.url)
    wait_until_ready(page)
    expect(html).to_have_attribute("lang", "ro")
    page.get_by_role("link", name="English").first.click()
    expect(html).to_have_attribute("lang", "en")
    wait_until_ready(page)
    page.goto(visitor.url)
    wait_until_ready(page)
    expect(html).to_have_attribute("lang", "en")


@pytest.mark.full
def test_a_link_on_binder_launches_the_same_position_and_holds_no_token(visitors):
    launch = {
        "BINDER_LAUNCH_HOST": "https://example.org/",
        "BINDER_PERSISTENT_REQUEST": "v2/gh/a/b/c",
    }
    with serving("--base-url", "/user/a-b-1/cardlib/", env=os.environ | launch) as server:
        visitor = visitors(server.url)
        page, table = under_way(visitor)
        page.goto(f"{page.url}&token=SECRET")
        wait_until_ready(page)
        table("[data-share] summary").click()
        table.press("[name=share]")
        link, shared = table("[name=link]").input_value(), position(table)
        launcher, _, query = link.partition("?")
        assert (launcher, "SECRET" in link, "#" in link) == (
            "https://example.org/v2/gh/a/b/c",
            False,
            False,
        )
        page.evaluate("localStorage.clear()")
        page.goto("about:blank")
        page.goto(urljoin(server.url, f"../{parse_qs(query)['urlpath'][0]}"))  # as Binder does
        wait_until_ready(page)
        assert position(table) == shared
        page.goto("about:blank")


@pytest.mark.full
def test_a_page_that_gave_way_waits_for_a_click_and_then_goes_on(visitors):
    with serving("--max-visitors", "1", command=with_limits(IDLE_LIMIT_WHEN_FULL=3)) as server:
        idle, late = visitors(server.url), visitors(server.url)
        page, table = under_way(idle)
        before, other = position(table), late.open("en/gin/summary")
        expect(page.get_by_role("alertdialog")).to_be_visible()
        page.wait_for_timeout(8000)
        expect(other.get_by_role("alertdialog")).to_be_hidden()
        other.goto("about:blank")
        with page.expect_navigation():
            page.get_by_role("button", name="Go on").click()
        wait_until_ready(page)
        assert position(table) == before
        page.goto("about:blank")
        idle.excuse(*LOST_CONNECTION)
        late.excuse("503")


@pytest.mark.full
def test_a_full_house_lets_a_visitor_in_by_itself(visitors):
    with serving("--max-visitors", "1") as server:
        seated, late = visitors(server.url).open("en/gin/06-play"), visitors(server.url)
        page = late.context.new_page()
        page.goto(seated.url)
        expect(page.get_by_text("Every seat is taken")).to_be_visible()
        expect(page.locator("h1")).to_have_text(seated.locator("h1").text_content())
        expect(page.locator(".cl-play")).to_be_visible()
        assert barriers(page) == []
        Widget.on(seated, ".cl-play").press(".cl-controls [data-move=stock]")
        seated.goto("about:blank")
        wait_until_ready(page)
        expect(page.get_by_text("Every seat is taken")).to_be_hidden()
        Widget.on(page, ".cl-play").press(".cl-controls [data-move=stock]")
        page.goto("about:blank")
        late.excuse("503")


@pytest.mark.full
def test_a_pupil_logs_in_to_jupyterhub_and_lands_on_the_course(visitors, tmp_path):
    with jupyterhub(tmp_path) as hub:
        visitor = visitors(hub.url)
        page = visitor.context.new_page()
        page.goto(hub.url)
        page.get_by_label("Username").fill("ștefan@example.org")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click(no_wait_after=True)
        page.wait_for_url("**/cardlib/voila/render/**", timeout=180_000)
        open_the_lesson(page)
        visitor.url = site = f"{hub.url}user/%C8%99tefan@example.org/cardlib/"
        expect(page).to_have_url(f"{site}voila/render/en/baccarat/01-points.ipynb")
        wait_until_ready(page)
        solve(Widget.on(page, ".cl-exercise"))
        # The home page's goodbye came through the hub, so only the lesson has a kernel.
        wait_for(
            lambda: (
                page.evaluate("fetch('../../../../healthz').then(r => r.json())")["visitors"] == 1
            )
        )
        own, table = under_way(visitor)
        table("[data-share] summary").click()
        table.press("[name=share]")
        link, shared = table("[name=link]").input_value(), position(table)
        assert link.startswith(f"{hub.url}hub/user-redirect/cardlib/voila/render/")
        own.evaluate("localStorage.clear()")
        own.goto("about:blank")
        own.goto(link)
        wait_until_ready(own)
        assert position(table) == shared
        own.goto("about:blank")
        assert "/hub/login" in visitors(hub.url).context.request.get(page.url).url
        page.goto("about:blank")


@pytest.mark.full
def test_the_pages_workflow_uploads_what_its_command_builds(visitors, tmp_path):
    workflow, address = WORKFLOW.read_text("utf-8"), "https://example.org/cards"
    (course := tmp_path / "course").mkdir()
    write_lesson(course, "print(1)", name="index")
    command = re.search(r"run: (cardlib build [^#\n]*)", workflow)[1] + " --from course"
    subprocess.run(
        command, shell=True, check=True, cwd=tmp_path, env=with_our_commands(ADDRESS=address)
    )
    uploaded = tmp_path / re.search(r"path: (\S+)", workflow)[1]
    assert f'content="{address}/' in (uploaded / "index.html").read_text("utf-8")
    with hosting(uploaded) as host:
        page = visitors(host.url).context.new_page()
        page.goto(host.url)
        expect(page.locator(".printed")).to_have_text("1")


@pytest.mark.full
def test_a_learner_resumes_on_the_other_server(visitors, tmp_path):
    with serving() as one, serving() as two, behind_nginx((one, two), tmp_path) as url:
        visitor = visitors(url)
        page, table = under_way(visitor)
        before = position(table)
        tabs = [visitor.open("en/gin/summary") for _ in range(3)]
        other, mine = sorted((one, two), key=lambda server: server.health()["visitors"])
        assert (other.health()["visitors"], mine.health()["visitors"]) == (0, 4)
        for tab in tabs:
            tab.close()
        mine.stop()
        with page.expect_navigation():
            page.get_by_role("button", name="Go on").click()
        wait_until_ready(page)
        assert position(table) == before
        assert other.health()["visitors"] == 1
        table.press(".cl-hand .cl-card")
        page.goto("about:blank")
        visitor.excuse(*LOST_CONNECTION)


@pytest.mark.full
def test_browsers_at_one_address_are_spread_and_a_full_server_hands_on(visitors, tmp_path):
    one_seat = ("--max-visitors", "1")
    with (
        serving(*one_seat) as one,
        serving(*one_seat) as two,
        behind_nginx((one, two), tmp_path) as url,
    ):
        visitor = visitors(url)
        first, _ = under_way(visitor)
        reached = set()
        for _ in range(30):
            visitor.context.clear_cookies()
            reached.add(visitor.context.request.get(f"{url}healthz").json()["visitors"])
        assert reached == {0, 1}
        while visitor.context.request.get(f"{url}healthz").json()["has_room"]:
            visitor.context.clear_cookies()
        second = visitor.open("en/baccarat/01-points")
        solve(Widget.on(second, ".cl-exercise"))
        for page in (first, second):
            page.goto("about:blank")


@pytest.mark.full
def test_a_waiting_visitor_takes_a_seat_that_is_freed_on_another_server(visitors, tmp_path):
    one_seat = ("--max-visitors", "1")
    with (
        serving(*one_seat) as one,
        serving(*one_seat) as two,
        behind_nginx((one, two), tmp_path) as url,
    ):
        visitor = visitors(url)
        # The first fills this browser's own server, and the second is handed on.
        own, other = (visitor.open("en/gin/summary") for _ in range(2))
        page = visitor.context.new_page()
        page.goto(own.url)
        expect(page.get_by_text("Every seat is taken")).to_be_visible()
        other.goto("about:blank")
        wait_until_ready(page)
        for tab in (own, page):
            tab.goto("about:blank")
        visitor.excuse("503")
