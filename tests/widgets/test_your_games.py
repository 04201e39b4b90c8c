"""Every deal that a learner finishes is kept, graded while they are still, and added up."""

from pathlib import Path

import pytest

from cardlib import cruce, gin
from cardlib.storage import links
from cardlib.storage.formats import MISTAKE
from cardlib.storage.played import FIGURES, Grades
from cardlib.storage.progress import load_into, progress_file
from cardlib.storage.shelf import KEPT_WHOLE, Shelf
from cardlib.teaching.coach import record
from cardlib.teaching.coach.review import grade
from cardlib.teaching.coach.skill import loss, rate
from cardlib.teaching.course.manifest import notebooks_folder
from cardlib.ui import Lesson
from tests.support.helpers import Screen, decisions, store_of, table
from tests.support.played import fill, played

SAMPLE = Path(__file__).parents[1] / "samples/progress-1-games.json"


def page(stored, lang="en"):
    return Screen(Lesson("tools/your-games", lang).your_games(), stored)


def deals_in(stored, game="gin"):
    return Shelf(store_of(stored), game).every_deal


def usual(view):
    return gin.bot()(view)


def worst(view):
    return gin.advise(view)[-1].move


def move(screen, text):
    """By the action behind a card, since Gin's discards take two touches."""
    screen.widget._run(screen.widget._move, text)
    assert not screen.widget.frame["failure"]


def play(screen, choose=usual, turns=1000):
    for _ in range(turns):
        screen.let_bots_move()
        if (state := screen.widget.table.state).is_over:
            break
        move(screen, choose(state.view(0)))
    screen.let_bots_move()
    return screen.widget.table.state


def blundering(screen):
    """Two turns of the worst moves, and then sensible ones."""
    play(screen, worst, 4)
    return play(screen)


def lost_in(state):
    return pytest.approx(sum(loss(grade(*each)) for each in decisions(state, 0)), abs=0.001)


def test_a_deal_is_kept_at_once_and_graded_later_with_no_new_frame():
    screen = table("gin", seed=3)
    end, frame = blundering(screen), screen.widget.frame
    (deal,) = deals_in(screen.stored)
    assert (deal.result, deal.against, deal.grades) == (
        end.scores[0] - end.scores[1],
        "steady",
        None,
    )
    assert [m["after"] for m in screen.sent if m["type"] == "idle"][-1] > 0
    screen.rest()
    (deal,) = deals_in(screen.stored)
    assert screen.widget.frame is frame
    assert (deal.grades.decisions, deal.grades.lost) == (len(decisions(end, 0)), lost_in(end))
    assert deal.grades.lost > 3
    assert store_of(screen.stored).names(MISTAKE)
    assert not any(key.startswith("ungraded:") for key in screen.stored)
    assert not any(key.startswith(("deal:", "*")) for key in screen.widget.reads)


def test_steady_play_has_the_steady_bots_result():
    screen = table("gin", seed=3)
    play(screen)
    screen.rest()
    (deal,) = deals_in(screen.stored)
    assert deal.grades.bots[1] == deal.result


def test_practice_catches_up_on_a_deal_that_was_left_ungraded():
    screen = table("gin", seed=3)
    blundering(screen)
    practice = Screen(Lesson("tools/practice").practice(), screen.stored)
    assert not practice.find(data_more=...)
    practice.rest()
    practice.press(data_more=...)
    assert practice.find(data_asks="mistake")


def test_hinted_and_guided_moves_are_left_out_even_over_a_reload():
    screen = table("gin", seed=3)
    screen.let_bots_move()
    screen.press(data_hint=...)
    play(screen, turns=1)
    screen = table("gin", seed=3, stored=screen.stored)
    screen.press("true", name="guide")
    play(screen, turns=1)
    screen.press("false", name="guide")  # too late for the move that it is showing
    end = play(screen)
    screen.rest()
    (deal,) = deals_in(screen.stored)
    assert (deal.helped, deal.grades.bots) == (True, ())
    assert deal.grades[:2] == (len(decisions(end, 0)) - 3, 3)
    assert "Decisions left out: 3." in page(screen.stored).text


def test_a_take_back_keeps_one_deal_with_its_first_moves_and_its_last_result():
    screen = table("gin", seed=3)
    first = blundering(screen)
    screen.rest()
    while screen.find(data_undo=..., on=...):
        screen.press(data_undo=...)
    second = play(screen)
    screen.rest()
    (deal,) = deals_in(screen.stored)
    assert first.scores != second.scores
    assert (deal.result, deal.grades.lost) == (second.scores[0] - second.scores[1], lost_in(first))
    assert deal.helped


def test_a_move_that_the_tutor_stopped_counts_as_first_made():
    screen = table("gin", seed=3)
    screen.press("true", name="tutor")
    while (state := play(screen, turns=0)).phase != "discard":
        move(screen, usual(state.view(0)))
    move(screen, worst(state.view(0)))
    screen.press(data_rethink=...)
    screen.press("false", name="tutor")
    move(screen, gin.advise(state.view(0))[0].move)
    end = play(screen)
    screen.rest()
    assert deals_in(screen.stored)[0].grades.lost - gin.advise(state.view(0))[-1].cost == lost_in(
        end
    )


def test_what_someone_else_played_is_not_the_learners():
    theirs = table("gin", seed=3)
    so_far = play(theirs, worst, 4)
    mine = table("gin", address=theirs.link())
    play(mine)
    mine.rest()
    assert deals_in(mine.stored)[0].grades.left_out == len(decisions(so_far, 0))
    assert not deals_in(table("gin", address=mine.link()).stored)
    watched = table("gin", humans=())
    while not watched.widget.table.state.is_over:
        watched.widget._run(watched.widget.table.bot_moves)
    assert not deals_in(watched.stored)


