"""Lets a table's game outlive the page: in the browser's storage, in a file, or in a link."""

from collections.abc import Callable
from datetime import date
from fractions import Fraction
from functools import partial
from typing import Protocol

from cardlib.game import AnyState
from cardlib.match import AnyMatch, BaseMatch
from cardlib.reasons import Reason, Refusal, Voice, of_game
from cardlib.storage import links
from cardlib.storage.format import entry
from cardlib.storage.saves import GAME, MAX_MOVES, Chosen, Label, Save, save_of
from cardlib.storage.store import ADDRESS, TODAY
from cardlib.teaching.table.seating import Settings
from cardlib.ui.nodes import Action, Child, Node, button, file_button, fold, h
from cardlib.ui.panel import Panel
from cardlib.ui.table.choices import Choices
from cardlib.ui.table.house_rules import rules_in_words
from cardlib.ui.table.puzzle_days import in_words
from cardlib.ui.table.set_aside import SetAside
from cardlib.ui.table.sharing import link_box

Game = AnyState | AnyMatch
ROOM_FOR_A_DEAL = 500  # moves


class Kept(Protocol):
    """What a widget does for its keeper."""

    def begin(self) -> None: ...

    def current(self) -> tuple[Game, Settings]: ...

    def resume(self, game: Game, settings: Settings) -> None:
        """Raises a `Refusal` before anything changes."""

    def choices(self) -> Chosen: ...

    def restore(self, chosen: Chosen, is_same_position: bool) -> None: ...


def unkept_line(voice: Voice, label: str, save: Action) -> Node:
    """It shows while the browser's storage is full or blocked. Draw it first in a `.box`."""
    offer = button(voice(label), save, data_rescue=True)
    return h("p.no-storage.unkept", h("span", voice("ui.not_kept")), offer, role="alert")


def _unlabelled(text: str) -> object:
    try:
        return GAME.loads(text).labelled(None)
    except Refusal:
        return text


