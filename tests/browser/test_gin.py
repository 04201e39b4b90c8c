from tests.browser.walking import Widget


def order(table):
    return [card.get_attribute("data-card") for card in table(".cl-hand .cl-card").all()]


def test_a_hand_is_sorted_dragged_and_moved_by_keyboard(visitor):
    page = visitor.open("en/gin/06-play")
    table = Widget.on(page, ".cl-play")
    table.press("[data-sort=suit]")
    first, *rest = order(table)
    card = table(f".cl-hand [data-card='{first}']")
    card.scroll_into_view_if_needed()
    start, end = card.bounding_box(), table(".cl-hand .cl-card").last.bounding_box()
    page.mouse.move(start["x"] + 20, start["y"] + 60)
    page.mouse.down()
    page.mouse.move(end["x"] + 50, start["y"] + 60, steps=5)
    table.after(page.mouse.up)
    assert order(table) == [*rest, first]
    assert not table.has(".cl-picked")
    table.after(lambda: card.press("Shift+ArrowLeft"))
    assert order(table) == [*rest[:-1], first, rest[-1]]
    assert page.evaluate("document.activeElement.dataset.card") == first
