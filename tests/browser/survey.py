"""Is all in view? Widgets are worked here, and their frames are replayed in one real page.

The replay presses what was pressed, so the page scrolls as it would for a learner.
"""

import json

from cardlib.chance import Chance
from cardlib.site.prose import Prepared
from cardlib.teaching.course.manifest import notebooks_folder
from cardlib.ui.boards.steps import Steps
from cardlib.ui.cells import Notebook
from cardlib.ui.exercises.drill import Drill
from cardlib.ui.exercises.exercise import Exercise
from cardlib.ui.table.stage import Stage
from tests.support.helpers import Screen

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
SURVEYED = (Stage, Steps, Exercise, Drill)
REPLAY = """async ([prose, steps]) => {
    const runtime = await Object.values(cardlibRuntimes)[0].ready;
    globalThis.unmount?.();
    const old = document.querySelector('main'), main = old.cloneNode();
    const isPlayPage = main.matches('.play');
    const output = '<div class="output" data-kind data-awake></div>';
    main.innerHTML = isPlayPage ? output : `<section class="part">${prose}${output}</section>`;
    main.append(...old.querySelectorAll('.turn-page'));
    old.replaceWith(main);
    scrollTo(0, 0);
    const state = { _reads: [], _frame: { tree: ['div', {}, []] } }, handlers = {};
    const model = { get: name => state[name], on: (name, run) => handlers[name] = run, send() {} };
    globalThis.unmount = runtime.mount(model, main.querySelector('.output'));
    const root = main.querySelector('.cl'), box = each => each.getBoundingClientRect();
    const together = '.cl-prompt, .cl-felt, .cl-moves > *, .cl-stepper, .cl-status, '
        + '.cl-box:not(.cl-play) > .cl-controls' + (isPlayPage ? ', .cl-standing, .cl-help' : '');
    let isBegun = isPlayPage;
    return JSON.parse(steps).map(([name, frame]) => {
        const control = root.querySelector(`[data-on="${name}"]:not([data-after])`);
        // Before the first touch, the learner scrolls no further than to see the control.
        if (control && !isBegun) control.scrollIntoView({ block: 'nearest' });
        const timers = [], { setTimeout: later } = globalThis;
        globalThis.setTimeout = run => timers.push(run);
        control?.matches('form') ? control.requestSubmit()
            : control?.dispatchEvent(new MouseEvent('click', { bubbles: true, detail: 1 }));
        isBegun ||= Boolean(control);
        state._frame = frame;
        handlers['change:_frame']();
        globalThis.setTimeout = later;
        timers.forEach(run => run()); // the finger rests
        const boxes = [...root.querySelectorAll(together)]
            .filter(each => !each.closest('.cl-fold')).map(box).filter(each => each.height);
        const top = Math.min(...boxes.map(each => each.top));
        const bottom = Math.max(...boxes.map(each => each.bottom));
        const beyond = isBegun ? Math.max(-top, 0) + Math.max(bottom - innerHeight, 0)
            : bottom - top - innerHeight;
        const { left, right } = box(root.firstChild);
        const sideways = [...root.querySelectorAll('.cl-felt .cl-card, .cl-moves > *')].map(box)
            .filter(each => each.width).map(each => Math.max(left - each.left, each.right - right));
        return Math.round(Math.max(0, beyond + (isPlayPage ? scrollY : 0), ...sideways));
    });
}"""


class Recording(Screen):
    """Keeps each frame, with the name of the action that led to it."""

    def __init__(self, widget):
        super().__init__(widget)
        self.steps = [(None, self.widget.frame)]

    def act(self, attrs, value=None):
        super().act(attrs, value)
        self.steps.append((attrs["on"], self.widget.frame))

    def try_one(self, found):
        for attrs in found[:1]:
            self.act(attrs)
        return bool(found)

    def usable(self, **wanted):
        return self.find(on=..., **wanted)


def answer_wrongly(screen):
    if screen.find(name="typed"):
        return screen.submit({"answer": "987"})
    screen.try_one([a for a in screen.usable(data_answer=...)[::-1] if "data-solution" not in a])
    screen.try_one(screen.usable(data_check=...))


def work_a_question(screen):
    """A guess, every hint, a wrong answer under them all, and then the right one."""
    answer_wrongly(screen)
    while screen.try_one(screen.usable(data_hint=...)):
        pass
    if screen.find(data_hint=...):
        answer_wrongly(screen)
    if screen.usable(name="typed", data_solution=...):
        screen.submit({"answer": str(screen.find(name="typed")[0]["data-solution"])})
    elif not screen.find(data_check=...):
        screen.try_one(screen.usable(data_solution=...))
    if screen.try_one(screen.usable(data_then=...)):
        work_a_question(screen)


def work_a_table(screen, most):
    """A deal. On every third turn come an illegal card, a hint, and a question about it."""
    chance, turns = Chance(3, "test"), 0
    while len(screen.steps) < most:
        if screen.try_one(screen.usable(data_after=...) or screen.usable(data_onward="count")):
            continue
        if screen.find(data_onward=...):
            return
        if (turns := turns + 1) % 3 == 1:
            screen.try_one([a for a in screen.usable(data_card=...) if "barred" in a["class"]])
            if screen.try_one(screen.usable(data_hint=...)):
                moves = screen.usable(data_move=...)
                screen.try_one([move for move in moves if "data-suggested" not in move])
        choices = (
            screen.usable(data_anyway=...)
            or screen.usable(data_suggested=..., data_move=...)
            or screen.usable(data_suggested=..., aria_pressed="false")
            or screen.usable(data_move="deal") * 9 + screen.usable(data_move=...)
            or screen.usable(data_card=..., aria_pressed="false")
        )
        if not choices:
            return
        screen.act(chance.pick(choices))


def worked(widget, most=70):
    screen = Recording(widget)
    if isinstance(screen.widget, Stage):
        work_a_table(screen, most)
    elif isinstance(screen.widget, Steps):
        while len(screen.steps) < most and screen.try_one(screen.usable(data_step="next")):
            pass
    else:
        work_a_question(screen)
    return screen.steps


def widgets_in(lesson, parts=None, most=40):
    """For each table, question and demonstration: its place, its part's prose, and its frames."""
    file = notebooks_folder() / f"{lesson}.ipynb"
    prepared = Prepared.of(file, file.parent)
    notebook, part, prose = Notebook(), 1, ""
    for place, passages in enumerate(prepared.passages):
        if place not in prepared.sources:
            for passage in passages:
                part, prose = (passage.part, "") if passage.part else (part, prose)
                prose += f'<div class="prose">{passage.html}</div>'
        elif "ipywidgets" not in prepared.sources[place]:  # `link` needs real widgets
            for _, shown in notebook.run(prepared.sources[place]):
                if isinstance(shown, SURVEYED) and part in (parts or [part]):
                    yield f"{lesson}#part-{part}", prose, worked(shown, most)


def out_of_view(page, steps, prose):
    """For each frame, by how many pixels what belongs together misses the screen."""
    return page.evaluate(REPLAY, [prose, json.dumps(steps)])
