"""A table of friends with no network, whose clock and thinking a test drives."""

import json
import pickle
from types import SimpleNamespace

from cardlib.reasons import Voice
from cardlib.storage.store import ADDRESS
from cardlib.ui.rooms.kinds import Friends
from cardlib.ui.rooms.room import FOUNDER, Member, Room
from tests.support.helpers import Screen, random_move

LINK = "https://school.test/join/ABCDEFGH"


class Phone(Screen):
    """Tells its `party.listener` of all that it is sent."""

    def __init__(self, party, member, lang="en", stored=None):
        self.party, self.member, self.lang = party, member, lang
        stored = {} if stored is None else stored
        stored[ADDRESS] = LINK
        party.phones.append(self)
        party.room.set_away(member, False)
        super().__init__(party.kind.panel(member, Voice(lang)), stored)

    def show(self, frame):
        self.party.listener(self, frame)

    def send(self, message):
        self.party.listener(self, message)
        super().send(message)

    def tell(self, message):
        super().tell(message)
        self.party.settle()

    def hang_up(self):
        self.party.phones.remove(self)
        self.widget.stop()
        self.party.room.set_away(self.member, True)
        self.party.settle()

    def again(self):
        """The same browser, on a new connection."""
        return Phone(
            self.party,
            self.party.room.members.get(self.member.id, self.member),
            self.lang,
            self.stored,
        )

    @property
    def seat(self):
        return self.party.kind.seat_of(self.member)

    def moves(self):
        return self.find(data_move=..., on=...)

    def make(self, move):
        """As a touch would, though some moves take several."""
        self.widget._run(self.widget._move, move)
        assert not self.widget.frame["failure"]
        self.party.settle()


class Party:
    """It is its room's services too. The first name is the host's."""

    kind_type = Friends

    def __init__(self, game, *names, listener=lambda phone, sent: None, **settings):
        self.clock, self.timers, self.thoughts, self.phones = 0, [], [], []
        self.listener, self.has_changed = listener, False
        self._new_room()
        self.kind.open({"game": game, **settings})
        for number, name in enumerate(names):
            self.join(name, None if number else self.room.members[FOUNDER])

    def _new_room(self):
        self.room = Room("ABCDEFGH", self)
        self.kind = self.room.kind = self.kind_type(self.room)

    def knock(self, member=None, **given):
        ids = [*self.room.members, *self.room.removed, *(phone.member.id for phone in self.phones)]
        return Phone(self, member or Member(max(ids) + 1), **given)

    def join(self, name, member=None, **given):
        phone = self.knock(member, **given)
        phone.submit({"name": name})
        return phone

    def start(self):
        self.phones[0].press(data_start=True)
        return list(self.phones)

    def restart(self):
        """As a server that was killed does. Gives the phones, connected again."""
        saved, phones = json.loads(json.dumps(self.kind.saved())), self.phones
        members = self.room.members
        self.timers, self.thoughts, self.phones = [], [], []
        self._new_room()
        self.room.members = {i: Member(i, m.name, m.number, self.clock) for i, m in members.items()}
        self.kind.restore(saved)
        return [phone.again() for phone in phones]

    @property
    def state(self):
        return self.kind.live.match.state

    @property
    def mover(self):
        """The phone whose turn it is, if any."""
        return next((p for p in self.phones if self.kind.is_awaited(p.member)), None)

    def now(self):
        return self.clock

    def after(self, seconds, then):
        timer = SimpleNamespace(at=self.clock + seconds, then=then)
        timer.cancel = lambda: setattr(timer, "then", None)
        self.timers.append(timer)
        return timer

    def think(self, work, then, queue="bots"):
        self.thoughts.append((pickle.dumps(work), then))

    def changed(self):
        self.has_changed = True

    def settle(self):
        while self.has_changed:
            self.has_changed = False
            for phone in self.phones:
                if phone.widget.started and phone.member.id not in self.room.removed:
                    phone.widget.redraw(only_if_changed=True)

    def finish_thinking(self):
        while self.thoughts:
            work, then = self.thoughts.pop(0)
            then(pickle.loads(pickle.dumps(pickle.loads(work)())))
            self.settle()

    def wait(self, seconds):
        until = self.clock + seconds
        self.finish_thinking()
        while due := [timer for timer in self.timers if timer.then and timer.at <= until]:
            timer = min(due, key=lambda each: each.at)
            self.timers.remove(timer)
            self.clock = timer.at
            timer.then()
            self.settle()
            self.finish_thinking()
        self.timers = [timer for timer in self.timers if timer.then]
        self.clock, self.has_changed = until, True
        self.settle()

    def step(self, chance):
        """A person's move at random, or time for the bots."""
        if phone := self.mover:
            phone.make(random_move(self.state, chance))
        else:
            self.wait(4)

    def play_deal(self, chance):
        while not self.state.is_over:
            self.step(chance)
        for phone in self.phones:
            while phone.find(data_onward="count", data_after=...):
                phone.press(data_onward="count")
