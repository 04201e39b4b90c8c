"""Each rule of the shedding game, from a chosen position."""

from dataclasses import replace

import pytest

from cardlib import septica
from cardlib.cards import DECK, JOKER, Cards
from cardlib.septica import Rules, parse_cards
from cardlib.septica.rules import PACK, is_plain
from cardlib.ui import Lesson
from tests.support.helpers import Screen, after, codes, refusal


def table(*hands, stock="5H", moves="", **options):
    state = septica.deal(Rules(**{"players": len(hands)} | options), 1, hands, stock)
    return after(state, moves) if moves else state


def playable(state):
    return {str(card) for move in state.legal_moves() for card in move.cards}


def sizes(state):
    return [len(hand) for hand in state.hands]


def test_a_card_matches_by_rank_or_suit_and_a_draw_ends_the_turn():
    state = table("9H 5C 8S 7C JOKER", "", stock="5H 3H")
    assert playable(state) == {"9H", "5C", "JOKER"}
    assert refusal(state, "play 8S").code == "septica.no_match"
    drawn = state.play("draw")
    assert (str(drawn.hands[0][-1]), drawn.to_move) == ("3H", 1)


def test_drawing_by_choice_can_be_switched_off():
    assert "9♥" in str(refusal(table("9H 8S 6S 4S 3S", "", draw_by_choice=False), "draw"))
    assert table("9S 8S 6S 4S 3S", "", draw_by_choice=False).legal_moves() == ("draw",)
    owing = table("2H", "JS", moves="play 2H", draw_by_choice=False)
    assert sizes(owing.play("draw")) == [4, 7]


def test_special_cards_are_passed_over_and_go_under_the_stock():
    state = table("", "", stock="AS JOKER 7D 2C JH 9C 4D")
    assert (str(state.pile), str(state.stock[0])) == ("9C", "4D")
    assert state.stock[-5:] == parse_cards("AS JOKER 7D 2C JH")


def test_a_seven_names_a_suit_and_must_itself_match_unless_wild():
    state = table("7H 7C", "9S 9H 7D JOKER 5C")
    assert refusal(state, "play 7C S").code == "septica.seven_must_match"
    assert refusal(state, "play 7H").code == "septica.name_a_suit"
    assert playable(state.play("play 7H S")) == {"9S", "7D", "JOKER"}
    assert "7C" in playable(table("7H 7C", "", wild_seven=True))
    assert "7C" not in playable(table("2H", "7C", moves="play 2H", wild_seven=True))


def test_a_joker_leaves_a_named_suit_to_be_followed():
    state = table("7H 9S 9H 7D 5C", "JOKER", "3D 4D 6D 8D 9D", moves="play 7H S, play JOKER, draw")
    assert sizes(state) == [4, 4, 15]
    assert playable(state) == {"9S", "7D"}


def test_an_ace_hands_on_one_missed_turn_and_nothing_else_answers():
    state = table("AH", "AC JOKER 2H 9H 7H", "3C 4C 6C 8C 9C", "10C", moves="play AH")
    assert state.legal_moves() == ("play AC", "skip")
    assert refusal(state, "draw").code == "septica.no_draw_on_ace"
    state = state.play("play AC")
    assert state.legal_moves() == ("skip",)
    state = state.play("skip")
    assert (state.to_move, sizes(state)) == (3, [4, 4, 5, 5])
    assert "10C" in playable(state)
    assert refusal(state, "skip").code == "septica.nothing_to_skip"


def test_penalties_mix_across_suits_and_drawing_ends_the_turn():
    hands = "2H 9C 9H JD 4S", "JC", "JOKER", "AC 7C 3C 2S 6H"
    state = table(*hands, moves="play 2H, play JC, play JOKER")
    assert state.legal_moves() == ("play 2S", "draw")
    state = state.play("draw")
    assert (sizes(state), state.to_move) == ([4, 4, 4, 19], 0)
    assert playable(state) == {"9C", "JD"}


def two_left(last):
    hand = f"3H 4H 6H 8H {last}"
    return table(hand, "", moves="play 3H, draw, play 4H, draw, play 6H, draw")


def test_the_call_comes_with_the_play_that_leaves_one_card():
    assert refusal(table("3H", ""), "play 3H ultima").code == "septica.not_ultima"
    assert sizes(two_left("9H").play("play 8H ultima"))[0] == 1
    silent = two_left("9H").play("play 8H")
    assert (sizes(silent)[0], silent.to_move) == (6, 1)
    assert "forgot" in codes(silent)


