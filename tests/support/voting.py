"""A class with no network, and questions to put to it."""

from cardlib.chance import Chance
from cardlib.storage.record import Subject
from cardlib.teaching.questions.asked import ASKED, Asked, topic_of
from cardlib.teaching.questions.question import pose
from cardlib.ui.rooms.kinds import Voting
from cardlib.ui.rooms.room import FOUNDER
from tests.support.friends import Party


def on_topic(name, seed=1):
    subject = Subject(*name.split("/"))
    question = pose(topic_of(subject), Chance(seed))
    return Asked(f"{name} {seed}", subject.game, question, subject, title="A lesson")


class Class(Party):
    kind_type = Voting

    def __init__(self, *names, **given):
        super().__init__("", **given)
        self.knock(self.room.members[FOUNDER])
        for name in names:
            self.join(name)

    @property
    def wall(self):
        return self.phones[0]

    @property
    def pupils(self):
        return self.phones[1:]

    @property
    def phase(self):
        return self.wall.find(data_phase=...)[0]["data-phase"]

    def put(self, asked):
        self.wall.press(ASKED.dumps(asked) if asked else "", data_put=True)

    def ask(self, asked):
        self.put(asked)
        self.wall.press(data_start=True)

    def key(self, *keys):
        for key in keys:
            self.wait(0.2)
            self.wall.press(data_keys=key)

    def choose(self, *options):
        """Each pupil in turn touches the option with that number, if they have one."""
        for phone, option in zip(self.pupils, options, strict=False):
            if option is not None:
                phone.act(phone.find(data_answer=True)[option])
        self.wait(0.2)
