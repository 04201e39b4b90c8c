"""The switch between the Hungarian pack and its French stand-ins. The browser remembers it."""

from typing import Any

from cardlib.art import PACKS
from cardlib.reasons import member
from cardlib.storage.formats import PACK
from cardlib.storage.record import Pack
from cardlib.ui.nodes import Node, field, h, select
from cardlib.ui.panel import Panel


class PackSwitch(Panel):
    game = "cruce"

    def _choose(self, pack: Any) -> None:
        self.store.put(PACK, "", Pack(pack), over_damage=True)
        self.voice = self.voice_in(self.game)

    def draw(self) -> Node:
        names = {pack: self.voice(member("ui.pack", pack)) for pack in PACKS}
        menu = select("pack", names, self.voice.pack, self._choose)
        return h(".packs", field(self.voice("ui.pack"), menu))

    def __repr__(self) -> str:
        return f"PackSwitch({', '.join(PACKS)})"