class Keeper:
    """A new game, or one from a link or a file, does not wipe the one before, but sets it aside."""

    def __init__(self, panel: Panel, name: str, game: Kept, takes_links: bool = False) -> None:
        self.panel, self.store, self.game, self.takes_links = panel, panel.store, game, takes_links
        self.key, self.choices = GAME.key + name, Choices(self.store, name)
        self.aside = SetAside(self.store, GAME, name, lambda save: save.is_work)
        self.reads = (self.key, self.aside.reads, self.choices.key, ADDRESS, TODAY)
        self.following = False  # another tab is playing, so our bots wait
        self.unreadable: Reason | None = None
        self.notice: tuple[Reason, str] | None = None  # with the class to show it in
        self.shared: Game | None = None  # the game that a link was asked for
        self._fragment = self._kept = ""
        self._unkept = ""  # what has been played while the stored game could not be read
        self._in_hand: Game | None = None
        self._offers_undo = self.has_just_arrived = False

    def start(self) -> None:
        self.game.begin()
        self.follow()
        self.started()

    def started(self) -> None:
        self.following = False
        self._offers_undo |= bool(self.aside.names) and not self._save().moves
        self.choices.last = self.choices.stored()
        self._restore(*self.choices.last)

    @property
    def has_game(self) -> bool:
        """A shuffle is not stored as a game until it is played."""
        return bool(self._kept)

    def follow(self) -> None:
        """Take up what is stored. A link in the page's address sets it aside, with no replay."""
        before, self._kept = self._kept, self.store.texts.get(self.key, "")
        if self._follow_link() or self._kept == before:
            return
        self.unreadable, self._unkept = None, ""
        had_just_arrived, self.has_just_arrived = self.has_just_arrived, False
        try:
            self._open(self._kept) if self._kept else self.game.begin()
            self.following = bool(self._kept)
        except Refusal as refusal:
            self.unreadable = refusal.reason
            return
        if had_just_arrived and self._kept and GAME.loads(before).seed != self._save().seed:
            self.aside.add(before)  # another tab wrote first, and this may be its only copy
        self._restore(*self.choices.last)
        self.choices.note(self.game.choices(), self._position())

    def _follow_link(self) -> bool:
        fragment = self.store.fragment
        is_new, self._fragment = fragment != self._fragment, fragment
        if not (is_new and self.takes_links and fragment.startswith(links.DEAL)):
            return False
        opened = self._try(lambda: links.unpacked(fragment), "ui.link_opened", "ui.link_refused")
        self._fragment = "" if opened else fragment
        self.panel.scroll_into_view(link_is_used=opened)
        return opened

    def _position(self) -> str:
        game = self.game.current()[0]
        return save_of(game.state if isinstance(game, BaseMatch) else game).position

    def _restore(self, chosen: Chosen, position: str) -> None:
        if chosen:
            self.game.restore(chosen, position == self._position())

    def keep_choices(self) -> None:
        """Call after every action."""
        self.choices.keep(self.game.choices(), self._position())

    def _open(self, text: str | bytes) -> None:
        save = GAME.loads(text)
        settings = entry({"table": {}} | save.data, "table", dict)
        self.game.resume(game := save.replayed(self._in_hand), settings)
        self._in_hand = game

    def _try(self, read: Callable[[], bytes], opened: str, refused: str) -> bool:
        try:
            self.replace_with(partial(self._open, read()))
        except Refusal as refusal:
            self.notice = (Reason(refused, why=refusal.reason), "wrong")
            return False
        self.notice = (Reason(opened), "hint")
        return True

    def _open_file(self, content: bytes) -> None:
        self._try(lambda: content, "ui.file_opened", "ui.file_refused")
        self.panel.scroll_into_view()

    def replace_with(self, begin_another: Callable[[], object]) -> None:
        """Set the game on the table aside for another. Draw `undo_line` beside what calls this."""
        begin_another()
        arriving, before = _unlabelled(self._text()), (self._kept, self._unkept)
        leaving = [text for text in before if text and _unlabelled(text) != arriving]
        for name in self.aside.names:
            if _unlabelled(self.aside.text(name)) == arriving:
                self.aside.remove(name)
        for text in leaving:
            self.aside.add(text)
        self._keep_anyway()
        self._offers_undo, self.has_just_arrived = bool(leaving), True

    def _bring_back(self, name: str) -> None:
        self.replace_with(partial(self._open, self.aside.text(name)))
        self.aside.remove(name)  # an earlier release may have written it otherwise
        self._offers_undo, self.notice = False, (Reason("ui.brought_back"), "hint")
        self.panel.scroll_into_view()

    def _save(self) -> Save:
        return save_of(*self.game.current())

    def _text(self) -> str:
        return GAME.dumps(self._save())

    def keep(self) -> None:
        """Call after every change. A game too long to save ends, between deals if it can."""
        save = self._save()
        if save.length + (0 if save.deals[-1] else ROOM_FOR_A_DEAL) <= MAX_MOVES:
            return self._write(save)
        game, settings = self.game.current()
        if isinstance(game, BaseMatch):
            self.replace_with(partial(self.game.resume, type(game)(game.rules), settings))
        else:
            self.replace_with(self.game.begin)
        self.notice = (Reason("ui.too_long_to_keep", most=MAX_MOVES), "hint")
        return self.panel.scroll_into_view()

    def _write(self, save: Save) -> None:
        """A stored game that could not be read is left as it was."""
        self.following = self._offers_undo = self.has_just_arrived = False
        self.notice, self._in_hand = None, (game := self.game.current()[0])
        totals = game.totals[: game.rules.sides] if isinstance(game, BaseMatch) else ()
        text = GAME.dumps(save.labelled(Label(self.store.today, tuple(map(str, totals)))))
        if self.unreadable:
            self._unkept = text if save.moves else ""
        else:
            self._kept = text
            self.store.write(self.key, text)

    def _keep_anyway(self) -> None:
        self.unreadable, self._unkept = None, ""
        self._write(self._save())

    def _share(self) -> None:
        if not self.store.page:
            raise Refusal("ui.no_links_here")
        self.shared = self.game.current()[0]

    def _link_box(self) -> Node | None:
        """Made afresh for each drawing, so that it follows the settings. A move puts it away."""
        if self.shared != self.game.current()[0]:
            return None
        link = f"{self.store.page}#{links.packed(self._text())}"
        return link_box(link, self.panel.voice)

    def _undo_offer(self) -> Node | None:
        if not (self._offers_undo and self.aside.names):
            return None
        voice, back = self.panel.voice, partial(self._bring_back, self.aside.names[0])
        undo = button(voice("ui.bring_back"), back, "quiet", name="bring", data_bring_back=True)
        return h("p.hint.undo", voice("ui.set_aside"), " ", undo, data_undo_offer=True)

    def undo_line(self) -> Node | None:
        """After a link or a file, the offer is among the `notices` instead."""
        return None if self.notice else self._undo_offer()

    def notices(self) -> Node:
        voice, why = self.panel.voice, self.unreadable
        replace = button(
            voice("ui.replace_unreadable"), self._keep_anyway, "quiet", data_replace=True
        )
        return h(
            ".notices",
            h("p.wrong", voice("ui.cannot_resume", why=why), " ", replace) if why else None,
            h("p", voice(self.notice[0]), also=self.notice[1]) if self.notice else None,
            self._undo_offer() if self.notice else None,
            self.following and h("p.count", voice("ui.following")),
            role="status",
        )

    def _download(self) -> None:
        self.panel.download(f"{self.game.current()[0].rules.game}.json", self._text())

    def unkept_line(self) -> Node:
        return unkept_line(self.panel.voice, "ui.save_file", self._download)

    def _describe(self, save: Save) -> Child:
        voice, game, (day, totals, *_) = self.panel.voice, save.rules.game, save.label
        title = voice("ui.game_after", game=Reason(of_game(game, "title")), n=save.moves)
        score = " : ".join(voice.show(Fraction(total)) for total in totals)
        facts = [voice("ui.score_was", score=score)] if score else []
        facts += [voice(in_words(day))] if day > date.min else []
        lines = " · ".join(facts), rules_in_words(voice, save.rules) or voice("presets.usual")
        return [h("b", title), [h("small", line) for line in lines if line]]

    def save_and_share(self, with_links: bool = True) -> Node:
        """A link holds the whole deal, so a table that is covered does without."""
        voice = self.panel.voice
        controls = h(
            ".controls",
            with_links and button(voice("ui.share"), self._share, name="share"),
            button(voice("ui.save_file"), self._download, name="save"),
            file_button(voice("ui.open_file"), "open", self._open_file),
        )
        earlier = self.aside.draw(voice, self._describe, self._bring_back)
        return fold(
            voice("ui.save_and_share"),
            controls,
            self._link_box() if with_links else None,
            h("p.count", voice("ui.share_note"), " ", voice("ui.safari_forgets")),
            earlier and [h("span.label", voice("ui.back_to_mine")), earlier],
            data_share=True,
        )
