"""The smallest kind of room, with which the hall is tested apart from any game."""

import os
import time
from functools import partial

from cardlib.reasons import Refusal
from cardlib.ui.nodes import h
from cardlib.ui.panel import Panel
from cardlib.ui.rooms.kinds import KINDS


class Tally:
    most_members, passes_host = 3, True

    def __init__(self, room):
        self.room, self.services, self.count, self.redraw_seconds = room, room.services, 0, 0

    def open(self, settings):
        if "refuse" in settings:
            raise Refusal("who.name_needed")
        self.redraw_seconds = settings.get("redraw", 0)

    def saved(self):
        return {"count": self.count}

    def restore(self, saved):
        self.count = saved["count"]

    def panel(self, member, voice):
        return TallyPanel(self, member, voice)

    def moved(self, member):
        pass

    def add(self, more=1):
        self.count += more
        self.services.changed()

    def fail(self):
        self.add(100)
        raise RuntimeError("a fault in a timer")


class TallyPanel(Panel):
    game = "cruce"

    def __init__(self, tally, member, voice):
        self.tally, self.room, self.member = tally, tally.room, member
        super().__init__(voice)

    def draw(self):
        tally, room, services = self.tally, self.room, self.tally.services
        if not self.member.name:
            form = h(
                "form", h("input", name="name"), on=lambda f: room.admit(self.member, f["name"])
            )
            return h("div", form, self.complaint_line())
        actions = {
            "add": tally.add,
            "think": lambda: services.think(partial(int, "10"), tally.add),
            "ponder": lambda: services.think(partial(time.sleep, 60), print, "experts"),
            "crash": lambda: services.think(partial(os._exit, 1), print),
            "fail": lambda: services.after(0, tally.fail),
        }
        if self.member is room.host:
            actions |= {
                "lock": lambda: room.lock(not room.is_locked),
                "remove": lambda: room.remove([*room.members.values()][-1]),
                "end": room.end,
            }
        return h(
            "div",
            h("p", f"{tally.count} {self.voice.lang} {self.voice.pack}", data_count=tally.count),
            [h("p", m.label, data_away=m.away_since and m.label) for m in room.members.values()],
            [h("button", name, on=action, data_does=name) for name, action in actions.items()],
        )


KINDS["tally"] = Tally
