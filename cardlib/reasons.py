"""Reasons, which are data, and the voice that puts them into words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from string import Formatter
from typing import cast

from cardlib import art, catalogue
from cardlib.cards import JOKER, Card

_SIGNS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}


class Reason:
    """A code and its facts: why a move is refused, why it is good, or what has happened."""

    __slots__ = ("_facts", "code")

    def __init__(self, code: str, /, **facts: object) -> None:
        self.code = code
        self._facts = facts

    @property
    def facts(self) -> dict[str, object]:
        return dict(self._facts)

    def __getitem__(self, name: str) -> object:
        return self._facts[name]

    def text(self, lang: str = "en") -> str:
        return Voice(lang, usual_pack(self.code.partition(".")[0]))(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Reason) and (self.code, self._facts) == (other.code, other._facts)

    def __hash__(self) -> int:
        return hash((self.code, frozenset(self._facts.items())))

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        facts = "".join(f", {name}={value!r}" for name, value in self._facts.items())
        return f"Reason({self.code!r}{facts})"


class Refusal(ValueError):
    """Bad input, with a `reason` that can be told in any language."""

    def __init__(self, reason: Reason | str, /, **facts: object) -> None:
        self.reason = Reason(reason, **facts) if isinstance(reason, str) else reason
        super().__init__(self.reason)


class Verbatim(str):
    """A name from a program, which keeps its small letter even at the start of a sentence."""


def sentences(*reasons: Reason) -> Reason:
    """Several reasons, told one after another."""
    return Reason("core.sentences", all=reasons)


def quoted(value: object, most: int = 40) -> str:
    """What someone typed, cut short enough to repeat in a message."""
    text = str(value).encode("utf-8", "replace").decode()
    return text if len(text) <= most else text[: most - 1] + "…"


def member(family: str, *keys: object) -> str:
    """The id of a message that is listed by data, such as a rank: `cruce.name` and "A"."""
    return ".".join(map(str, (family, *keys)))


def of_game(game: str, name: str, *keys: object) -> str:
    """The id of a message that each game has its own wording for."""
    return member(game, name, *keys)


def usual_pack(game: str) -> str:
    """The pack that a game's catalogue names its cards by."""
    code = of_game(game, "pack")
    return catalogue.lookup("en", code) if catalogue.has("en", code) else "french"


@lru_cache(maxsize=4000)
def _pieces(message: str) -> tuple[tuple[str, str | None, str | None, str | None], ...]:
    return tuple(Formatter().parse(message))


@lru_cache(maxsize=2000)
def _card_name(lang: str, pack: str, rank: str, suit: str) -> str:
    return Voice(lang, pack).phrase("core.card", rank=rank, suit=suit)


