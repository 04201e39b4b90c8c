"""What every widget is made from. It draws nodes and checks every message."""

import json
import logging
import sys
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, Literal, NamedTuple, Protocol, Self, TypedDict, TypeGuard, cast

from cardlib.art import PACKS
from cardlib.reasons import Reason, Refusal, Voice, usual_pack
from cardlib.storage.formats import PACK
from cardlib.storage.store import SLOT, Store
from cardlib.ui.nodes import Action, Child, Node, Still, h

MAX_MESSAGE = 2_500_000  # room for a file that is itself refused for being too long

log = logging.getLogger("cardlib")
# In a kernel sys.stderr leads to the browser. The host reads the real one.
log.addHandler(logging.StreamHandler(sys.__stderr__))


# Where a learner is within a widget, such as a step. It outlives a reload, in that tab alone.
Place = dict[str, int]


class Frame(TypedDict):
    revision: int
    tree: object
    lang: str
    failure: str


class Control(NamedTuple):
    """`late` says when it answers a press that was made on an older frame."""

    action: Action
    takes: type | None
    late: Literal["never", "once", "always"]


class Trait(NamedTuple):
    """A value that a notebook may read and observe. `set` checks a new one before it takes it."""

    get: Callable[[], object]
    set: Callable[[Any], None] | None = None


class Transport(Protocol):
    """Carries a panel's frames and messages to a browser, and passes its own to `receive`."""

    def show(self, frame: Frame) -> None: ...

    def send(self, message: Mapping[str, object]) -> None: ...


