"""The panel of house rules, made from the fields of a game's `Rules`."""

from collections.abc import Callable, Container
from dataclasses import Field, fields

from cardlib import catalogue
from cardlib.options import SWITCH, BaseRules
from cardlib.reasons import Reason, Refusal, Voice, member, of_game
from cardlib.ui.boards.base import AnyBoard, Options
from cardlib.ui.nodes import Child, Node, checkbox, field, fold, h, select, submit
from cardlib.ui.table.presets import preset_button, preset_group, preset_rules


def value_name(voice: Voice, game: str, option: str, value: object) -> str:
    codes = (of_game(game, "option", option, value), member("ui.option", value))
    return next((voice(code) for code in codes if catalogue.has(voice.lang, code)), str(value))


def rules_in_words(voice: Voice, rules: BaseRules, but: Container[str] = ()) -> str:
    """Those that differ from the usual."""
    game = rules.game
    return " · ".join(
        f"{voice(of_game(game, 'option', name))}: {value_name(voice, game, name, value)}"
        for name, value in rules.changed().items()
        if name not in but
    )


class HouseRules:
    """Keeps what was chosen, even when the rules refuse it, until it is put right."""

    def __init__(
        self, board: AnyBoard, rules: BaseRules, apply: Callable[[BaseRules], None]
    ) -> None:
        self.board, self.apply = board, apply
        self._fillings, self._starts, self._refuses_preset = 0, 0, False
        self.fill(rules)

    def fill(self, rules: BaseRules) -> None:
        """Show the rules that are now in play."""
        self.in_play = rules
        self._show(rules)
        self._preset_in_play = self._preset_shown

    def _show(self, rules: BaseRules) -> None:
        self.shown = rules
        self.rules_type, self.chosen = type(rules), dict(vars(rules))
        self.refusal: Reason | None = None
        self._fillings += 1
        # An option that follows from the others goes back to doing so.
        for each in fields(rules):
            if each.default is None and self.rules_type(**self.chosen | {each.name: None}) == rules:
                self.chosen[each.name] = None
        self._filled = dict(self.chosen)
        named = preset_rules(self.board, rules, self.chosen)
        self._preset_shown = next((name for name in named if named[name] == rules), None)
        self._in_force = [
            preset
            for preset in self.board.presets.values()
            if all(v in (self.chosen[n], vars(rules)[n]) for n, v in preset(self.chosen).items())
        ]

    def _with_presets_kept(self) -> Options:
        """A preset may depend on the table, as a whole hand's size does. It follows a change."""
        changed = {n: value for n, value in self.chosen.items() if value != self._filled[n]}
        options = dict(self.chosen)
        for preset in self._in_force:
            options |= preset(options) | changed
        return options

    def _values(self, option: Field[object]) -> list[object]:
        offered = [*[None] * (option.default is None), *option.metadata["offered"]]
        return list(dict.fromkeys([*offered, self.chosen[option.name]]))

    def _submit(self, form: dict[str, str]) -> None:
        for option in fields(self.rules_type):
            by_text = {str(value): value for value in self._values(option)}
            text = form.get(option.name, "False")
            self.chosen[option.name] = by_text.get(text, self.chosen[option.name])
        preset = self.board.presets.get(form.get("preset", ""))
        try:
            rules = self.rules_type(
                **(preset(self.chosen) if preset else self._with_presets_kept())
            )
        except Refusal as refusal:
            self.refusal, self._refuses_preset = refusal.reason, bool(preset)
            return
        if preset:
            self._show(rules)
            self._preset_shown = form["preset"]
        else:
            self.fill(rules)
            self.apply(rules)
            self._starts += 1

    def _control(self, option: Field[object], voice: Voice) -> Node:
        game, chosen = self.board.game, self.chosen[option.name]
        code = of_game(game, "option", option.name)
        label, note = voice(code), voice(member(code, "note"))
        if option.metadata["allowed"] is SWITCH and option.default is not None:
            return checkbox(option.name, label, chosen, note=note)
        names = {v: value_name(voice, game, option.name, v) for v in self._values(option)}
        return field(label, select(option.name, names, chosen), note)

    def _refusal_line(self, voice: Voice, here: bool) -> Node:
        """A refusal is shown beside the button that met it."""
        said = h("p.wrong", voice(self.refusal)) if self.refusal and here else None
        return h(".notices", said, role="alert")

    def _changes(self, voice: Voice) -> list[Child]:
        """What a preset would change, with the button to do it."""
        game, now = self.board.game, vars(self.in_play)
        items = [
            h("li", voice(of_game(game, "option", n)), ": ", h("b", value_name(voice, game, n, v)))
            for n, v in vars(self.shown).items()
            if v != now[n]
        ]
        if not items:
            return [] if self._preset_in_play else [h("p", voice("presets.own"))]
        start = submit(
            voice("ui.apply_rules"), name="start", value="preset", data_apply_preset=True
        )
        return [h("p", voice("presets.changes")), h("ul", items), start]

    def _presets(self, voice: Voice) -> Node:
        buttons = [
            preset_button(
                voice,
                self.board.game,
                name,
                pressed=name == self._preset_shown,
                badge=voice("presets.in_force") if name == self._preset_in_play else "",
                type="submit",
                name="preset",
                value=name,
            )
            for name in self.board.presets
        ]
        changes = h(".rule-changes", self._changes(voice), aria_live="polite")
        return preset_group(voice, buttons, changes)

    def draw(self, voice: Voice) -> Node:
        options = (self._control(option, voice) for option in fields(self.rules_type))
        form = h(
            "form",
            # Enter presses a form's first button, which must not be a preset.
            h("button", type="submit", hidden=True),
            self._presets(voice),
            self._refusal_line(voice, here=self._refuses_preset),
            fold(
                voice("presets.each_rule"),
                h(".options", options, key=f"filling-{self._fillings}"),
                self._refusal_line(voice, here=not self._refuses_preset),
                h(".controls", submit(voice("ui.apply_rules"), data_apply=True)),
                data_each_rule=True,
            ),
            on=self._submit,
        )
        # Under a new key the fold is made afresh, and so shut, once it has started a game.
        return fold(voice("ui.house_rules"), form, data_rules=True, key=f"rules-{self._starts}")
