"""A pupil's screen: the door, each question, and the reason for their own answer."""

from functools import partial
from secrets import token_hex

from cardlib.baccarat.coach.dealer import Dealer
from cardlib.baccarat.coach.outcomes import RESULTS
from cardlib.reasons import Voice, member
from cardlib.storage.formats import LEARNER, TOPIC, TRIED
from cardlib.storage.learners import name_slot, tidy_name
from cardlib.storage.record import LONGEST_NAME, Outcome, Tried
from cardlib.storage.store import TODAY
from cardlib.teaching.course.memory import Memory
from cardlib.teaching.questions.answer_text import given_words
from cardlib.teaching.questions.question import AnyQuestion, in_turn
from cardlib.ui.exercises.answers import answer_for
from cardlib.ui.exercises.posed import Posed
from cardlib.ui.nodes import Child, Node, button, field, h, status, submit, text_input
from cardlib.ui.panel import Panel
from cardlib.ui.rooms.room import Member
from cardlib.ui.rooms.voting.poll import Poll, Vote, verdict_on, vote_for
from cardlib.ui.rooms.voting.session import Item, Session
from cardlib.vocabulary import plain

MOST_COUPS_SHOWN = 100


def _outcome(item: Item, id: int) -> Outcome | None:
    """As in an exercise, it is settled by the first wrong answer, or the last right one."""
    shown = [poll.votes_of(id) for poll in item.polls if poll.phase == "shown"]
    if any(not vote.right for votes in shown for vote in votes):
        return "wrong"
    assert item.asked.question
    return "right" if all(shown) and len(shown) == len(in_turn(item.asked.question)) else None


