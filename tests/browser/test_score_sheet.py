from playwright.sync_api import expect

from tests.browser.walking import scrolls_sideways, wait_until_ready

NAME = "<img src=x onerror=alert(1)>"


def test_a_sheet_is_kept_on_a_phone_through_mistakes_reloads_and_a_second_tab(phone):
    page = phone.open("en/tools/score-sheet")
    page.get_by_label("Pair 1, player 1").fill(NAME)
    page.get_by_role("button", name="Start the sheet").tap()
    ours, theirs = page.locator("[name=cards-0]"), page.locator("[name=cards-1]")
    ours.press_sequentially("70")
    theirs.press_sequentially("40")
    page.get_by_role("button", name="Add this deal").tap()
    expect(page.locator("p.cl-wrong")).to_contain_text("70 + 40 = 110")
    page.reload()
    wait_until_ready(page)
    expect(theirs).to_have_value("40")
    second_tab = phone.open("en/tools/score-sheet")
    theirs.fill("50")
    theirs.press("Enter")
    for tab in (page, second_tab):
        expect(tab.locator(".cl-scoreboard b")).to_have_text(["2", "1"])
    expect(ours).to_have_value("")
    expect(page.locator(".cl-scoreboard")).to_contain_text(NAME)
    assert page.locator(".cl img").count() == 0
    assert not scrolls_sideways(page)
    page.get_by_role("button", name="Undo").tap()
    expect(page.locator(".cl-scoreboard b")).to_have_text(["0", "0"])
