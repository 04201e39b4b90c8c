"""The one envelope round all that is stored: JSON with a format's name and its version."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import Annotated, Any, Generic, Literal, TypeVar, get_args, get_origin, get_type_hints

from cardlib.reasons import Refusal, quoted

MAX_BYTES = 1_000_000
MAX_DEPTH = 10
T = TypeVar("T")
Document = dict[str, Any]


def damaged(part: str) -> Refusal:
    return Refusal("core.save_damaged", part=part)


def entry(data: Mapping[str, Any], name: str, kind: type[T]) -> T:
    found: T = shaped(kind, data.get(name), name)
    return found


@cache
def _fields(kind: type) -> dict[str, Any]:
    return get_type_hints(kind, include_extras=True)


def shaped(kind: Any, value: Any, part: str) -> Any:
    """JSON data as the type that annotates it, or a refusal that names the damaged `part`.

    `Annotated[str, pattern]` must match. A named tuple is read from an object, a list or "a/b".
    """
    origin, args = get_origin(kind), get_args(kind)
    if type(value) is kind or (origin is Literal and value in args):
        return value
    if origin is Annotated and type(value) is str and re.fullmatch(args[1], value):
        return value
    if origin is tuple and type(value) is list:
        kinds = args[:1] * len(value) if args[-1] is ... else args
        if len(kinds) == len(value):
            return tuple(shaped(k, each, part) for k, each in zip(kinds, value, strict=True))
    if origin is dict and type(value) is dict:
        return {shaped(args[0], k, part): shaped(args[1], v, part) for k, v in value.items()}
    if kind is date and type(value) is str:
        try:
            return date.fromisoformat(value)
        except ValueError:
            raise damaged(part) from None
    if hasattr(kind, "_fields") and type(value) is dict:
        given = (n for n in kind._fields if n in value or n not in kind._field_defaults)
        return kind(
            **{name: shaped(_fields(kind)[name], value.get(name), part or name) for name in given}
        )
    if hasattr(kind, "_fields"):
        listed = value.split("/") if type(value) is str else value
        return kind(*shaped(tuple[*_fields(kind).values()], listed, part))  # type: ignore[misc]
    raise damaged(part)


def _own_fields(value: Any) -> Document:
    """Those of a named tuple, but for any that is optional and as it would be if left out."""
    usual = value._field_defaults
    return {k: v for k, v in value._asdict().items() if k not in usual or v != usual[k]}


@dataclass(frozen=True)
class Format(Generic[T]):
    """`read` is a named tuple whose annotations are the check, or a function that checks.

    `merge` makes one value out of this browser's and another's, or refuses, or gives None.
    """

    name: str
    key: str  # in a browser. One that ends in a colon has a name after it
    read: type[T] | Callable[[Document], T]
    write: Callable[[T], Mapping[str, object]] = _own_fields
    merge: Callable[[T, T], T | None] = lambda here, other: None
    version: int = 1
    limit: tuple[int, str] = (MAX_BYTES, "core.save_too_big")  # bytes, and what is said past them

    def dumps(self, value: T) -> str:
        head = {"format": f"cardlib-{self.name}", "version": self.version}
        return json.dumps({**head, **self.write(value)}, separators=(",", ":"), default=str)

    def loads(self, text: str | bytes) -> T:
        data = _json_in(text, *self.limit)
        if not isinstance(data, dict) or data.get("format") != f"cardlib-{self.name}":
            raise Refusal("core.save_not_ours")
        if entry(data, "version", int) > self.version:
            raise Refusal("core.save_newer", version=quoted(data["version"]))
        if data["version"] < 1:
            raise damaged("version")
        value: T = shaped(self.read, data, "") if isinstance(self.read, type) else self.read(data)
        return value


def _json_in(text: str | bytes, most: int, too_big: str) -> object:
    if not isinstance(text, str | bytes):
        raise Refusal("core.save_not_ours")
    if len(text if isinstance(text, bytes) else text.encode("utf-8", "replace")) > most:
        raise Refusal(too_big)
    try:
        data = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
        # JSON can spell half of a character, which could never be sent to a browser.
        data = json.loads(json.dumps(data, ensure_ascii=False).encode("utf-8", "replace"))
    except RecursionError:
        raise Refusal("core.save_too_deep") from None
    except ValueError:
        raise Refusal("core.save_unreadable") from None
    if _deeper_than(data, MAX_DEPTH):
        raise Refusal("core.save_too_deep")
    return data


def _deeper_than(value: object, limit: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inside = value.values() if isinstance(value, dict) else value
    return limit == 0 or any(_deeper_than(item, limit - 1) for item in inside)