class Phone(Panel):
    def __init__(self, session: Session, me: Member, voice: Voice) -> None:
        self.session, self.room, self.me = session, session.room, me
        self.is_another = self.is_changing = False
        self._ballot: object = None  # the one that `_answer` is half made for
        self._drawn: object = None
        self._since = 0  # the first frame of that ballot
        self._marks = f"class/{session.id}#"
        super().__init__(voice, (TODAY, f"{TOPIC.key}*", f"{TRIED.key}{self._marks}*"))

    def start(self) -> None:
        self.session.phones.setdefault(self.me.id, []).append(self)
        if (learner := self.store.learner) and learner.id in self.session.expected:
            self.session.expected.remove(learner.id)
            self.room.admit(self.me, learner.name)

    def stored_elsewhere(self) -> None:
        self._drawn = None

    def stop(self) -> None:
        phones = self.session.phones
        if others := [each for each in phones.pop(self.me.id, []) if each is not self]:
            phones[self.me.id] = others

    def redraw(self, only_if_changed: bool = False) -> None:
        """Another's vote costs this phone nothing, and its own shows once it has been saved."""
        session, id = self.session, self.me.id
        is_latest = session.phones.get(id, [None])[-1] is self
        now = session.steps, self.me.label, is_latest, session.poll and session.poll.votes.get(id)
        if id in session.gathered:
            self._drawn = None
        elif now != self._drawn or not only_if_changed:
            self._drawn = now
            if is_latest:  # or two tabs would each count the same miss
                self._add_to_practice()
            super().redraw(only_if_changed)

    def _answers(self, name: str, value: object, revision: object, automatic: bool) -> bool:
        is_late = not isinstance(revision, int) or revision < self._since
        return not is_late and super()._answers(name, value, revision, automatic)

    def _add_to_practice(self) -> None:
        """The browser marks what it has counted, so a phone that slept catches up, and once."""
        opened = (item for item in self.session.items if item.polls[0].phase != "ready")
        for number, item in enumerate(opened):
            name, question, subject = (
                f"{self._marks}{number}",
                item.asked.question,
                item.asked.subject,
            )
            is_new = TRIED.key + name not in self.store.texts
            if is_new and question and subject and (outcome := _outcome(item, self.me.id)):
                Memory(self.store).note(subject, outcome, question)
                self.store.put(TRIED, name, Tried(outcome, outcome))

    def _join(self, typed: dict[str, str]) -> None:
        """Another name than this learner's is another learner, with a vote of their own."""
        store, name = self.store, tidy_name(typed.get("name", ""))
        learner = store.learner
        if self.is_another or (learner and plain(learner.name) != plain(name)):
            self.room.check_door()
            name_slot(store, slot := token_hex(4), name)
            if (new := store.get(LEARNER, slot)) and len(self.session.expected) < 1000:
                self.session.expected.add(new.id)
            self.send({"type": "choose", "slot": slot, "carried": ""})
            return
        self.room.admit(self.me, name)
        if not learner:
            name_slot(store, store.slot, name)

    def _door(self) -> Node:
        voice, learner = self.voice, self.store.learner
        offered = learner.name if learner and not self.is_another else ""
        name = field(
            voice("company.your_name"), text_input("name", offered, maxlength=LONGEST_NAME)
        )
        go = submit(voice("company.join"), data_join=True)
        back = partial(setattr, self, "is_another", False)
        return h(
            ".box.door",
            h("h2.room-title", voice("vote.door")),
            h("p", voice("vote.door_why")),
            h("form.name-form", name, go, on=self._join, name="join", key="join"),
            self.is_another and button(voice("company.cancel"), back, "quiet"),
            status(self.complaint_line()),
        )

    def _give(self, poll: Poll, answer: object) -> None:
        assert poll.question
        self.session.vote(self.me, poll, vote_for(poll.question, answer, self.voice))
        self.is_changing = False

    def _deal(self, poll: Poll, coups: int) -> None:
        if self.me.id not in {*poll.votes, *self.session.gathered}:
            results = Dealer().deal(coups)
            shown = "".join(map(str, results)) if coups <= MOST_COUPS_SHOWN else ""
            wins = results.count(RESULTS.index("banker"))
            self.session.vote(self.me, poll, Vote(str(wins), typed=shown))

    def _sample(self, poll: Poll, coups: int) -> tuple[str, Child]:
        voice, prompt = self.voice, h("p.prompt", self.voice("vote.sample_ask", coups=coups))
        if vote := poll.votes.get(self.me.id):
            winners = [RESULTS[int(digit)] for digit in vote.typed]
            beads = (h("li", voice(member("vote.won", each)), data_won=each) for each in winners)
            said = voice("vote.sample_dealt", wins=int(vote.given), coups=coups)
            return "sent", [prompt, h("ol.coups", beads), status(h("p.sent", said))]
        if poll.phase != "voting":
            return "closed", [prompt, status(voice("vote.closed"))]
        deal = button(
            voice("vote.sample_deal"), partial(self._deal, poll, coups), "primary", data_deal=True
        )
        return "asking", [prompt, h(".controls", deal)]

    def _own_reasons(self, poll: Poll, posed: Posed) -> list[Child]:
        voice = posed.voice

        def judged(vote: Vote, code: str) -> Node:
            verdict = verdict_on(posed.question, vote, voice)
            said = voice(code, answer=given_words(posed.question, vote.given, voice))
            return posed.judged(verdict, said, " ", data_own="right" if verdict.right else "wrong")

        if not (votes := poll.votes_of(self.me.id)):
            return [voice("vote.no_answer"), posed.solution()]
        first, last = votes[0], votes[-1]
        was_wrong = not first.right and first.given != last.given
        return [
            judged(last, "vote.you_said"),
            not last.right and posed.solution(),
            was_wrong and judged(first, "vote.you_said_first"),
        ]

    def _question(self, game: str, poll: Poll, question: AnyQuestion) -> tuple[str, Child]:
        if self._ballot is not poll.votes:
            self._ballot, self._since, self.is_changing = poll.votes, self._revision + 1, False
            self._answer, self.complaint = answer_for(question, partial(self._give, poll)), ""
            self._answer.is_vote = True
        is_open, vote = poll.phase == "voting", poll.votes.get(self.me.id)
        is_asking = is_open and (self.is_changing or not vote)
        posed = Posed(game, question, self.voice_in(game), self._answer if is_asking else None)
        voice = posed.voice
        if is_asking:
            controls = h(".controls", posed.controls(), key=str(self._since))
            again = not poll.may_vote_again and voice("vote.answer_again")
            return "asking", [posed.table(), controls, status(self.complaint_line() or again)]
        if poll.phase == "shown":
            posed.answer.reveal()
            return "shown", [posed.table(), status(*self._own_reasons(poll, posed))]
        own = vote and voice("vote.you_said", answer=given_words(question, vote.given, voice))
        next_up = {"voting": "vote.sent", "talk": "vote.talk_phone"}.get(poll.phase, "vote.closed")
        change = partial(setattr, self, "is_changing", True)
        return "sent" if is_open else poll.phase, [
            posed.table(),
            status(h("p.sent", own and h("b", own), " ", voice(next_up))),
            is_open
            and h(".controls", button(voice("vote.change"), change, "quiet", data_change=True)),
        ]

    def placeholder(self) -> Node:
        return h(".box")

    def draw(self) -> Node:
        voice, item, poll = self.voice, self.session.item, self.session.poll
        if self.is_another or not self.room.has(self.me):
            return self._door()
        body: Child
        if not (item and poll) or poll.phase == "ready":
            state, body = "waiting", [h("p.prompt", voice("vote.in")), status(voice("vote.wait"))]
        elif poll.question:
            state, body = self._question(item.asked.game, poll, poll.question)
        else:
            state, body = self._sample(poll, item.asked.sample)
        other = button(voice("who.not_you"), partial(setattr, self, "is_another", True), "quiet")
        who = h("p.pupil", h("bdi", self.me.label), other)
        return h(".phone", h(".box.exercise", body), who, data_phone=state)