class Panel:
    """Subclasses keep their state in plain attributes and say in `draw` how it looks."""

    transport: Transport | None = None
    after_change: Callable[[], None] | None = None  # tells a notebook's observers
    game = ""  # whose cards it shows, if it has no board
    projected = False  # shown to a class, from which answers are held back
    knows_who = False  # the visitor has said who they are, in this visit
    carried = ""  # what the panel had been given when it asked that
    _revision = 0
    _warning = ""
    _idle_asked: int | None = None
    _set_by_notebook: Mapping[str, object] = {}
    _made_with: tuple[tuple[Any, ...], dict[str, Any]]

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        panel = super().__new__(cls)
        panel._made_with = args, kwargs
        return panel

    def __init__(self, voice: Voice, reads: tuple[str, ...] = ()) -> None:
        """`reads` names the keys that the browser should pass to the `store`."""
        self.voice, self.reads = voice, reads
        self.started = False
        self.complaint = ""
        self._failure = ""
        self._actions: dict[str, Control] = {}
        self._last_presses: dict[str, tuple[int, object]] = {}
        self._place: Place = {}
        self.frame = self._next_frame()

    @cached_property
    def store(self) -> Store:
        return Store(self.send)

    def voice_in(self, game: str) -> Voice:
        """In place of Hungarian cards, the learner may have chosen others."""
        (chosen,) = self.store.get(PACK) or PACKS[:1]
        return Voice(self.voice.lang, chosen if usual_pack(game) == "hungarian" else "french")

    def draw(self) -> Node:
        raise NotImplementedError

    def placeholder(self) -> Node:
        """What shows until it has started. A widget that deals only then has nothing to draw."""
        return self.draw()

    def waiting(self, kind: str, *heading: Child, **attrs: object) -> Node:
        return h(".box", heading, h("p.waiting", self.voice("ui.shuffling")), also=kind, **attrs)

    def start(self) -> None:
        """Called once, when a browser first shows the widget."""
        self.stored_elsewhere()

    def stop(self) -> None:
        """Called in a room, when the browser's connection has ended."""

    def stored_elsewhere(self) -> None:
        """Called when another tab changes one of the values that this widget reads."""

    def settled(self) -> None:
        """Called after each message has been acted on."""

    def idle_after(self) -> int | None:
        """If there is work that can wait: for how many milliseconds the visitor must be still."""
        return None

    def idle(self) -> None:
        """Does a small piece of that work. No frame follows, so no touch is made stale."""

    def place(self) -> Place:
        """What a reload should bring back. Empty if the widget is as it started."""
        return {}

    def return_to(self, place: Place) -> None:
        """Called after `start` on a reloaded page. The numbers come from a browser."""

    def traits(self) -> dict[str, Trait]:
        """What a notebook may observe, by name. No browser is sent these."""
        return {}

    def set_trait(self, name: str, value: object) -> None:
        trait = self.traits()[name]
        if not trait.set:
            raise Refusal("traits.read_only", name=name)
        before = trait.get()
        trait.set(value)
        if (now := trait.get()) != before:
            self._set_by_notebook, self._warning = {**self._set_by_notebook, name: now}, ""
            if self.started:
                self._keep_place()
            self.redraw()
            self._tell_notebook()

    def warn(self, reason: Reason) -> None:
        """Says, until the next change, that the notebook's own code has failed."""
        self._warning = self.voice(reason)
        self.redraw()

    def _tell_notebook(self) -> None:
        if self.after_change:
            self.after_change()

    def complain(self, reason: Reason) -> None:
        self.complaint = self.voice(reason)

    def send(self, message: Mapping[str, object]) -> None:
        if self.transport:
            self.transport.send(message)

    def scroll_into_view(self, link_is_used: bool = False) -> None:
        """A link that has been used leaves the page's address, so that a reload goes on."""
        self.send({"type": "arrive", "used": link_is_used})

    def download(self, name: str, text: str) -> None:
        self.send({"type": "download", "name": name, "text": text})

    def redraw(self, only_if_changed: bool = False) -> None:
        frame = self._next_frame()
        if only_if_changed and frame["tree"] == self.frame["tree"]:
            self._revision -= 1
        else:
            self._show(frame)

    def _show(self, frame: Frame) -> None:
        self.frame = frame
        if self.transport:
            self.transport.show(frame)

    def _next_frame(self) -> Frame:
        problem = self.voice("ui.failure") if self._failure else self._warning
        body = self.draw() if self.started else self.placeholder()
        tree = h(".panel", body, problem and h("p.failure", problem, role="alert"))
        self._actions = {}
        self._revision += 1
        return Frame(
            revision=self._revision,
            tree=self._encode(tree),
            lang=self.voice.lang,
            failure=self._failure,
        )

    def _encode(self, node: Node) -> object:
        """Swap each callback for a name, so that only what is on the page can be asked for."""
        if type(node) is Still:
            return node
        tag, attrs, children = node.tag, node.attrs.copy(), []
        if "on" in attrs:
            attrs["on"] = self._register(node)
        for child in node.children:
            children.append(child if isinstance(child, str) else self._encode(child))
        return [tag, attrs, children]

    def _register(self, node: Node) -> str:
        """A control with a name means the same in every frame. One with a number may not."""
        attrs, is_field = node.attrs, node.tag in ("select", "input")
        takes = dict if node.tag == "form" else str if is_field or "takes" in attrs else None
        control = Control(cast(Action, attrs["on"]), takes, "always")
        if "data-repeats" in attrs:
            name = f"repeats:{attrs['data-repeats']}"
        elif "name" in attrs:
            name = f"field:{attrs['name']}"
            control = control if is_field else control._replace(late="once")
        else:
            name, control = str(len(self._actions)), control._replace(late="never")
        self._actions[name] = control
        return name

    def receive(self, message: object) -> None:
        size = len(json.dumps(message, ensure_ascii=False))
        if not isinstance(message, dict) or size > MAX_MESSAGE:
            return
        heard, stored = message.get("heard"), _well_formed(message.get("stored"))
        self.store.hear(heard if isinstance(heard, dict) else None)
        if message.get("type") in ("hello", "stored") and _is_text_dict(stored):
            self._take_stored(message, stored)
        elif message.get("type") == "action":
            name, value = str(message.get("name")), _well_formed(message.get("value"))
            if self._answers(name, value, message.get("revision"), bool(message.get("automatic"))):
                self._act(name, value)
        elif message.get("type") == "idle" and self.started and self.idle_after() is not None:
            try:
                self.idle()
            except Exception as error:
                log.exception("A %s widget failed while idle", type(self).__name__)
                self._show_failure(type(error).__name__)
        self._ask_for_idle(again=message.get("type") != "action")

    def _ask_for_idle(self, again: bool) -> None:
        after = self.idle_after() if self.started and not self._failure else None
        if after != self._idle_asked or (again and after is not None):
            self._idle_asked = after
            self.send({"type": "idle", "after": after})

    def _take_stored(self, message: dict[str, object], stored: dict[str, str]) -> None:
        carried, stranded = (
            _well_formed(message.get("carried")),
            _well_formed(message.get("stranded")),
        )
        refresh = partial(self.store.refresh, stored, stranded if _is_text_dict(stranded) else {})
        is_another = (
            isinstance(carried, str) or stored.get(SLOT, self.store.slot) != self.store.slot
        )
        if message["type"] == "hello" and (is_another or not self.started):
            was_started = self.started
            if was_started:
                self._make_afresh()
            self.started, self.projected = True, message.get("projected") is True
            if isinstance(carried, str):
                self.knows_who, self.carried = True, carried
            self._run(self._greet, refresh, message.get("places"), only_if_changed=not was_started)
        elif self.started:
            self._run(self._catch_up, refresh, only_if_changed=True)

    def _read(self, refresh: Action) -> None:
        refresh()
        game = getattr(self, "board", self).game
        self.voice = replace(self.voice, pack=self.voice_in(game).pack)

    def _catch_up(self, refresh: Action) -> None:
        self._read(refresh)
        self.stored_elsewhere()

    def _make_afresh(self) -> None:
        """Nothing of one learner's is left for the next. JupyterLab could not do it by a reload."""
        args, kwargs = self._made_with
        traits, given = self.traits(), self._set_by_notebook
        # What the notebook set is not the learner's, unless they have changed it since.
        kept = {n: given[n] for n in traits if n in given and given[n] == traits[n].get()}
        lasting = ("_made_with", "_revision", "transport", "after_change", "store")
        self.__dict__ = {name: value for name, value in vars(self).items() if name in lasting}
        type(self).__init__(self, *args, **kwargs)
        self._set_by_notebook = kept
        for name, trait in self.traits().items():
            if trait.set and name in kept:
                with suppress(Refusal):  # a step of a coup that the last learner chose
                    trait.set(kept[name])

    def _greet(self, refresh: Action, places: object) -> None:
        place = places.get(self._place_key()) if isinstance(places, dict) and places else None
        if isinstance(place, dict) and all(type(n) is int and n >= 0 for n in place.values()):
            self._place = place
            self.knows_who |= "who" in place
        self._read(refresh)
        self.start()
        if self._place.keys() - {"who"} and not self._set_by_notebook:
            self.return_to(self._place)

    def _place_key(self) -> str:
        return f"{zlib.crc32(repr(self).encode()):08x}"

    def _answers(self, name: str, value: object, revision: object, automatic: bool) -> bool:
        """An `automatic` press, by a timer or a key held down, counts only on the newest frame."""
        if name not in self._actions:
            return False
        if revision == self._revision:
            return True
        late = "never" if automatic else self._actions[name].late
        if late == "once" and isinstance(revision, int):
            pressed_at, pressed_with = self._last_presses.get(name, (0, None))
            return revision > pressed_at or value != pressed_with
        return late == "always"

    def _act(self, name: str, value: object) -> None:
        action, takes, late = self._actions[name]
        if late == "once":
            self._last_presses[name] = (self._revision, value)
        if takes is None:
            self._run(action)
        elif _is_text_dict(value) if takes is dict else isinstance(value, str):
            self._run(action, value)

    def _run(self, action: Action, *args: object, only_if_changed: bool = False) -> None:
        self.complaint = self._failure = ""
        if not only_if_changed:
            self._warning = ""
        try:
            try:
                action(*args)
            except Refusal as refusal:
                self.complain(refusal.reason)
            self.settled()
            self._keep_place()
            self.redraw(only_if_changed)
        except Exception as error:
            log.exception("A %s widget failed", type(self).__name__)
            self._show_failure(type(error).__name__)
        self._tell_notebook()

    def _keep_place(self) -> None:
        if (place := self.place() | ({"who": 1} if self.knows_who else {})) != self._place:
            self._place = place
            self.send({"type": "place", "key": self._place_key(), "place": place})

    def _show_failure(self, name: str) -> None:
        self._failure = name
        try:
            self.redraw()
        except Exception:
            # The widget cannot even draw itself, so the message takes its place.
            tree = self._encode(h(".panel", h("p.failure", self.voice("ui.failure"), role="alert")))
            self._show({**self.frame, "tree": tree, "failure": name})

    def complaint_line(self) -> Node | None:
        return h("p.wrong", self.complaint) if self.complaint else None

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


def _well_formed(value: object) -> object:
    """A browser's text may hold half of a character, which could never be sent back to it."""
    if isinstance(value, dict):
        return {
            _well_formed(k): _well_formed(v) if isinstance(v, str) else v for k, v in value.items()
        }
    return value.encode("utf-8", "replace").decode() if isinstance(value, str) else value


def _is_text_dict(value: object) -> TypeGuard[dict[str, str]]:
    return isinstance(value, dict) and all(isinstance(item, str) for item in value.values())
