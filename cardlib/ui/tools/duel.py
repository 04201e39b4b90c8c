"""Learners' own bots in a duel or a round robin, a few deals for each message from the browser."""

import time
from functools import partial

from cardlib.options import BaseRules
from cardlib.reasons import Reason, Voice, member
from cardlib.storage.saves import dumps
from cardlib.teaching.contest.entrants import Entries, Entry, entrants
from cardlib.teaching.contest.referee import Forfeit
from cardlib.teaching.contest.round_robin import RoundRobin
from cardlib.ui.boards import board_for
from cardlib.ui.boards.scene import Scene
from cardlib.ui.nodes import Child, Node, button, fold, grid, h, progress_bar, status, timer
from cardlib.ui.panel import Panel

SECONDS_AT_A_TIME = 0.2
SEED = 0  # every run meets the same deals, so a change in the figures is a change in the bot


class Contesting(Panel):
    def __init__(self, voice: Voice, rules: BaseRules, bots: Entries, deals: int) -> None:
        self.game, self.deals = rules.game, deals
        self.fresh = partial(RoundRobin, rules, entrants(rules.game, bots), deals, SEED)
        self.contest, self.running = self.fresh(), False
        super().__init__(voice)

    def _start(self) -> None:
        """After Stop, it goes on from where it was."""
        if self.contest.is_over:
            self.contest = self.fresh()
        self.running = True

    def _play_some(self) -> None:
        until, self.running = time.monotonic() + SECONDS_AT_A_TIME, False
        while not self.contest.is_over and time.monotonic() < until:
            self.contest.play_deal()
        self.running = not self.contest.is_over

    def box(self, title: str, count: str, bar: Node, start: str, *below: Child) -> Node:
        halt = partial(setattr, self, "running", False)
        stop = button(self.voice("ui.duel_stop"), halt, name="stop", key="go")
        held = self.projected and not self.contest.is_over
        go = button(start, self._start, "primary", key="go", data_keys=held and "PageDown")
        return h(
            ".box.duel",
            h(".head", h("p.prompt", title), h("span.count", count)),
            bar,
            h(".controls", stop if self.running else go),
            self.running and timer(self._play_some),
            *below,
            data_held=held,
        )

    def told(self, forfeit: Forfeit, **attrs: object) -> Node:
        return h("p.wrong", self._voice_at(forfeit)(forfeit.reason), **attrs)

    def _voice_at(self, forfeit: Forfeit) -> Voice:
        return board_for(forfeit.view.rules.game).voice_for(self.voice, forfeit.view)

    def position(self, forfeit: Forfeit, **attrs: object) -> Node:
        view, voice = forfeit.view, self._voice_at(forfeit)
        game = view.rules.game
        return fold(
            voice("contest.position", name=forfeit.name),
            h(".show", board_for(game).draw(view, Scene(voice))),
            h("p", voice("contest.legal", moves=", ".join(view.legal_moves()))),
            h(".controls", button(voice("contest.save_position"), partial(self._save, forfeit))),
            **attrs,
        )

    def _save(self, forfeit: Forfeit) -> None:
        self.download(f"{forfeit.view.rules.game}-forfeit.json", dumps(forfeit.state))


class Duel(Contesting):
    def __init__(
        self, voice: Voice, rules: BaseRules, bot: Entry, rival: Entry, deals: int
    ) -> None:
        self.level = rival if isinstance(rival, str) else None
        super().__init__(voice, rules, [bot, rival], deals)

    def _result(self) -> Node:
        voice, result = self.voice, self.contest.pairings[0].result()
        if result.forfeit:
            return self.told(result.forfeit, data_result="forfeit")
        kind = "unclear" if result.winner is None else "better" if result.lead > 0 else "worse"
        verdict, figures = result.verdict(), result.figures()
        if self.level:
            figures = Reason("ui.duel_figures", mean=result.lead, low=result.low, high=result.high)
            if result.winner is not None:
                verdict = Reason("ui.duel_better" if kind == "better" else "ui.duel_worse")
        also = "right" if kind == "better" else "hint"
        return h("p", h("b", voice(verdict)), " ", voice(figures), also=also, data_result=kind)

    def draw(self) -> Node:
        voice, pairing = self.voice, self.contest.pairings[0]
        played, forfeit = len(pairing.leads), pairing.forfeit
        name, rival = self.contest.names
        title = voice("contest.title", name=name, rival=rival)
        if self.level:
            title = voice("ui.duel_title", name=name, level=Reason(member("ui.level", self.level)))
        return self.box(
            title,
            voice("ui.duel_count", n=played, of=self.deals),
            progress_bar(title, played, self.deals),
            voice("ui.duel_start"),
            status(self._result() if (played > 1 or forfeit) and not self.running else None),
            self.position(forfeit, open=not self.projected) if forfeit else None,
        )

    def __repr__(self) -> str:
        name, rival = self.contest.names
        return f"Duel({self.game}: {name} against {rival}, {self.deals} deals)"


class League(Contesting):
    def draw(self) -> Node:
        voice, table = self.voice, self.contest.table()
        settled, matches = self.contest.settled, len(self.contest.pairings)
        head, *rows = table.cells(voice)
        title, ended = voice("contest.round_robin"), self.contest.is_over and "table"
        return self.box(
            title,
            voice("contest.pairings", n=settled, of=matches),
            progress_bar(title, settled, matches),
            voice("contest.start"),
            grid(head, rows, "league", data_result=ended),
            h("p.count", voice("contest.key")),
            status(*map(self.told, table.forfeits)),
            map(self.position, table.forfeits),
        )

    def __repr__(self) -> str:
        return f"RoundRobin({self.game}: {', '.join(self.contest.names)}; {self.deals} deals)"
