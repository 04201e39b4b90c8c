"""As in duplicate bridge: a bot plays the same cards from the same seat, to take out the luck."""

from collections.abc import Iterator
from dataclasses import replace

from cardlib.game import AnyState, Score, for_and_against
from cardlib.teaching.coach.bots import bot_for
from cardlib.teaching.table.table import Table


def same_cards(table: Table, seat: int, level: str) -> Iterator[AnyState]:
    """The table's deal as that level plays it, a move at a time. Bots take other people's seats."""
    start, goal = table.line[0], table.goal
    again = replace(table, seating=table.seating.with_people({seat: ""}))
    again.sit_down(start, table.bot_seed, start)
    bot = bot_for(start.rules.game, level, table.bot_seed)
    yield start
    while not (goal.is_finished(again.state) if goal else again.state.is_over):
        if again.state.to_move == seat:
            again.play(bot(again.state.view(seat)))
        elif again.forfeit:
            again.stand_in()
        else:
            again.bot_moves()
        yield again.state


def margin(state: AnyState, seat: int) -> Score:
    ours, theirs = for_and_against(state.scores, seat, state.rules)
    return ours - theirs
