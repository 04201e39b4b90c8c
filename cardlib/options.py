"""A game's rules as a record of options, each with the values that it allows."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import ClassVar, TypeVar, cast

from cardlib.reasons import Reason, Refusal, quoted

SWITCH = (False, True)
Value = bool | int | str | None
T = TypeVar("T")


def option(
    default: T | None,
    allowed: Sequence[Value] = SWITCH,
    offered: Sequence[Value] = (),
    added: bool = False,
) -> T:
    """A field of `Rules`. `offered` are the values that a rules panel lists, if not all.

    An option `added` since the first release takes its default in a save that lacks it.
    """
    limits = {"allowed": allowed, "offered": offered or allowed, "added": added}
    return cast(T, field(default=default, metadata=limits))


@dataclass(frozen=True, repr=False)
class BaseRules:
    game: ClassVar[str]

    def __post_init__(self) -> None:
        for each in fields(self):
            value, allowed = getattr(self, each.name), each.metadata["allowed"]
            if value is None and each.default is None:
                continue
            if type(value) is not type(allowed[0]) or value not in allowed:
                raise Refusal(
                    "core.bad_option",
                    name=each.name,
                    value=quoted(repr(value)),
                    allowed=_describe(allowed),
                )
        self._settle()

    def _settle(self) -> None:
        """Fill in the options left as None, and refuse combinations that make no sense."""

    def _unless_set(self, name: str, value: object) -> None:
        if getattr(self, name) is None:
            object.__setattr__(self, name, value)

    @property
    def seats(self) -> int:
        return getattr(self, "players", 2)

    @property
    def sides(self) -> int:
        """Seat `s` plays for side `s % sides`, so partners sit opposite."""
        return self.seats

    def changed(self) -> dict[str, Value]:
        """The options that differ from the usual rules."""
        usual = type(self)()
        return {name: value for name, value in vars(self).items() if value != getattr(usual, name)}

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in self.changed().items())})"


def _describe(allowed: Sequence[Value]) -> Reason:
    if isinstance(allowed, range):
        return Reason("core.whole_number_range", low=allowed[0], high=allowed[-1])
    return Reason("core.one_of", values=tuple(map(repr, allowed)))
