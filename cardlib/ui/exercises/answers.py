"""The ways to answer a question: touch a card, choose a button, pick several, or type a number."""

from functools import partial
from typing import Generic, TypeVar, cast

from cardlib.cards import Card, Cards
from cardlib.reasons import Reason, Refusal
from cardlib.teaching.questions.question import AnyQuestion, Choose, Group, Number, Select
from cardlib.teaching.questions.verdicts import Option
from cardlib.ui.boards.scene import Scene
from cardlib.ui.nodes import Action, Attrs, Child, Node, button, field, h, submit, text_input

Q = TypeVar("Q", bound=AnyQuestion, covariant=True)


class Answer(Generic[Q]):
    """Holds what the learner has picked so far. `give` is None once the question is solved."""

    reveal_label = "ask.show_answer"
    is_vote = False  # it is sent off, and nothing may tell of the right answer

    def __init__(self, question: Q, give: Action | None) -> None:
        self.question, self.give = question, give
        self.shows_solution = self.is_right = False
        self.last: object = None  # what was last judged, until the learner changes it
        self.held: object = None  # what a class has answered, and is not yet judged
        self.holds = False

    def close(self, right: bool) -> None:
        """Take no more answers. After a wrong one, show what was right."""
        self.give, self.is_right = None, right
        self.shows_solution |= not right

    def so_far(self) -> object:
        """What a class has picked or typed, to be judged at the reveal. None if nothing."""
        return self.held

    def hold(self, given: object) -> None:
        self.held = given

    def reveal(self) -> None:
        self.close(False)

    def touch(self, card: Card) -> Attrs:
        return {}

    def table(self, scene: Scene) -> Node | None:
        """A table of the answer's own, in place of the board's."""
        return None

    def controls(self, scene: Scene) -> Child:
        return None

    def solution(self) -> Reason:
        return Reason("ui.hint_answer", answers=tuple(self.question.solutions))

    def _changed(self, *_typed: str) -> None:
        self.last = None

    def _option(self, option: object, is_solution: bool, on: Action | None) -> Attrs:
        marked = self.shows_solution and is_solution
        tried = ("right" if self.is_right else "wrong") if option == self.last else ""
        picked = self.give is not None and option == self.held
        also = f"{'picked' if picked else tried} {'solution' * marked}"
        return {"on": on if self.give else None, "also": also, "data_solution": marked}


class ChooseAnswer(Answer[Choose]):
    def hold(self, given: object) -> None:
        self.held = None if given == self.held else given

    def _attrs(self, option: Option) -> Attrs:
        give = self.give and partial(self.give, option)
        return self._option(option, self.question.judge(option).right, give) | {"data_answer": True}

    def touch(self, card: Card) -> Attrs:
        return _without_idle(self._attrs(card)) if card in self.question.verdicts else {}

    def controls(self, scene: Scene) -> list[Node]:
        buttons = []
        for option in self.question.verdicts:
            if isinstance(option, Reason):
                attrs = self._attrs(option)
                sign = "suit" in option.facts and scene.sign(str(option["suit"]))
                also = f"choice {attrs.pop('also')}"
                buttons.append(button([sign, scene.voice(option)], also=also, **attrs))
        return buttons


class PickingAnswer(Answer[Q]):
    picked: tuple[Card, ...] = ()
    reveal_label = "ui.check"  # as these questions tell the class to press it

    def _toggle(self, card: Card) -> None:
        others = tuple(each for each in self.picked if each is not card)
        self.picked = others if card in self.picked else (*others, card)
        self._changed()

    def _check(self) -> None:
        assert self.give
        self.give(self.so_far() or ())

    def controls(self, scene: Scene) -> Child:
        check = self.give and self._check
        return button(scene.voice("ui.check"), check, "primary", data_check=True)

    def _pickable(self, card: Card, is_solution: bool) -> Attrs:
        attrs = self._option(card, is_solution, partial(self._toggle, card))
        if card in self.picked:
            attrs["also"] = f"{attrs['also']} picked"
        pressed = str(card in self.picked).lower() if self.give else None
        return _without_idle(attrs | {"data_answer": True, "aria_pressed": pressed})


