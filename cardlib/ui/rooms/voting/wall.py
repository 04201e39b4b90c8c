"""The teacher's panel, which the whole class sees: who is here, the question, and its votes."""

from functools import partial

from cardlib.reasons import Refusal, Voice
from cardlib.storage.class_book import ClassBook
from cardlib.storage.formats import RESULTS
from cardlib.storage.store import ADDRESS
from cardlib.teaching.questions.answer_text import given_words
from cardlib.teaching.questions.question import AnyQuestion
from cardlib.ui.classroom.homework_grid import results_grid, spreadsheet
from cardlib.ui.classroom.homework_list import file_name
from cardlib.ui.classroom.homework_shelf import Shelf
from cardlib.ui.exercises.posed import Posed
from cardlib.ui.nodes import Action, Child, Node, button, checkbox, h, progress_bar, status
from cardlib.ui.panel import Panel
from cardlib.ui.rooms.room import Member, Timer
from cardlib.ui.rooms.voting.bars import bars, options
from cardlib.ui.rooms.voting.poll import Poll, verdict_on
from cardlib.ui.rooms.voting.results import class_book
from cardlib.ui.rooms.voting.session import Item, Session
from cardlib.ui.rooms.way_in import way_in

KEEP_SECONDS = 1  # between two copies of an open vote's results
MOST_NAMES = 60  # are listed unasked, since every vote draws the wall again
Step = tuple[str, Action | None]  # a button's words, and what it does


