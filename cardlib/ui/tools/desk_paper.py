"""Reads a deal as someone wrote it down at the club. It knows the words, and none of the rules."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, takewhile

from cardlib.cards import Card, Cards
from cardlib.game import AnyState
from cardlib.parsing import plain, spellings
from cardlib.reasons import Reason, Refusal, quoted
from cardlib.registry import find_game
from cardlib.ui.boards.scene import PLACES

MAX_LETTERS = 5000
_VERBS = spellings(
    {
        "pass": "pass passes passed pas paseaza passz",
        "bid": "bid bids liciteaza licitez licitat",
        "trump": "trump trumps tromf tromful atu atuul adu",
        "give": "give gives gave",
        "play": "play plays played lead leads led joaca joc jucat pune pus da dau dat taie cuts "
        "discard discards discarded discarding throw throws threw decarteaza decartez arunca arunc",
        "announce": "announce announces announced anunt anunta anuntat striga 20 40",
        "draw": "draw draws drew stock trage trag tras pachet umfla",
        "take": "take takes took picks picked ia iau luat",
        "knock": "knock knocks knocked gin bate bat batut",
        "skip": "skip skips skipped sta stau stat",
        "stop": "stop stops stopped las lasa opreste",
        "ultima": "ultima",
        "quiet": "quiet quietly neanuntat forgot forgets uitat uita",
    }
)
_NUMBERS = spellings(
    {"1": "1 one una unu", "2": "2 two doua doi", "3": "3 three trei", "4": "4 four patru"}
    | {"5": "5 five cinci", "6": "6 six sase"}
)
_PLACES = spellings(
    {"south": "south sud s", "west": "west vest w v", "north": "north nord n", "east": "east est e"}
)
_FILLER = re.compile(
    r"and|si|then|apoi|the|from|din|with|cu|in|pe|is|e|a|am|says|said|zice|zis|card|carte|o"
    r"|bids|bidding|auction|licitatia|licitatie|moves|mutari|tricks|maini|showing|arata"
    r"|i|he|she|up|asks|for|names|cere"
)
_NUMBERING = re.compile(
    r"\b(?:trick|turn|round|m[aâ]na|levata|tura|runda)\s*\d+|^\W*\d+\s*[.):]"
    r"|(?<=[\s,;])\d\d?\.(?=\s+\w)",
    re.IGNORECASE,
)
_LABEL = re.compile(r"(?:(?:seat|locul)\s*)?\w+\s*[:=]|(?:seat|locul)\s*\d+", re.IGNORECASE)
_WORD = re.compile(rf"{_LABEL.pattern}|[(,]|[^\s(),.:!?\"'„“”«»\[\]*•>→–—+-]+", re.IGNORECASE)
_LONGEST_NAME = 4  # "as de inimă roșie"
_LONGEST_TITLE = 20


@dataclass
class Entry:
    """One move as it was written. With no verb, it is a bare card."""

    line: int
    text: str
    verb: str = ""
    cards: tuple[Card, ...] = ()
    suit: str = ""
    number: int = 0
    seat: int | None = None
    quiet: bool = False  # a pair that was not announced, or a call that was forgotten
    opens: bool = False  # the first on its line, after a line of several
    joined: bool = False  # no comma parts it from the entry before
    bracketed: bool = False
    fault: Reason | None = None  # what is wrong with it, whatever the cards are


@dataclass
class Paper:
    hands: dict[int, Cards] = field(default_factory=dict)
    stock: Cards | None = None
    dealer: int | None = None
    has_title: bool = False
    entries: list[Entry] = field(default_factory=list)


def read_paper(text: str, table: AnyState) -> Paper:
    """`table` is any deal under the same rules. Reading ends at the first word that is unknown."""
    if len(text) > MAX_LETTERS:
        raise Refusal("desk.too_long", most=MAX_LETTERS)
    reader = _Reader(table)
    lines = [(n, line) for n, line in enumerate(text.splitlines(), 1) if _WORD.search(line)]
    reader.paper.has_title = len(lines) > 1 and reader.is_title(lines[0][1])
    for number, line in lines[reader.paper.has_title :]:
        try:
            for part in re.split(r"[;|/]", _NUMBERING.sub(";", line)):
                reader.read_line(number, part)
        except Refusal as refusal:
            raise Refusal("desk.in_line", line=number, why=(refusal.reason,)) from None
    entries = reader.paper.entries
    readable = len(list(takewhile(lambda entry: not entry.fault, entries)))
    del entries[readable + 1 :]
    return reader.paper


def _words(line: str) -> list[str]:
    return [word for word in _WORD.findall(line) if plain(word)]


class _Reader:
    def __init__(self, table: AnyState) -> None:
        self.table, self.paper, self.on_last_line = table, Paper(), 0
        self.entries = self.paper.entries

    def is_title(self, line: str) -> bool:
        """Several words that cannot be read, with no card or move among them."""
        words = _words(line)
        found = [self._entries(0, words[n:])[:1] for n in range(min(len(words), _LONGEST_TITLE))]
        if len(words) < 2 or _LABEL.fullmatch(words[0]) or not any(e.fault for e in found[0]):
            return False
        return not any(e.cards or e.verb not in ("", "suit", "bid") for e in chain(*found))

    def read_line(self, number: int, line: str) -> None:
        words = _words(line)
        if not self.entries and self._heading(words):
            paper, rules = self.paper, self.table.rules
            hands = [paper.hands.get(seat, ()) for seat in range(rules.seats)]
            find_game(rules.game).deal(rules, 0, hands, paper.stock or ())  # or it is refused
            return
        if found := self._entries(number, words):
            first, *rest = found
            is_a_hand = first.seat is not None and not (self.entries or first.verb)
            if is_a_hand and rest and rest[-1].fault and not any(e.verb or e.seat for e in rest):
                raise Refusal("desk.in_words", text=rest[-1].text, why=(rest[-1].fault,))
            if first.text.isdecimal() and first.verb == "bid" and not self._is_a_bid(rest):
                found = rest or found  # a trick's number, with no full stop
            found[0].opens, self.on_last_line = self.on_last_line > 1, len(found)
            self.entries += found

    def _is_a_bid(self, rest: list[Entry]) -> bool:
        return "bid" in self.table.verbs and not (rest and rest[0].cards and rest[0].joined)

    def _heading(self, words: list[str]) -> bool:
        """A line before the moves may give a hand, the stock or the dealer."""
        label, rest = (words or [""])[0], [w for w in words[1:] if w != "("]
        name = plain(label).strip(":= ")
        if name in ("dealer", "imparte") and rest:
            self.paper.dealer = self._seat(f"{rest[0]}:")
            return self.paper.dealer is not None
        cards, seat = self._cards(rest), self._seat(label)
        if cards and name in ("stock", "pachet", "talon", "upcard") and _LABEL.fullmatch(label):
            self.paper.stock = cards
            return True
        if seat is None or len(cards) < 2 or seat in self.paper.hands:
            return False
        self.paper.hands[seat] = cards
        return True

    def _seat(self, word: str) -> int | None:
        name, seats = plain(word).strip(":= "), self.table.rules.seats
        if numbered := re.fullmatch(r"(?:seat|locul)\s*([1-9][0-9]?)", name):
            return int(numbered[1]) - 1 if int(numbered[1]) <= seats else None
        places = ("south", *PLACES.get(seats, ()))
        is_name = len(name) > 1 or _LABEL.fullmatch(word)
        return places.index(_PLACES[name]) if is_name and _PLACES.get(name) in places else None

    def _cards(self, words: list[str]) -> Cards:
        with suppress(Refusal):
            return self.table.read_cards(" ".join(words))
        return Cards()

    def _suit_at(self, words: list[str]) -> tuple[str, int]:
        for size in (1, 2):
            with suppress(Refusal):
                return self.table.read_cards.suit(" ".join(words[:size])), size
        return "", 0

    def _cards_at(self, words: list[str]) -> tuple[Cards, int]:
        """The cards that the first few words name, and how many words that took."""
        words = list(takewhile(lambda word: word not in ",(", words[: _LONGEST_NAME + 2]))
        if not words or (plain(words[0]) != "a" and _FILLER.fullmatch(plain(words[0]))):
            return Cards(), 0
        suit_first = self._suit_at(words)[1]
        if suit_first and self._cards_at(words[suit_first:])[1] > 1:
            return Cards(), 0  # in "roșu as verde", roșu stands alone
        sizes = (2, 3, 4, 1) if plain(words[0]) == "as" else (1, 2, 3, 4)
        for size in sizes:
            cards = self._cards(words[:size]) if size <= len(words) else Cards()
            if len(cards) == 1 or (cards and size == 1):
                return cards, size
        return Cards(), 0

    def _bids_a_suit(self, words: list[str], found: list[Entry]) -> bool:
        """Among the bids, "două roșu" is no card."""
        before = [*self.entries, *found]
        if "bid" not in self.table.verbs or plain(words[0]) not in _NUMBERS:
            return False
        if any(entry.cards or entry.verb == "trump" for entry in before):
            return False
        passes = any(_VERBS.get(plain(word)) == "pass" for word in words[1:])
        return passes or plain(words[0]) == "doua" or 0 < len(before) < self.table.rules.seats

    def _entries(self, line: int, words: list[str]) -> list[Entry]:
        found: list[Entry] = []
        seat, joined, bracketed = None, False, False
        while words:
            word, name = words[0], plain(words[0]).strip(":= ")
            cards, size = (Cards(), 0) if self._bids_a_suit(words, found) else self._cards_at(words)
            suit, suit_size = self._suit_at(words)
            named = self._seat(word)
            size = size or (suit_size if named is None else 0) or 1
            text = " ".join(words[:size]).strip(":= ")
            new: list[Entry] = []
            if word in ",(":
                joined, bracketed = joined and word == "(", word == "("
            elif named is not None:
                seat, joined = named, False
            elif cards:
                new = [Entry(line, text, cards=(card,)) for card in cards]
            elif suit:
                new = [Entry(line, text, "suit", suit=suit)]
            elif name in _NUMBERS:
                new = [Entry(line, text, "bid", number=int(_NUMBERS[name]))]
            elif name in _VERBS:
                if not (_VERBS[name] in ("bid", "play") and _LABEL.fullmatch(word)):
                    new = [Entry(line, text, _VERBS[name])]
            elif not _FILLER.fullmatch(name):
                new = [self._unreadable(line, words)]
            for entry in new:
                entry.seat, entry.joined, entry.bracketed = seat, joined, bracketed
                seat, joined = None, True
            bracketed = bracketed and not new
            found += new
            words = [] if new and new[0].fault else words[size:]
        return found

    def _unreadable(self, line: int, words: list[str]) -> Entry:
        """What looks like a card gets the card reader's own reason."""
        text = words[0]
        why = Reason("desk.unknown_seat" if _LABEL.fullmatch(text) else "desk.unknown_word")
        is_rank = plain(text) in self.table.read_cards.ranks
        if is_rank and words[1:] and words[1] not in ",(":
            text = " ".join(words[: 3 if plain(words[1]) in ("de", "of") else 2])
        try:
            self.table.read_cards(text)
        except Refusal as refusal:
            why = refusal.reason if is_rank or text[0].isdigit() else why
        return Entry(line, quoted(text), fault=why)
