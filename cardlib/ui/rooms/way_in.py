"""How others get into a room: its link, QR code and short code, and who can use them."""

from functools import lru_cache

from cardlib.reasons import Voice
from cardlib.ui.addresses import is_own_computer, is_own_network
from cardlib.ui.nodes import Node, h
from cardlib.ui.rooms.room import Room
from cardlib.ui.table.sharing import qr_picture, to_copy


@lru_cache(maxsize=1000)
def _picture(link: str, lang: str) -> Node:
    """Every room is drawn again and again, and on the server's own loop."""
    return qr_picture(link, Voice(lang))


def _link(room: Room, page: str) -> tuple[str, str]:
    """With the message, if any, about who cannot open it."""
    if not is_own_computer(page):
        return page, "invite.same_network" if is_own_network(page) else ""
    site, why_not = room.find_reach()
    return (f"{site}join/{room.code}", "invite.same_network") if site else (page, why_not)


def way_in(room: Room, page: str, voice: Voice) -> Node:
    """`page` is the room's address as this browser has it."""
    link, note = _link(room, page)
    door = link.partition("?")[0].removesuffix(f"/{room.code}")
    return h(
        ".link-box.way-in",
        _picture(link, voice.lang),
        h(
            "p.by-code",
            h("span", voice("invite.by_code")),
            h("b.door", door.removeprefix("http://").removeprefix("https://")),
            h("span", voice("invite.and_type")),
            h("b.room-code", f"{room.code[:4]}-{room.code[4:]}", translate="no"),
        ),
        to_copy("link", "invite.link", link, voice),
        note and h("p.count", voice(note), data_reach=note.partition(".")[2]),
        data_room_link=link,
    )