class GroupAnswer(PickingAnswer[Group]):
    groups: tuple[Cards, ...] = ()

    def _group(self) -> None:
        if reason := self.question.why_not(self.picked):
            raise Refusal(reason)
        self.groups, self.picked = (*self.groups, Cards(sorted(self.picked))), ()
        self._changed()

    def _ungroup(self, group: Cards) -> None:
        self.groups = tuple(each for each in self.groups if each != group)
        self._changed()

    def so_far(self) -> object:
        if self.picked:
            self._group()
        return self.groups or None

    def reveal(self) -> None:
        super().reveal()
        self.groups, self.picked = tuple(self.question.solutions[0]), ()

    def touch(self, card: Card) -> Attrs:
        for group in self.groups:
            if card in group:
                ungroup = self.give and partial(self._ungroup, group)
                return _without_idle({"on": ungroup, "data_grouped": True})
        best = (str(n) for n, group in enumerate(self.question.solutions[0]) if card in group)
        belongs = next(best, None)
        return self._pickable(card, belongs is not None) | {
            "data_solution": self.shows_solution and belongs
        }

    def table(self, scene: Scene) -> Node:
        loose = cast(Cards, self.question.shown).without(
            *(card for group in self.groups for card in group)
        )
        return h(
            ".felt",
            h(".facts", h("span.fact", scene.voice(self.question.progress(self.groups)))),
            h(".spread", (scene.fan(group, "group") for group in self.groups)),
            scene.fan(loose, "hand"),
        )

    def controls(self, scene: Scene) -> Child:
        label, group = scene.voice("ui.group"), self.give and self._group
        return [button(label, group, "choice", data_group=True), super().controls(scene)]

    def solution(self) -> Reason:
        groups = tuple(Reason("ui.hint_group", cards=group) for group in self.question.solutions[0])
        return Reason("core.sentences", all=groups)


class SelectAnswer(PickingAnswer[Select]):
    def so_far(self) -> object:
        return self.picked or None

    def reveal(self) -> None:
        super().reveal()
        self.picked = tuple(self.question.solutions[0])

    def _check(self) -> None:
        if not (self.picked or self.is_vote) and self.question.solutions[0]:
            raise Refusal("ui.pick_first")
        super()._check()

    def touch(self, card: Card) -> Attrs:
        verdict = self.question.verdicts.get(card)
        return self._pickable(card, verdict.right) if verdict else {}

    def solution(self) -> Reason:
        cards = self.question.solutions[0]
        return Reason("ui.hint_cards", cards=cards) if cards else Reason("ui.hint_no_cards")


class NumberAnswer(Answer[Number]):
    def hold(self, given: object) -> None:
        self.held = str(given).strip() or None

    def controls(self, scene: Scene) -> Node:
        give = self.give
        # A phone's number pad has no minus or slash, so the full keyboard is left in place.
        retyped = self._changed if give and self.last is not None else None
        typed = give if self.holds else retyped
        box = text_input(
            "answer", on=typed, readonly=give is None, enterkeyhint="done", maxlength=24
        )
        return h(
            "form.inline",
            field(scene.voice("ui.your_answer"), box),
            submit(
                scene.voice("vote.send" if self.is_vote else "ui.check"),
                data_check=True,
                aria_disabled=None if give else "true",
            ),
            name="typed",
            on=lambda fields: give and give(fields.get("answer", "")),
            data_solution=self.shows_solution and self.question.solutions[0],
        )


def _without_idle(attrs: Attrs) -> Attrs:
    return {name: value for name, value in attrs.items() if value is not None}


def answer_for(question: AnyQuestion, give: Action | None) -> Answer[AnyQuestion]:
    if isinstance(question, Choose):
        return ChooseAnswer(question, give)
    if isinstance(question, Select):
        return SelectAnswer(question, give)
    if isinstance(question, Number):
        return NumberAnswer(question, give)
    return GroupAnswer(question, give)
