"""A pupil works through the course that `cardlib new` makes."""

import pytest
from playwright.sync_api import expect

from cardlib.site.cli import main
from tests.browser.walking import Widget, scrolls_sideways, wait_until_ready
from tests.support.servers import serving, write_lesson


@pytest.mark.full
@pytest.mark.parametrize("beside", [(), ("--with-ours",)])
def test_a_teachers_question_counts_on_the_home_page(visitors, tmp_path, beside):
    main(["new", str(tmp_path), *beside])
    write_lesson(tmp_path, name="02-next", prose=["# What comes next"])
    with serving(str(tmp_path)) as server:
        page = visitors(server.url, viewport={"width": 360, "height": 640}).open("index")
        own = page.locator("[data-course=own]")
        own.get_by_role("link", name="Start").click()
        page.wait_for_url("**/01-first-lesson.ipynb*")
        wait_until_ready(page)
        Widget.on(page, ".cl-exercise").type_answer("44")
        assert not scrolls_sideways(page)
        page.goto(server.url)
        expect(own.locator("li").first).to_contain_text("1 of 7")
        expect(own.locator("a.start")).to_contain_text("Your first trick")
        page.goto("about:blank")
