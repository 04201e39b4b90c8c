"""A widget whose game outlives the page: in the browser's storage, in a file, or in a link."""

import json
from collections.abc import Callable
from functools import partial

from cardlib.game import AnyState
from cardlib.match import AnyMatch
from cardlib.reasons import Reason, Refusal, Voice
from cardlib.storage import links
from cardlib.storage.saves import MAX_MOVES, VERSION, dumps, loads, read_document
from cardlib.teaching.session import Settings
from cardlib.ui.nodes import Node, button, file_button, fold, h
from cardlib.ui.panel import ADDRESS, Panel
from cardlib.ui.table.set_aside import SetAside, moves_in
from cardlib.ui.table.sharing import link_box


class Keeping(Panel):
    """A new game, or one from a link or a file, does not wipe the one before, but sets it aside."""

    def __init__(
        self, voice: Voice, key: str, takes_links: bool, reads: tuple[str, ...] = ()
    ) -> None:
        self.key, self.aside, self.takes_links = key, SetAside(key), takes_links
        self.following = False  # another tab is playing, so our bots wait
        self.unreadable: Reason | None = None
        self.notice: tuple[Reason, str] | None = None  # with the class to show it in
        self._page = self._fragment = self._kept = ""
        self._shared: AnyState | AnyMatch | None = None  # the game that a link was asked for
        self._offers_undo = False
        super().__init__(voice, reads=(key, *self.aside.keys, ADDRESS, *reads))

    def begin(self) -> None:
        """Start afresh."""
        raise NotImplementedError

    def current(self) -> tuple[AnyState | AnyMatch, Settings]:
        """The state or match, and the widget's own settings."""
        raise NotImplementedError

    def resume(self, game: AnyState | AnyMatch, settings: Settings) -> None:
        """Take up a game, or raise a `Refusal` before anything has changed."""
        raise NotImplementedError

    def start(self, stored: dict[str, str]) -> None:
        self.begin()
        self.stored_elsewhere(stored)
        self.following = False
        self._offers_undo |= bool(self.aside.games) and not moves_in(self.current()[0])

    def stored_elsewhere(self, stored: dict[str, str]) -> None:
        self.aside.read(stored)
        if (text := stored.get(self.key, "")) != self._kept:
            self._kept, self.unreadable = text, None
            try:
                self._open(text) if text else self.begin()
                self.following = bool(text)
            except Refusal as refusal:
                self.unreadable = refusal.reason
        self._page, _, fragment = stored.get(ADDRESS, "").partition("#")
        is_new, self._fragment = fragment != self._fragment, fragment
        if is_new and self.takes_links and fragment.startswith(links.PREFIX):
            self._open_link(fragment)

    def _open(self, text: str | bytes) -> None:
        settings = read_document(text, "cardlib-game", VERSION).get("table", {})
        if not isinstance(settings, dict):
            raise Refusal("core.save_damaged", part="table")
        self.resume(loads(text), settings)

    def _open_link(self, fragment: str) -> None:
        try:
            self._switch_to(links.save_in(fragment))
            self.notice, self._fragment = (Reason("ui.link_opened"), "hint"), ""
        except Refusal as refusal:
            self.notice = (Reason("ui.link_refused", why=refusal.reason), "wrong")
        self.send({"type": "arrive", "used": not self._fragment})

    def _open_file(self, content: bytes) -> None:
        try:
            self._switch_to(content)
            self.notice = (Reason("ui.file_opened"), "hint")
        except Refusal as refusal:
            self.notice = (Reason("ui.file_refused", why=refusal.reason), "wrong")
        self.send({"type": "arrive", "used": False})

    def _switch_to(self, text: str | bytes) -> None:
        self.replace_with(partial(self._open, text))

    def replace_with(self, begin_another: Callable[[], object]) -> None:
        """Set the game on the table aside for another. Draw `undo_line` beside what calls this."""
        kept, unkept = self._kept, self.unreadable and moves_in(self.current()[0]) and self._save()
        begin_another()
        leaving = [save for save in (unkept, kept) if save and save != self._save()]
        self.aside.swap(self, leaving, self._save())
        self._keep_anyway()
        self._offers_undo = bool(leaving)

    def _bring_back(self, save: str) -> None:
        self._switch_to(save)
        self.aside.swap(self, [], save)  # an earlier release may have written it otherwise
        self._offers_undo, self.notice = False, (Reason("ui.brought_back"), "hint")
        self.send({"type": "arrive", "used": False})

    def _save(self) -> str:
        game, settings = self.current()
        return json.dumps(json.loads(dumps(game)) | {"table": settings}, separators=(",", ":"))

    def keep(self) -> None:
        """Call after every change. A stored game that could not be read is left as it was."""
        self.following, self.notice, self._offers_undo = False, None, False
        if moves_in(self.current()[0]) > MAX_MOVES:
            self.notice = (Reason("ui.too_long_to_keep", most=MAX_MOVES), "wrong")
        elif self.unreadable is None:
            self._kept = self._save()
            self.store(self.key, self._kept)

    def _keep_anyway(self) -> None:
        self.unreadable = None
        self.keep()

    def _share(self) -> None:
        if not self._page:
            raise Refusal("ui.no_links_here")
        self._shared = self.current()[0]

    def _link_box(self) -> Node | None:
        """Made afresh for each drawing, so that it follows the settings. A move puts it away."""
        if self._shared != self.current()[0]:
            return None
        return link_box(f"{self._page}#{links.fragment_for(self._save())}", self.voice)

    def _undo_offer(self, said: str = "") -> Node | None:
        if not (self._offers_undo and self.aside.games):
            return None
        voice, back = self.voice, partial(self._bring_back, self.aside.games[0].save)
        undo = button(voice("ui.bring_back"), back, "quiet", name="bring", data_bring_back=True)
        said = " ".join([said, voice("ui.set_aside")]).strip()
        return h("p.hint.undo", said, " ", undo, data_undo_offer=True)

    def undo_line(self, said: str = "") -> Node | None:
        """After a link or a file, the offer is among the `notices` instead."""
        return None if self.notice else self._undo_offer(said)

    def notices(self) -> Node:
        voice, why = self.voice, self.unreadable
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

    def save_and_share(self, with_links: bool = True) -> Node:
        """A link holds the whole deal, so a table that is covered does without."""
        voice, name = self.voice, f"{self.current()[0].rules.game}.json"
        controls = h(
            ".controls",
            with_links and button(voice("ui.share"), self._share, name="share"),
            button(voice("ui.save_file"), lambda: self.download(name, self._save()), name="save"),
            file_button(voice("ui.open_file"), "open", self._open_file),
        )
        earlier = [
            button(voice(game.name), partial(self._bring_back, game.save), data_aside=True)
            for game in self.aside.games
        ]
        return fold(
            voice("ui.save_and_share"),
            controls,
            self._link_box() if with_links else None,
            h("p.count", voice("ui.share_note"), " ", voice("ui.safari_forgets")),
            earlier and h(".controls", h("span.label", voice("ui.back_to_mine")), earlier),
            data_share=True,
        )
