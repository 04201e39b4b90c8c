"""What a notebook holds of a panel: its traits, to read, set and observe, Jupyter or no."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from traitlets import All, Bunch, HasTraits, TraitError, TraitType
from traitlets.traitlets import parse_notifier_name

from cardlib.reasons import Reason, Refusal, quoted
from cardlib.ui.panel import Panel, log


class TraitRefusal(Refusal, TraitError):
    """It is caught as cardlib's bad input, or as that of ipywidgets."""


class PanelTrait(TraitType[Any, Any]):
    """Its value stays in the panel, and is never synced."""

    def get(self, obj: Any, cls: object = None) -> Any:
        return obj.panel.traits()[self.name].get()

    def __set__(self, obj: Any, value: object) -> None:
        try:
            obj.panel.set_trait(self.name, value)
        except Refusal as refusal:
            raise TraitRefusal(refusal.reason) from None


class Guarded(NamedTuple):
    """An observer that fails stops nothing. The widget says so, as no cell is running."""

    observer: Callable[[Bunch], object]

    def __call__(self, change: Bunch) -> None:
        try:
            self.observer(change)
        except Exception as error:
            log.exception("An observer of %s failed", change.name)
            # Only our own errors' words are fit for visitors.
            why = error.reason if isinstance(error, Refusal) else Reason("traits.see_log")
            facts = {"name": change.name, "error": type(error).__name__, "why": (why,)}
            change.owner.panel.warn(Reason("traits.observer_failed", **facts))


class Handle(HasTraits):
    panel: Panel

    def __init__(self, panel: Panel, **stock: object) -> None:
        vars(self)["panel"], panel.after_change = panel, self._tell
        self._told: dict[str, object] = {}
        super().__init__(**stock)
        if traits := panel.traits():
            self.add_traits(**{n: PanelTrait(read_only=not t.set) for n, t in traits.items()})

    def observe(self, handler: Any, names: Any = All, type: Any = "change") -> None:
        if not callable(handler):
            raise TraitRefusal("traits.not_a_function", value=quoted(repr(handler)))
        for name, observer in self._by_name(handler, names):
            if observer is not handler:
                self._told.setdefault(name, getattr(self, name))
            super().observe(observer, name, type)

    def unobserve(self, handler: Any, names: Any = All, type: Any = "change") -> None:
        for name, observer in self._by_name(handler, names):
            with suppress(ValueError):  # it did not observe that one
                super().unobserve(handler and observer, name, type)

    def _by_name(self, handler: Any, names: Any) -> Iterator[tuple[Any, Any]]:
        """With no names it is the panel's traits, and not those of ipywidgets."""
        if names in (All, None) and not (names := list(self.panel.traits())):
            raise TraitRefusal("traits.none")
        for name in parse_notifier_name(names):
            yield name, Guarded(handler) if isinstance(self._known(name), PanelTrait) else handler

    def _known(self, name: object) -> object:
        if hasattr(type(self), str(name)):
            return getattr(type(self), str(name))
        names = tuple(self.panel.traits())
        code = "traits.unknown" if names else "traits.unknown_and_none"
        raise TraitRefusal(code, name=quoted(name), names=names)

    def _tell(self) -> None:
        for name in list(self._told):
            old, new = self._told[name], getattr(self, name)
            if new is not old and new != old:
                self._told[name] = new
                self.notify_change(Bunch(name=name, old=old, new=new, owner=self, type="change"))

    def __getattr__(self, name: str) -> Any:
        """Besides its traits, a notebook may ask what the panel knows, such as `forfeit`."""
        if name.startswith("_") or name == "panel":
            raise AttributeError(name)
        return getattr(self.panel, name)

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_"):
            self._known(name)
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        return repr(self.panel)