def test_forgetting_the_call_leaves_the_cards_own_penalty_standing():
    state = two_left("2H").play("play 2H").play("draw")
    assert sizes(state) == [6, 10]


@pytest.mark.parametrize("last", ["9H", "7H", "AH", "2H", "JH", "JOKER"])
def test_the_first_out_wins_whatever_the_card(last):
    state = after(two_left(last), "play 8H ultima, draw")
    assert refusal(state, f"play {last} S").code.endswith(("names", "names_nothing"))
    assert state.play(f"play {last}").scores == (1, 0)


@pytest.mark.parametrize("text", ["play 7h s", "PLAY 7♥ pică", "play șapte de cupă inimă neagră"])
def test_a_move_as_people_type_it(text):
    assert table("7H", "").play(text).moves == ("play 7H S",)


def test_the_romanian_ace_is_not_the_ace_of_spades_naming_a_suit():
    assert two_left("AH").play("play as cupa Ultima!").moves[-1] == "play AH ultima"


def ten_players(first_hands, stock="5H 3D 4D 6D", **options):
    return table(*first_hands, stock=stock, players=10, **options)


def test_ten_players_have_a_stock_of_three_and_the_turn_passes_on_its_last_card():
    state = ten_players([])
    assert len(state.stock) == 3
    state = after(state, "draw, draw, draw")
    assert (len(state.stock), state.to_move, state.reshuffles) == (0, 3, 0)


def test_a_penalty_larger_than_the_stock_and_pile_lapses():
    state = ten_players(["9H", "JOKER", "", "8H"], moves="play 9H, play JOKER, draw")
    assert sizes(state)[2] == 5 + 3 + 2
    assert (state.pile, state.stock, state.demand.penalty) == ((JOKER,), (), 0)
    assert state.view(0).events[-1]["n"] == 5
    assert "8H" in playable(state)


def test_the_deal_ends_when_everyone_in_turn_draws_nothing():
    state = after(ten_players([]), ["draw"] * 12)
    assert not state.is_over
    assert state.play("draw").scores == (0,) * 10
    assert state.play("draw").is_over
    ahead = after(ten_players(["9H"]), ["play 9H", *["draw"] * 14])
    assert ahead.scores == (1, *[0] * 9)


def test_the_deal_ends_in_place_of_a_tenth_reshuffle():
    state = ten_players(["9H"], moves="play 9H, draw, draw, draw")
    assert replace(state, reshuffles=8).play("draw").reshuffles == 9
    ended = replace(state, reshuffles=9).play("draw")
    assert (ended.scores[0], codes(ended)[-2]) == (1, "too_many_reshuffles")


@pytest.mark.parametrize(("first", "fits"), [("JOKER", 53), ("2H", 17), ("AH", 17), ("7H", 17)])
def test_with_no_plain_card_the_first_starts_the_pile_with_no_effect(first, fits):
    stock = parse_cards(f"{first} 2D JD AD")
    rest = sorted(PACK.without(*stock), key=lambda card: not is_plain(card))
    state = ten_players([rest[n::10] for n in range(10)], stock=stock)
    assert (state.pile, state.demand.penalty, state.demand.ace) == (stock[:1], 0, False)
    everything = replace(state, hands=(Cards((*DECK, JOKER)), *state.hands[1:]))
    assert len(playable(everything)) == fits


def test_a_new_deal_has_forgotten_a_named_suit():
    checked = 0
    for seed in range(40):
        match, bot = septica.Match(Rules(2), seed), septica.bot()
        while not match.state.is_over:
            named, match = (
                match.state.demand.named,
                match.play(bot(match.state.view(match.state.to_move))),
            )
        new = match.next_deal().state
        assert (new.demand.suit, new.demand.named) == (new.pile[0].suit, False)
        checked += named
    assert checked


def at_two_cards():
    screen = Screen(Lesson("test").play(septica, Rules(2), seed=1))
    state = two_left("7H")
    screen.widget.table.sit_down(screen.widget.match.back_at(state), 0, state)
    screen.widget.redraw()
    return screen


def test_the_learner_must_remember_the_button():
    screen = at_two_cards()
    screen.press(data_card="8H")
    assert "did not call “Ultima!” That costs 5 cards" in screen.text
    screen = at_two_cards()
    screen.press(data_ultima=True)
    screen.press(data_card="7H")
    screen.press(data_move="play 7H C ultima")
    assert len(screen.widget.viewer.view.hand) == 1
    assert "Named suit" in screen.text


def test_calling_too_early_is_explained():
    screen = Screen(Lesson("test").play(septica, seed=1))
    screen.press(data_ultima=True)
    assert "You hold 5 cards, so this is not the time" in screen.text
