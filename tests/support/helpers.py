"""What many tests need: playing moves, generating rules, and working a widget with no browser."""

import hashlib
from base64 import b64encode
from dataclasses import fields

import nbformat
import pytest
from hypothesis import strategies as st

from cardlib import IllegalMove
from cardlib.chance import Chance
from cardlib.reasons import Voice
from cardlib.registry import history
from cardlib.storage.formats import LEARNER
from cardlib.storage.progress import progress_file
from cardlib.storage.record import Learner
from cardlib.storage.store import ADDRESS, Store
from cardlib.teaching.course.sources import is_lab_only
from cardlib.teaching.table.viewer import Viewer
from cardlib.ui import Lesson
from cardlib.ui.cells import Notebook
from cardlib.ui.table.match_stage import MatchStage
from cardlib.ui.table.stage import lead_on

PAGE = "http://school.test/voila/render/mine.ipynb"
seeds = st.integers(0, 2**64)


def after(state, moves):
    for move in moves.split(",") if isinstance(moves, str) else moves:
        state = state.play(move)
    return state


def refusal(state, move):
    with pytest.raises(IllegalMove) as caught:
        state.play(move)
    return caught.value.reason


def decisions(state, seat):
    """Each time that the seat had a choice: what it saw, and what it did."""
    made = zip(history(state), state.moves, strict=False)
    return [(s.view(seat), m) for s, m in made if s.to_move == seat and len(s.legal_moves()) > 1]


def codes(state, seat=0):
    return [event.code.partition(".")[2] for event in state.view(seat).events]


def random_rules(game, chance, **fixed):
    """Any combination of options that the rules accept."""
    while True:
        options = {f.name: chance.pick(f.metadata["offered"]) for f in fields(game.Rules)}
        try:
            return game.Rules(**options | fixed)
        except ValueError:
            continue


def random_move(state, chance):
    moves = state.legal_moves()
    verb = chance.pick(sorted({move.verb for move in moves}))
    return chance.pick([move for move in moves if move.verb == verb])


def random_play(state, seed):
    """Every state of a deal played at random, from `state` to the end."""
    chance, states = Chance(seed, "test"), [state]
    while not states[-1].is_over:
        states.append(states[-1].play(random_move(states[-1], chance)))
        assert len(states) < 20_000, "the deal does not end"
    return states


def widgets_of(path, lab=True):
    """Run a notebook's cells here, and return the widgets that they show."""
    notebook, cells = Notebook(), nbformat.read(path, as_version=4).cells
    code = [c.source for c in cells if c.cell_type == "code" and (lab or not is_lab_only(c))]
    code = [cell for cell in code if "import ipywidgets" not in cell]  # `link` needs real widgets
    return [each.content for cell in code for each in notebook.run(cell) if each.kind == "widget"]


def store_of(stored):
    store = Store(lambda message: None)
    store.refresh(stored)
    return store


def file_of(stored):
    """A progress file of these values, and how many it leaves out."""
    return progress_file(store_of(stored))


class Screen:
    """Sends a widget the messages that a browser would. Any failure in it fails the test."""

    def __init__(self, widget, stored=None, places=None, who=None):
        self.widget, self.sent = getattr(widget, "panel", widget), []
        self.stored = {} if stored is None else stored
        self.places, self.widget.transport = dict(places or {}), self
        self._chosen = None
        if who:
            id = hashlib.sha256(who.encode()).hexdigest()[:12]
            self.stored.setdefault("learner:first", LEARNER.dumps(Learner(id, who, 0)))
        self._greet("" if who else None)

    def _greet(self, carried):
        hello = {"type": "hello", "places": self.places, "carried": carried}
        self.tell(hello | {"stored": dict(self.stored)})

    def show(self, frame):
        pass

    def send(self, message):
        self.sent.append(message)
        if message["type"] == "store":
            self.stored[message["key"]] = message["text"]
        if message["type"] == "place":
            self.places[message["key"]] = message["place"]
        if message["type"] == "choose":
            self._chosen = message
        for key in message.get("keys", ()):
            self.stored.pop(key, None)

    def tell(self, message):
        self.widget.receive(message)
        assert not self.widget.frame["failure"]
        if chosen := self._chosen:  # its one `stored` stands for whoever is chosen
            self._chosen, self.stored["@slot"] = None, chosen["slot"]
            self._greet(chosen["carried"])

    def nodes(self, node=None):
        node = node or self.widget.frame["tree"]
        yield node
        for child in node[2]:
            if not isinstance(child, str):
                yield from self.nodes(child)

    def find(self, **wanted):
        """The attributes of each node that has these; `...` stands for any value."""
        wanted = {name.replace("_", "-"): value for name, value in wanted.items()}
        return [
            attrs
            for _, attrs, _ in self.nodes()
            if all(name in attrs and value in (..., attrs[name]) for name, value in wanted.items())
        ]

    def act(self, attrs, value=None):
        revision = self.widget.frame["revision"]
        self.tell({"type": "action", "name": attrs["on"], "revision": revision, "value": value})

    def press(self, value=None, /, **wanted):
        self.act(self.find(on=..., **wanted)[0], value)

    def submit(self, fields, form=0):
        self.act([attrs for tag, attrs, _ in self.nodes() if tag == "form"][form], fields)

    def upload(self, name, content):
        self.press(b64encode(content.encode()).decode(), name=name)

    def saved_file(self):
        self.press(name="save")
        return self.sent[-1]["text"]

    def link(self):
        self.press(name="share")
        return self.find(name="link")[0]["value"]

    def let_bots_move(self):
        while waiting := self.find(data_after=...):
            self.act(waiting[0])

    def rest(self):
        """Keep still until the widget has done all the work that can wait."""
        while self.widget.idle_after() is not None:
            self.tell({"type": "idle"})

    @property
    def text(self):
        return " ".join(c for node in self.nodes() for c in node[2] if isinstance(c, str))

    @property
    def cards(self):
        return {attrs["data-card"] for attrs in self.find(data_card=...)}


class Seat(MatchStage):
    """One seat's side of a table that several follow, with no room round it."""

    def __init__(self, board, table, seat):
        super().__init__(Voice(), board, Viewer(table, (seat,)))
        table.followers.append(lambda change: self.redraw())

    def _deal_on(self):
        return lead_on("Deal", self._doing(self.table.next_deal), data_onward="deal")

    def draw(self):
        return self._box("play", self._stage(), self._switches(), self._story())


def table(game="cruce", rules=None, *, stored=None, lang="en", address=PAGE, **given):
    """A play table on a page. `given` is for `Lesson.play`."""
    stored = {} if stored is None else stored
    stored[ADDRESS] = address
    return Screen(Lesson("test", lang).play(game, rules, **given), stored)
