"""The sums of a Gin Rummy score sheet."""

from collections.abc import Sequence

from cardlib.dealing import checked_seat
from cardlib.gin.rules import Rules, outcome
from cardlib.gin.scoring import result
from cardlib.reasons import Reason, Refusal
from cardlib.storage.saves import entry
from cardlib.storage.sheets import Entry, Row, Tally, add_row

MOST_DEADWOOD = 98
_ROWS = {
    "gin": "gin.row_gin",
    "knock": "gin.row_knock",
    "undercut": "gin.row_undercut",
    "level": "gin.row_level",
}


def tally(rules: Rules, entries: Sequence[Entry]) -> Tally:
    rows: list[Row] = []
    for each in entries:
        kind = entry(each, "kind", str)
        if kind == "drawn":
            add_row(rows, Reason("gin.row_drawn"), (0, 0), Reason("gin.stock_ran_out"))
            continue
        knocker = checked_seat(entry(each, "knocker", int), 2)
        mine, theirs = entry(each, "knocker_deadwood", int), entry(each, "defender_deadwood", int)
        if kind != "deal":
            raise Refusal("core.save_damaged", part="kind")
        if not 0 <= mine <= (limit := rules.limit_with(None)):
            raise Refusal("gin.over_limit", deadwood=mine, limit=limit)
        if not 0 <= theirs <= MOST_DEADWOOD:
            raise Refusal("gin.impossible_deadwood", most=MOST_DEADWOOD)
        how, *scores = outcome(mine, theirs, rules)
        by_seat = tuple(scores[::-1] if knocker else scores)
        why = result(knocker, mine, theirs, rules)
        add_row(rows, Reason(_ROWS[how], seat=knocker), by_seat, why)
    return Tally(rows, rules.target)
