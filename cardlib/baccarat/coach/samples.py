"""A class's samples, read from the counts as pupils call them out, type them or post them."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from cardlib.reasons import Refusal, quoted

MOST_SAMPLES = 1000
MOST_COUPS = 10_000
MOST_CHARACTERS = 100_000

_DATE_OR_TIME = r"\d{1,4}[./-]\d\d?[./-]\d{2,4}|\d\d?:\d\d(?::\d\d)?(?: ?[ap]\.?m\b\.?)?"
_CHAT_STAMP = re.compile(_DATE_OR_TIME, re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^\W*\d+(?:\)|\.(?!\d))(?=.*\d)")
# A name before a colon may have digits of its own: "Pair 3:", or a telephone number in a chat.
_NAME = re.compile(r"(^|[,;])[^,;:]*:")
_WORD = re.compile(r"[^\W\d_]")
_COUNT = re.compile(
    r"(?<!\d)(?:(?P<percent>\d+(?:[.,]\d\d?)?) ?%"
    r"|(?P<wins>\d+(?:\.\d+)?)(?: ?(?:/|out of|of|din) ?(?P<coups>\d+(?:[.,]\d{3}\b)?))?)",
    re.IGNORECASE,
)
_OTHER_RESULT = re.compile(r"\b(?:player|ties?|juc[aă]tor(?:ul)?|egalitate)\b", re.IGNORECASE)


class Sample(NamedTuple):
    wins: int
    coups: int

    @property
    def share(self) -> float:
        return self.wins / self.coups


def pooled(samples: list[Sample]) -> Sample:
    return Sample(sum(each.wins for each in samples), sum(each.coups for each in samples))


def read_size(text: str) -> int:
    digits = re.sub(r"[., ](?=\d{3}$)", "", text.strip())
    if not (digits.isdecimal() and len(digits) < 9 and 1 <= int(digits) <= MOST_COUPS):
        raise Refusal("baccarat.samples_bad_size", text=quoted(text), most=MOST_COUPS)
    return int(digits)


def read_samples(text: str, size: int) -> tuple[list[Sample], list[str]]:
    """The samples, each of `size` coups unless it says otherwise, and the lines with no count."""
    if len(text) > MOST_CHARACTERS:
        raise Refusal("baccarat.samples_too_long", most=MOST_CHARACTERS)
    samples: list[Sample] = []
    skipped, rows = [], []
    for number, line in enumerate(text.splitlines(), 1):
        counts = _counts_in(line, number, size) if line.strip() else []
        if len(samples) + len(counts) > MOST_SAMPLES:
            raise Refusal("baccarat.samples_too_many", most=MOST_SAMPLES)
        if counts:
            rows.append([_sample(count, size, number) for count in counts])
            samples += rows[-1]
        elif _WORD.search(line):
            skipped.append(line.strip())
    if _has_another_column(rows):
        raise Refusal("baccarat.samples_two_columns")
    return samples, skipped


def _has_another_column(rows: list[list[Sample]]) -> bool:
    """Whether beside each count stands the number of its row, or the size of its sample."""
    if len(rows) < 2 or any(len(row) != 2 for row in rows):
        return False
    numbered = all(row[0].wins == number for number, row in enumerate(rows, 1))
    return numbered or any(all(row[side].share == 1 for row in rows) for side in (0, 1))


def _counts_in(line: str, number: int, size: int) -> list[re.Match[str]]:
    tidy = re.sub(r"\s+", " ", unicodedata.normalize("NFKC", line).replace("\t", ";"))
    tidy = _NAME.sub(r"\1;", _LIST_NUMBER.sub("", _CHAT_STAMP.sub("", tidy)))
    # "Deal 10 coups", from the teacher, and "4 wins in 10 coups" only repeat the size.
    tidy = re.sub(rf"(?i)(?<![\d/])(?<!of )(?<!din ){size} (?:de )?(?:coups|runde)", "", tidy)
    counts, rest = list(_COUNT.finditer(tidy)), _COUNT.sub("#", tidy)
    # Among words, a second number may be anything: "pair 3 got 4". "Ana 4, Radu 5" is plain.
    pieces = [piece for piece in re.split("[,;]", rest) if "#" in piece]
    each_named = all(piece.count("#") == 1 and _WORD.search(piece) for piece in pieces)
    if len(counts) > 1 and (_OTHER_RESULT.search(line) or (_WORD.search(rest) and not each_named)):
        raise Refusal("baccarat.samples_unclear", line=number, text=quoted(line.strip()))
    return counts


def _sample(count: re.Match[str], size: int, line: int) -> Sample:
    text = quoted(count[0])
    if len(count[0]) > 30:
        raise Refusal("baccarat.samples_over", line=line, text=text, coups=size)
    coups = read_size(count["coups"]) if count["coups"] else size
    if count["percent"]:
        wins = Fraction(count["percent"].replace(",", ".")) * coups / 100
    else:
        wins = Fraction(count["wins"])
    if wins.denominator != 1:
        raise Refusal("baccarat.samples_not_whole", line=line, text=text, coups=coups)
    if wins > coups:
        raise Refusal("baccarat.samples_over", line=line, text=text, coups=coups)
    return Sample(int(wins), coups)
