"""What each game's board offers and says."""

import pytest

from cardlib import baccarat, cruce, gin, septica, septica_tricks
from cardlib.game import Standing
from cardlib.reasons import Voice
from cardlib.storage.formats import PACK
from cardlib.storage.record import Pack
from cardlib.teaching.table.viewer import Hint
from cardlib.ui import Lesson
from cardlib.ui.boards import board_for
from cardlib.ui.boards.scene import Scene, score_table
from cardlib.ui.nodes import h
from cardlib.ui.panel import Panel
from cardlib.ui.table.turn import Turn
from tests.support.helpers import Screen, after, refusal


class OneTurn(Panel):
    """A board's felt, buttons and prompt, as a table or a review's replay draws them."""

    def __init__(self, state):
        self.state, self.view = state, state.view(state.to_move)
        self.board, self.tried = board_for(state.rules.game), []
        self.turn = Turn(self.board, Hint(self.view), self._attempt)
        super().__init__(self.board.voice_for(Voice("en"), self.view))

    def _attempt(self, move):
        self.tried.append(self.state.play(move).moves[-1])

    def draw(self):
        scene = self.turn.scene(Scene(self.voice))
        prompt = self.voice(self.board.prompt(self.view))
        felt = self.board.draw(self.view, scene)
        return h("", felt, self.turn.controls(scene), prompt, self.complaint_line())


def cruce_deal(moves, **options):
    state = cruce.deal(cruce.Rules(**options), seed=1, hands=["QH KH QS KS AD 9C"], dealer=3)
    return after(state, moves)


def test_touching_half_of_a_pair_announces_and_a_button_leads_it_quietly():
    turn = OneTurn(cruce_deal("bid 2, pass, pass, pass, trump H"))
    screen = Screen(turn, {PACK.key: PACK.dumps(Pack("french"))})
    for card in ("QH", "KS", "AD"):
        screen.press(data_card=card)
    screen.press(data_move="play QH", aria_label="Lead Q♥ without announcing")
    assert screen.widget.tried == ["announce QH", "announce KS", "play AD", "play QH"]


def test_nobody_wins_an_auction_of_four_passes():
    state = cruce_deal("pass, pass, pass, pass")
    for position in (state, state.play("trump H")):
        text = Screen(OneTurn(position)).text
        assert "won the bidding" not in text
        assert "bid 0" not in text
        assert "made" not in text
        assert "Everyone passed" in text or "All passed" in text
    assert "bid 0" not in board_for("cruce").deal_name(state, 1, Voice("en"))


def test_a_replay_shows_the_contract_and_the_points():
    text = Screen(OneTurn(cruce_deal("bid 2, pass, pass, pass, trump H"))).text
    assert "You bid 2 needs 66 more" in text
    assert "0 pts" in text
    assert "0 points" in Screen(OneTurn(septica_tricks.deal(seed=1))).text


def test_a_double_round_is_noted_on_the_felt():
    state = cruce_deal("bid 2")
    assert "×2" not in Screen(OneTurn(state)).text
    assert "×2" in Screen(OneTurn(state.at(Standing((0,) * 4, 11, stake=2)))).text


def test_gin_says_at_once_why_the_upcard_just_taken_must_stay():
    state = gin.deal(seed=1).play("take")
    screen = Screen(OneTurn(state))
    screen.press(data_card=state.just_taken.text)
    assert "may not go back" in screen.text
    assert not screen.find(key="discard")


def test_a_hint_to_call_ultima_lights_the_call():
    state = septica.deal(septica.Rules(players=2), seed=2)
    bot = septica.bot("steady", 0)
    while "ultima" not in (move := bot.decide(state.view(state.to_move)).move):
        state = state.play(move)
    panel = OneTurn(state)
    panel.turn.hint.ask()
    panel.redraw()
    assert Screen(panel).find(data_ultima=..., data_suggested=...)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_prompt_names_the_red_eights_when_they_cut(players):
    state = septica_tricks.deal(septica_tricks.Rules(players=players), seed=1)
    view = state.play(state.legal_moves()[0]).view((state.to_move + 1) % players)
    assert ("red 8" in Voice("en")(board_for("septica_tricks").prompt(view))) == (players == 3)


@pytest.mark.parametrize(
    ("hands", "said"),
    [
        (["9H KH", "2C 3C"], "You lost 25 as the bank."),
        (["2C 3C", "9H KH"], "You won 25 as the bank."),
    ],
)
def test_the_bank_is_told_what_it_won_or_lost(hands, said):
    state = baccarat.deal(baccarat.Rules(bank="rotating", players=2), hands=hands, dealer=0)
    view = after(state, "bet player 25, pass, deal, deal, deal, deal").view(0)
    assert board_for("baccarat").voice_for(Voice("en"), view)(view.events[-1]) == said


def test_a_full_bet_is_not_told_to_use_a_smaller_chip():
    state = after(baccarat.deal(seed=1), ["bet player 100"] * 4 + ["bet player 25"])
    assert "smaller chip" in Voice("en")(refusal(state, "bet player 100"))
    full = after(state, ["bet player 25"] * 3)
    assert "smaller chip" not in Voice("en")(refusal(full, "bet player 1"))


def test_a_total_and_a_scoreless_deal_do_not_read_as_one_number():
    def text(node):
        return node if isinstance(node, str) else "".join(map(text, node.children))

    assert "13(0)" in text(score_table(Voice("en", sides=("A",)), [("first", [0], [13])]))


def test_people_alone_are_shown_as_real_packs_print_them():
    for cards, real in (("QC JC KS", True), ("QC JC AS", False)):
        screen = Screen(Lesson("cruce/x").exercise("x", cards, ask="find"))
        assert {card["art"].endswith("-real") for card in screen.find(data_card=...)} == {real}
