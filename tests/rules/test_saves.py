import json
from dataclasses import asdict, fields
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlib import baccarat, cruce, dumps, loads
from cardlib.reasons import Refusal
from cardlib.registry import find_game
from tests.support.helpers import after
from tests.support.released_games import GAMES, cards_of, outcome

SAMPLES = Path(__file__).parents[1] / "samples"
STATE = after(cruce.deal(seed=7, hands=["AH"]), "bid 2, pass")
SAVED = [dumps(STATE), dumps(baccarat.deal(seed=1).play("bet tie 5")), dumps(cruce.Match(seed=7))]
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)


def changed(**changes):
    return json.dumps(json.loads(dumps(STATE)) | changes)


@pytest.mark.parametrize("encoding", [None, "utf-8", "utf-16"])
def test_a_file_loads_however_an_editor_saved_it(encoding):
    text = "\ufeff" * (encoding != "utf-16") + json.dumps(json.loads(dumps(STATE)), indent="\t")
    text = text.replace("\n", "\r\n")
    assert loads(text.encode(encoding) if encoding else text) == STATE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (dumps(STATE)[:-9], "cut off"),
        ("[1, 2]", "not the kind"),
        (changed(version=2), "newer cardlib"),
        (changed(game="poker"), "no game called “poker”"),
        (changed(game="ui"), "no game called “ui”"),
        (changed(seed=7), "“seed”"),
        (changed(rules={}), "“all_pass” is missing"),
        (
            changed(moves=["bid 2", "bid 1"]),
            "Move 2 of deal 1 breaks the rules. The bid stands at 2",
        ),
        (changed(moves=["pass"] * 20_001), "longer than 20,000 moves"),
        (changed(padding="x" * 1_000_000), "larger than 1 MB"),
        ("[" * 50 + "]" * 50, "nested too deeply"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_save_gets_a_plain_message(text, message):
    with pytest.raises(ValueError, match=message):
        loads(text)


@settings(max_examples=500)
@given(st.sampled_from(SAVED), st.data())
def test_a_damaged_save_loads_or_is_refused_with_a_reason(saved, data):
    document = json.loads(saved)
    part = data.draw(
        st.sampled_from([document, document["rules"], document.get("setup", document)])
    )
    part[data.draw(st.sampled_from(sorted(part)))] = data.draw(JUNK)
    try:
        game = loads(json.dumps(document))
    except Refusal as error:
        assert str(error)
    else:
        assert loads(dumps(game)) == game


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("game-*.json")), ids=lambda path: path.stem)
def test_a_game_saved_by_any_release_opens_whole(sample):
    """Each sample also notes how it stood when it was saved."""
    text = sample.read_text("utf-8")
    game = loads(text)
    state = getattr(game, "state", game)
    assert [repr(game), repr(state.view(0))] == json.loads(text)["stood"]


RELEASED = list(map(json.loads, (SAMPLES / "games-0.1.0.jsonl").read_text("utf-8").splitlines()))


@pytest.mark.parametrize("then", RELEASED, ids=lambda t: f"{t['save']['game']}-{t['save']['seed']}")
def test_under_the_usual_rules_a_seed_and_a_save_are_what_they_were_at_the_release(then):
    save = then["save"]
    game, seed = find_game(save["game"]), int(save["seed"])
    start = game.Match(seed=seed).state if "deals" in save else game.deal(seed=seed)
    assert cards_of(start) == then["dealt"]
    opened = loads(json.dumps(save))
    assert opened.rules == game.Rules()
    assert outcome(opened) == then["outcome"]
    assert json.loads(dumps(opened)) == save | {"rules": asdict(opened.rules)}


@pytest.mark.parametrize("name", GAMES)
def test_just_the_options_added_since_the_release_may_be_missing_from_a_save(name):
    released = next(then["save"]["rules"] for then in RELEASED if then["save"]["game"] == name)
    for option in fields(find_game(name).Rules):
        assert option.metadata["added"] == (option.name not in released), option.name
