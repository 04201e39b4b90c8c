"""A pupil's hand-in: a code of capitals and digits, which no chat formats, to paste or to save.

A code gives its own length and ends with a checksum, so it can be picked out of any text.
"""

import re
import zlib
from base64 import b32decode, b32encode
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile, is_zipfile

from cardlib.parsing import plain
from cardlib.reasons import Reason, Refusal
from cardlib.storage.homework import one_line
from cardlib.storage.progress import LONGEST_GIVEN
from cardlib.storage.record import LONGEST_NAME
from cardlib.storage.saves import MAX_BYTES

VERSION = 1
PREFIX = "CLHW0"  # base32 has no 0, so no code holds the start of another
# DONE is for a task that keeps no record of a first try, such as playing a deal out.
RIGHT, HINTED, WRONG, NOT_TRIED, DONE = STATES = ("r", "h", "w", "n", "d")
MOST_CODES = 5000  # in one text
_LONGEST_BODY, _LAST_TIME = 30_000, 10**14
_OPENING = 24  # characters, which take in the homework and the millisecond
# Line breaks, quoting and UTF-16's zero bytes may come between any two characters of a code.
_NOISE = "[^A-Za-z0-9]"
_START = re.compile(f"{_NOISE}*".join([*PREFIX, "([1-9])"]), re.IGNORECASE | re.ASCII)


class HandIn(NamedTuple):
    homework: str
    time: int  # in milliseconds since 1970, UTC
    name: str
    states: str  # a letter for each task
    givens: tuple[str, ...]  # the first answer to each task that is WRONG, in order

    @property
    def pupil(self) -> tuple[str, ...]:
        """The same whatever the case, accents, spacing and order of a name's words."""
        return tuple(sorted(re.findall(r"\w+", plain(self.name)))) or (self.name,)

    @property
    def sorting_name(self) -> tuple[str, str]:
        return plain(self.name), self.name

    def given_at(self, task: int) -> str:
        return self.givens[self.states.count(WRONG, 0, task)] if self.states[task] == WRONG else ""

    def code(self) -> str:
        lines = "\n".join([self.name, self.states, *map(one_line, self.givens)])
        body = bytes.fromhex(self.homework) + self.time.to_bytes(6)
        body += zlib.compress(lines.encode(), 9, wbits=-15)
        sealed = (len(body) + 6).to_bytes(2) + body + zlib.crc32(body).to_bytes(4)
        return f"{PREFIX}{VERSION}{b32encode(sealed).decode().rstrip('=')}"


class Found(NamedTuple):
    """What starts like a code: its line, the words before it, and a hand-in or why it is none."""

    line: int
    before: str
    opening: str
    hand_in: HandIn | Reason


def _decoded(letters: str, size: int) -> bytes:
    letters = letters[: -(-size * 8 // 5)]
    return b32decode(letters + "=" * (-len(letters) % 8), map01="I")


def _read(letters: str) -> HandIn:
    sealed = _decoded(letters, int.from_bytes(_decoded(letters, 2)))
    body = sealed[2:-4]
    if zlib.crc32(body).to_bytes(4) != sealed[-4:]:
        raise ValueError("checksum")
    lines = zlib.decompressobj(wbits=-15).decompress(body[10:], _LONGEST_BODY).decode()
    name, states, *givens = map(one_line, lines.split("\n"))
    time = int.from_bytes(body[4:10])
    if (
        time > _LAST_TIME
        or not name
        or set(states) - set(STATES)
        or len(givens) != states.count(WRONG)
    ):
        raise ValueError("content")
    answers = tuple(given[:LONGEST_GIVEN] for given in givens)
    return HandIn(body[:4].hex(), time, name[:LONGEST_NAME], states, answers)


def _hand_in(version: str, letters: str) -> HandIn | Reason:
    if int(version) > VERSION:
        return Reason("homework.code_newer")
    try:
        return _read(letters)
    except (ValueError, zlib.error):
        return Reason("homework.code_damaged")


def codes_in(text: str) -> list[Found]:
    if len(text) > MAX_BYTES:
        raise Refusal("homework.too_long")
    starts = list(_START.finditer(text))
    if len(starts) > MOST_CODES:
        raise Refusal("homework.too_many_codes", most=MOST_CODES)
    found, line, at = [], 1, 0
    for number, start in enumerate(starts, 1):
        end = starts[number].start() if number < len(starts) else len(text)
        letters = re.sub(_NOISE, "", text[start.end() : end]).upper()
        lead, at = text[at : start.start()], start.start()
        line += lead.count("\n")
        before = one_line(lead.rpartition("\n")[2][-200:]).rstrip(" :\"'`>„“«")[-40:]
        found.append(Found(line, before, letters[:_OPENING], _hand_in(start[1], letters)))
    # A reply quotes only the start of a message, and that is no damage.
    whole = {each.opening for each in found if isinstance(each.hand_in, HandIn)}
    return [f for f in found if isinstance(f.hand_in, HandIn) or f.opening not in whole]


def texts_in(name: str, content: bytes) -> Iterator[tuple[str, str]]:
    """A file's name and text, or those of each file in a zip, as chats and schools export them."""
    if not is_zipfile(BytesIO(content)):
        yield name, content.decode("utf-8", "replace")
        return
    try:
        with ZipFile(BytesIO(content)) as archive:
            if sum(each.file_size for each in archive.infolist()) > MAX_BYTES:
                raise Refusal("homework.too_long")
            # A Mac adds a hidden twin of each file.
            for each in (e for e in archive.infolist() if e.file_size and "/._" not in e.filename):
                yield f"{name}/{each.filename}", archive.read(each).decode("utf-8", "replace")
    except (BadZipFile, RuntimeError, EOFError, zlib.error):  # also locked, or packed another way
        raise Refusal("homework.bad_zip") from None
