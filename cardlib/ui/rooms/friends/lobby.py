"""Before the cards are dealt: the way in, the seats, and the host's choices."""

from functools import partial

from cardlib.reasons import Voice, of_game
from cardlib.ui.nodes import Child, Node, button, field, h, select, status
from cardlib.ui.rooms.friends.company import table_sizes
from cardlib.ui.rooms.friends.people import People
from cardlib.ui.table.cues import sound_switch
from cardlib.ui.table.house_rules import rules_in_words


def _title(people: People, voice: Voice) -> Node:
    game = voice(of_game(people.company.rules.game, "title"))
    return h("h2.room-title", voice("company.title", game=game))


def door(people: People, voice: Voice, offered: str, complaint: Child) -> Node:
    about, form = h("p", voice("company.at_the_door")), people.name_form(offered, voice)
    return h(".box.door", _title(people, voice), about, form, status(complaint))


def _seat(people: People, seat: int, voice: Voice) -> Node:
    company, me = people.company, people.me
    rules, own = company.rules, company.seat_of(me)
    if not (who := company.sitter(seat)):
        return people.bot_row(seat, voice)
    if who is me:
        stand = partial(company.sit, me, None)
        return people.row(who, voice, button(voice("company.watch"), stand, "quiet", name="watch"))
    if own is None or rules.sides == rules.seats or (seat - own) % rules.sides == 0:
        return people.row(who, voice)
    join = partial(company.sit, me, (seat + rules.sides) % rules.seats)
    partner = button(voice("company.partner"), join, "choice", name=f"partner-{seat}")
    return people.row(who, voice, partner)


def _seats(people: People, voice: Voice) -> list[Child]:
    rules = people.company.rules
    rows = [_seat(people, seat, voice) for seat in range(rules.seats)]
    if rules.sides == rules.seats:
        return [h("p.label", voice("company.seats")), h("ul.people", rows)]
    return [
        [h("p.label", voice("company.pair", n=side + 1)), h("ul.people", rows[side :: rules.sides])]
        for side in range(rules.sides)
    ]


def _rules(people: People, voice: Voice) -> Child:
    rules = people.company.rules
    said = rules_in_words(voice, rules, but=("players", "bank"))
    return [
        "bank" in rules.changed() and h("p.count", voice("company.bank_goes_round")),
        said and h("p.count", said),
    ]


def _size_menu(people: People, voice: Voice) -> Node | None:
    company = people.company
    sizes = {seats: str(seats) for seats in table_sizes(company.rules)}
    menu = select("players", sizes, company.rules.seats, company.resize)
    return field(voice("company.players"), menu) if len(sizes) > 1 else None


def lobby(people: People, voice: Voice, offered: str, complaint: Child, way_in: Child) -> Node:
    company, me = people.company, people.me
    if people.is_host:
        deal = partial(company.start, me)
        start = button(voice("company.start"), deal, "primary", name="start", data_start=True)
    else:
        start = h("p.ask", voice("company.waiting", who=people.name_of(people.room.host, voice)))
    seats = h(
        ".lobby-side",
        _seats(people, voice),
        people.watchers(voice),
        h(".controls.start", start, people.phrases(voice)),
        status(me.name and complaint, people.remarks(voice)),
        _rules(people, voice),
        people.choices(voice, _size_menu(people, voice)),
        h(".own-choices", sound_switch(voice), people.close_button(voice)),
        key="seats",
    )
    naming = not me.name and [people.name_form(offered, voice), complaint]
    inviting = h(".lobby-side", naming, way_in, key="way-in")
    sides = (inviting, seats) if people.is_host else (seats, inviting)
    return h(".box.lobby", _title(people, voice), sides, data_lobby=True)
