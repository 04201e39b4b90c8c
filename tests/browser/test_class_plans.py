"""The class plans' page: its chart by touch and by key, a reload, and paper."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.walking import Widget, barriers, wait_until_ready


@pytest.mark.full
def test_the_dot_plot_is_drawn_read_and_kept(visitor):
    page = visitor.open("en/tools/class-plans")
    plot = Widget.on(page, ".cl-samples")
    plot.after(lambda: plot("textarea").fill("2 5 5\nAna: 9"))
    plot.press("[data-plot]")
    area, reading = plot(".cl-graph-area").first, plot(".cl-reading").first
    area.locator("circle").nth(2).click()
    expect(reading).to_have_text("Samples in which Banker won 50%: 2 of 4.")
    page.keyboard.press("ArrowRight")
    expect(reading).to_have_text("Samples in which Banker won 90%: 1 of 4.")
    assert barriers(page, ".cl-explorer") == []
    page.reload()
    wait_until_ready(page)
    expect(plot("textarea")).to_have_value("2 5 5\nAna: 9")
    expect(plot(".cl-status")).to_contain_text("Banker won 21 of 40 coups")


@pytest.mark.full
@pytest.mark.parametrize("lang", ["en", "ro"])
def test_each_plan_prints_on_a_sheet_of_its_own(visitor, lang):
    page = visitor.open(f"{lang}/tools/class-plans")
    for paper in ("A4", "Letter"):  # the fourth has the dot plot
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 4