def test_a_second_tab_keeps_nothing_twice_and_stops_grading_what_is_graded():
    screen = table("gin", seed=3)
    play(screen, turns=2)
    other = table("gin", seed=3, stored=screen.stored)
    blundering(screen)
    other.tell({"type": "stored", "stored": dict(screen.stored)})
    listing = page(screen.stored)
    listing.tell({"type": "idle"})
    screen.rest()
    listing.tell({"type": "stored", "stored": dict(screen.stored)})
    assert listing.widget.idle_after() is None
    assert [deal.helped for deal in deals_in(screen.stored)] == [False]


def test_the_latest_deals_stay_whole_and_all_keep_their_figures_through_files():
    here, there = fill(store_of({}), "baccarat", 260), fill(store_of({}), "baccarat", 30, seed=1)
    shelf, (old_file, _) = Shelf(here, "baccarat"), progress_file(here)
    assert [shelf.has_whole(deal) for deal in shelf.every_deal] == [False] * 60 + [
        True
    ] * KEPT_WHOLE
    assert len(shelf.latest) == 210
    for file in (progress_file(there)[0], old_file, progress_file(there)[0]):
        assert load_into(here, file) == 0
    assert len(shelf.every_deal) == 290
    screen = page(here.texts)
    assert "no skill figure" in screen.text
    assert not screen.find(data_skill=...)
    screen.press(data_match=...)
    screen.press(data_deal=...)
    assert len(screen.cards) >= 4


@pytest.mark.parametrize("lang", ["en", "ro"])
def test_the_page_adds_up_and_opens_a_deal_again_after_a_reload(lang, monkeypatch):
    monkeypatch.chdir(notebooks_folder() / lang / "tools")
    stored = fill(store_of({}), "cruce", 24).texts
    screen, deals = page(stored, lang), deals_in(stored, "cruce")
    lost = sum(deal.grades.lost for deal in deals) / (5 * 24)
    assert screen.find(data_skill=f"{lost:.3f}")
    assert screen.find(type="range")
    assert screen.find(href="../cruce/04-bidding.ipynb#part-15")
    assert len(screen.find(data_match=...)) == len({deal.match for deal in deals})
    screen.press(data_match=...)
    screen.press(data_deal=...)
    again = Screen(Lesson("tools/your-games", lang).your_games(), stored, screen.places)
    assert again.find(data_opened=...) == screen.find(data_opened=...)
    assert again.cards == screen.cards
    assert again.find(data_reviewing=...)


def test_results_count_each_match_once_against_its_weakest_level():
    (deal, _), *_ = played("cruce", 1)
    rows = [("a", 1, "expert", 2, "-"), ("a", 2, "beginner", 4, "w"), ("b", 1, "expert", -3, "l")]
    deals = tuple(
        deal._replace(match=m, number=n, against=a, result=r, end=e) for m, n, a, r, e in rows
    )
    assert record.results(deals) == {"beginner": (1, 1, 1, 1, 4), "expert": (0, 1, 1, 2, -0.5)}


def test_a_change_is_claimed_only_with_enough_deals_and_beyond_chance():
    def graded(*losses):
        return [Grades(4, 0, lost) for lost in losses]

    assert rate([(1, 1), (3, 1)]) == (2, 2)
    assert record.change(graded(*[4] * 9, *[0] * 9)) is None
    assert record.change(graded(*[4, 3] * 5, *[0, 1] * 5)).is_clear
    assert not record.change(graded(*[4, 0] * 5, *[3, 0] * 5)).is_clear


def test_damage_is_named_and_left_and_new_deals_wait():
    stored = {"figures:gin": FIGURES.dumps(()).replace('"version":1', '"version":9')}
    screen = table("gin", seed=3, stored=dict(stored))
    play(screen)
    screen.rest()
    assert screen.stored["figures:gin"] == stored["figures:gin"]
    assert "cannot be read" in page(screen.stored).text
    del screen.stored["figures:gin"]
    page(screen.stored).rest()
    assert deals_in(screen.stored)[0].grades


@pytest.mark.parametrize("save", ["[]", '{"game":"gin","rules":3}', '{"game":"chess"}', "{"])
def test_a_spoilt_deal_says_so_and_holds_nothing_up(save):
    store, ((deal, whole),) = store_of({}), played("gin", 1)
    Shelf(store, "gin").add(deal, whole._replace(save=links.packed(save, "")))
    screen = page(dict(store.texts))
    screen.rest()
    screen.press(data_match=...)
    screen.press(data_deal=...)
    assert "This deal cannot be opened." in screen.text
    assert screen.stored == store.texts


def test_the_first_version_opens():
    load_into(store := store_of({}), SAMPLE.read_text("utf-8"))
    assert {key.partition(":")[0] for key in store.texts} == {"figures", "deal", "ungraded", "help"}
    screen = page(store.texts)
    screen.rest()
    screen.press(data_match=...)
    for deal in deals_in(store.texts):
        assert deal.grades.decisions
        screen.press(data_deal=deal.name)
        screen.press(data_close=...)


def test_a_table_links_to_the_page(monkeypatch):
    monkeypatch.chdir(notebooks_folder() / "en/play")
    assert table(cruce).find(href="../tools/your-games.ipynb#part-1")