@dataclass(frozen=True)
class Voice:
    """Tells reasons to one listener: in their language, about their pack and their table.

    A message shows a fact as `{name}` or `{name:style}`. A style is one of `seat`, `side`, `suit`,
    `rank`, `definite` (a rank with its article, where that is a suffix), `spoken`, `signed`,
    `percent`, `or`, `sum`, `row`, `sentences`, or a noun to count, such as `cards`.
    A message's `.you` variant, if it has one, is used when it is about the listener.
    """

    lang: str = "en"
    pack: str = "french"
    me: int | None = None
    seats: Sequence[str] = ()
    sides: Sequence[str] = ()

    def __call__(self, reason: Reason | str, /, **facts: object) -> str:
        if isinstance(reason, str):
            return self._fill(reason, facts, opens_sentence=True)
        return self._fill(reason.code, reason._facts, opens_sentence=True)

    def phrase(self, code: str, /, **facts: object) -> str:
        """Words for the middle of a sentence."""
        return self._fill(code, facts, opens_sentence=False)

    def _is_about_me(self, facts: dict[str, object]) -> bool:
        alone = self.sides == self.seats
        who = facts.get("seat", facts.get("side") if alone else None)
        return self.me is not None and who == self.me

    def _fill(self, code: str, facts: dict[str, object], opens_sentence: bool) -> str:
        text, typed = "", False
        if facts and self._is_about_me(facts) and catalogue.has(self.lang, f"{code}.you"):
            code += ".you"
        for words, name, style, _ in _pieces(catalogue.lookup(self.lang, code)):
            # A name such as "I win!" may already have ended the sentence.
            text += words.removeprefix(".") if text.endswith(("!", "?")) and not typed else words
            if name:
                shown = self.show(facts[name], style or "")
                opens = text.endswith((". ", "! ", "? ")) if text else opens_sentence
                typed = isinstance(facts[name], str) and not style
                as_it_is = typed or style == "sentences" or isinstance(shown, Verbatim)
                text += shown[:1].upper() + shown[1:] if opens and not as_it_is else shown
        return text

    def show(self, value: object, style: str = "") -> str:
        if isinstance(value, Reason):
            return self._fill(value.code, value._facts, opens_sentence=False)
        if isinstance(value, Card):
            return self._card(value, spoken=style == "spoken")
        if isinstance(value, tuple):
            return self._series(value, style)
        if isinstance(value, str):
            return self._word(value, style) if style else value
        number = cast("float | Fraction", value)
        match style:
            case "":
                return self._number(number)
            case "seat" | "side":
                names = (self.sides if style == "side" else ()) or self.seats
                numbered = "core.side" if style == "side" else "core.seat"
                return names[int(number)] if names else self.phrase(numbered, n=number)
            case "signed":
                return ("+" if number > 0 else "") + self._number(number)
            case "percent":
                return self._number(100 * number) + "%"
        noun = catalogue.lookup(self.lang, of_game("core", style), int(number))
        return noun.format(n=self._number(number))

    def _word(self, value: str, style: str) -> str:
        pack = "hungarian" if self.pack == "hungarian" else "french"
        if style == "suit":
            return self.phrase(member("core.suit", pack, value))
        rank = art.shown_rank(value, self.pack)
        forms = ("core.definite", "core.rank") if style == "definite" else ("core.rank",)
        codes = (member(form, pack, rank) for form in forms)
        return next((self.phrase(c) for c in codes if catalogue.has(self.lang, c)), rank)

    def _card(self, card: Card, spoken: bool) -> str:
        if card is JOKER:
            return self.phrase("core.joker")
        if spoken or self.pack == "hungarian":
            return _card_name(self.lang, self.pack, card.rank, card.suit)
        return art.shown_rank(card.rank, self.pack) + _SIGNS[card.suit]

    def _series(self, values: tuple[object, ...], style: str) -> str:
        if style == "sentences":
            return " ".join(map(self, cast("tuple[Reason, ...]", values)))
        if style == "row":
            return "\N{NO-BREAK SPACE}".join(map(self.show, values))
        cards = [value for value in values if isinstance(value, Card)]
        one_suit = len(cards) == len(values) and len({card.suit for card in cards}) == 1
        if self.pack == "hungarian" and one_suit:
            ranks = self._join([self.show(card.rank, "definite") for card in cards], style)
            return self.phrase("core.cards_of", ranks=ranks, suit=cards[0].suit)
        return self._join(
            [self.show(v, "" if style in ("or", "sum") else style) for v in values], style
        )

    def _join(self, words: list[str], style: str) -> str:
        if style == "sum":
            return " + ".join(words)
        if len(words) < 2:
            return "".join(words)
        code = "core.or" if style == "or" else "core.and"
        return self.phrase(code, first=", ".join(words[:-1]), last=words[-1])

    def _number(self, value: float | Fraction) -> str:
        if type(value) is int and 0 <= value < 1000:
            return str(value)
        digits = f"{abs(float(value)):,.2f}".rstrip("0").rstrip(".")
        marks = catalogue.lookup(self.lang, "core.thousands_and_decimal_marks")
        sign = "−" if value < 0 and digits != "0" else ""
        return sign + digits.translate(str.maketrans(",.", marks))