class Wall(Panel):
    def __init__(self, session: Session, voice: Voice) -> None:
        self.session, self.room = session, session.room
        self.shelf = Shelf(voice, self.voice_in, None)
        self.asking: Node | None = None  # the question about what awaits a second touch
        self.refusal = ""  # why the question on the teacher's screen cannot be asked
        self.shows_grid = self.shows_all_names = False
        self.book: ClassBook | None = None
        self._step: int | None = None  # the last that was drawn
        self._keeping: Timer | None = None
        super().__init__(voice, (ADDRESS,))

    def redraw(self, only_if_changed: bool = False) -> None:
        if self.started and self._step != self.session.steps:
            self._step, self.shows_grid = self.session.steps, False
            self.shows_all_names &= not self.session.poll or self.session.poll.phase != "voting"
            self._keep_results()
        elif self.started and not self._keeping:  # the tab may be closed before the vote is
            self._keeping = self.room.services.after(KEEP_SECONDS, self._keep_results)
        super().redraw(only_if_changed)

    def _keep_results(self) -> None:
        """In the teacher's own storage, since the projector's lasts no longer than its tab."""
        before, self._keeping = self.book, None
        self.book = class_book(self.session, self.voice, self.voice_in)
        if self.book != before:
            text = self.book and RESULTS.dumps(self.book)
            self.send({"type": "keep", "key": RESULTS.key + self.session.id, "text": text})

    def _put(self, text: str) -> None:
        self.refusal = ""
        try:
            self.session.put(text)
        except Refusal as refusal:
            self.refusal = self.voice("vote.cannot_ask", why=refusal.reason)

    def _steps(self, item: Item, poll: Poll) -> tuple[Step | None, Step | None]:
        """The next step, and the other one that there may be."""
        session = self.session
        vote, talk, show = (partial(session.go_to, to) for to in ("voting", "talk", "shown"))
        if not poll.question:
            is_open = poll.phase == "voting"
            if poll.phase == "shown":
                return None, ("vote.sample_more", vote)
            return ("vote.sample_close", show) if is_open else ("vote.sample_open", vote), None
        match poll.phase:
            case "ready":
                return ("vote.open", vote), None
            case "voting":
                return ("vote.close", session.close), None
            case "talk":
                return ("vote.again", vote), ("vote.show", show)
            case "tally":
                return ("vote.show", show), ("vote.talk", talk) if poll.may_vote_again else None
        if poll.question.then:
            return ("ui.go_on", session.follow_on), None
        if session.dealing_for is item:
            return None, ("ui.shuffling", None)
        return None, ("vote.fresh", session.ask_fresh) if item.asked.subject else None

    def _controls(self, item: Item, poll: Poll) -> Node:
        """Their names let a press count while votes come in, but not for the step after."""

        def control(step: Step | None, key: str, look: str) -> Node | None:
            if not step:
                return None
            words, action = step
            return button(
                self.voice(words),
                action,
                look,
                name=f"{key}-{self.session.steps}",
                data_keys=(key == "PageDown" or poll.phase != "shown") and key,  # or it goes back
                data_step=words.partition(".")[2],
                data_start=poll.phase == "ready",
            )

        onward, other = self._steps(item, poll)
        return h(
            ".controls", control(onward, "PageDown", "primary"), control(other, "PageUp", "choice")
        )

    def _count(self, poll: Poll) -> Node | None:
        if poll.phase == "ready":
            return None
        voice, pupils, n = self.voice, self.session.pupils, len(poll.votes)
        said = voice("vote.answered" if poll.question else "vote.dealt", n=n, of=len(pupils))
        is_open = poll.phase == "voting"
        away = sum(each.away_since is not None and each.id not in poll.votes for each in pupils)
        return h(
            "p.votes",
            h("b", said),
            is_open and bool(away) and h("small", voice("vote.away", n=away)),
            is_open and progress_bar(said, n, len(pupils) or 1),
            data_votes=str(n),
        )

    def _question(self, game: str, poll: Poll, question: AnyQuestion) -> tuple[Child, Child]:
        """What goes before the count, and what after."""
        posed = Posed(game, question, self.voice_in(game))
        voice, said = posed.voice, list[Child]()
        if poll.phase == "shown":
            posed.answer.reveal()
            said.append(posed.solution())
            if wrong := poll.commonest_wrong():
                words = voice("vote.commonest", answer=given_words(question, wrong.given, voice))
                why = posed.once(verdict_on(question, wrong, voice).reason)
                said.append(h("p.wrong", h("b", words), " ", why, data_commonest=True))
        elif poll.phase == "talk":
            split = poll.is_worth_a_talk and [h("b", voice("vote.split")), " "]
            said.append(h("p.hint", split, voice("vote.talk_wall")))
        elif poll.phase == "voting" and not poll.may_vote_again:
            said.append(voice("vote.answer_again"))
        is_told = poll.phase in ("tally", "shown")
        listed = bars(poll, question, voice) if is_told else options(question, voice)
        return [posed.table(), listed], status(*said)

    def _vote(self) -> Node:
        item, poll = self.session.item, self.session.poll
        if not (item and poll):
            return h(".box.wall-vote", self.refusal and h("p.wrong", self.refusal, role="alert"))
        asked, said = (
            self._question(item.asked.game, poll, poll.question) if poll.question else ("", "")
        )
        count, controls = self._count(poll), self._controls(item, poll)
        return h(".box.wall-vote", asked, count, said, self.complaint_line(), controls)

    def _ask(self, question: str, label: str, action: Action) -> None:
        voice, cancel = self.voice, partial(setattr, self, "asking", None)
        yes = button(voice(label), partial(self._confirm, action), "choice", name="yes")
        no = button(voice("company.cancel"), cancel, "quiet", name="no", data_focus=True)
        self.asking = h(".sure", h("p", question), yes, no, role="alert")

    def _confirm(self, action: Action) -> None:
        self.asking = None
        self.session.count()
        self._keep_results()
        action()

    def _download(self) -> None:
        self._keep_results()
        if self.book:
            name = file_name(self.book.homework.title, self.book.homework.day.isoformat())
            self.download(f"{name}.csv", spreadsheet(self.book, self.shelf))

    def _name(self, pupil: Member) -> Node:
        is_away, question = (
            pupil.away_since is not None,
            self.voice("vote.remove_sure", who=pupil.label),
        )
        ask = partial(self._ask, question, "company.remove", partial(self.room.remove, pupil))
        label = [h("bdi", pupil.label), is_away and h("small", self.voice("company.tag.away"))]
        marks = {"data_member": pupil.label, "data_away": is_away}
        return button(label, ask, "choice", name=f"remove-{pupil.id}", key=str(pupil.id), **marks)

    def _names(self, pupils: list[Member]) -> Node:
        listed = pupils if self.shows_all_names else pupils[-MOST_NAMES:]
        show = partial(setattr, self, "shows_all_names", True)
        more = button(self.voice("vote.all_names"), show, "quiet", name="names", key="names")
        return h(".pupils", len(listed) < len(pupils) and more, map(self._name, listed))

    def _lobby(self) -> Node:
        voice, room, pupils = self.voice, self.room, self.session.pupils
        sheet = button(voice("homework.spreadsheet"), self._download, "choice", name="spreadsheet")
        if self.shows_grid and self.book:
            hide = partial(setattr, self, "shows_grid", False)
            controls = h(
                ".controls", button(voice("vote.grid_hide"), hide, "primary", name="hide"), sheet
            )
            grid = results_grid(self.book, self.book.rows, self.shelf)
            return h(".wall-lobby", h(".homework.wall-grid", controls, grid))
        show = partial(setattr, self, "shows_grid", True)
        ask_grid = partial(self._ask, voice("vote.grid_sure"), "vote.grid", show)
        ask_end = partial(self._ask, voice("vote.end_sure"), "vote.end", room.end)
        grid = button(voice("vote.grid"), ask_grid, "choice", name="grid")
        end = button(voice("vote.end"), ask_end, "quiet", name="end")
        lock = checkbox("lock", voice("company.lock"), room.is_locked, room.lock)
        people = h(
            ".lobby-side",
            h("h2.room-title", voice("vote.joined", n=len(pupils))),
            self._names(pupils),
            h("p.count", voice("vote.touch_to_remove" if pupils else "vote.nobody_yet")),
            self.asking or h(".controls", bool(self.book) and [grid, sheet], lock, end),
            bool(self.book) and h("p.count", voice("vote.results_kept")),
        )
        return h(".wall-lobby", way_in(room, self.store.page, voice), people)

    def placeholder(self) -> Node:
        return h(".box")

    def draw(self) -> Node:
        item, poll = self.session.item, self.session.poll
        samples = None
        if item and poll and not poll.question:
            samples = " ".join(f"{vote.given}/{item.asked.sample}" for vote in poll.votes.values())
        return h(
            ".wall",
            self._lobby(),
            self._vote(),
            h("button", on=self._put, takes="text", data_repeats="put", data_put=True, hidden=True),
            data_asked=item.asked.id if item else "",
            data_phase=poll.phase if poll else "idle",
            data_here=str(sum(each.away_since is None for each in self.session.pupils)),
            data_samples=samples,
            data_went="right" if item and all(each.went_right for each in item.polls) else "",
            data_refused=bool(self.refusal),
        )
