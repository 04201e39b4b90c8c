"""A link to copy, with its QR code."""

from functools import lru_cache

from cardlib.reasons import Voice
from cardlib.ui.addresses import for_others, is_own_computer
from cardlib.ui.nodes import Node, field, h, page_button, text_input


@lru_cache(maxsize=2)  # a saved game's takes up to 60 kB
def _qr_code(link: str) -> str | None:
    import segno

    try:
        code = segno.make_qr(link, error="L")
    except segno.DataOverflowError:
        return None
    return code.svg_data_uri(border=4, light="#fff", omitsize=True)


def to_copy(name: str, label: str, link: str, voice: Voice) -> Node:
    text = field(voice(label), text_input(name, link, readonly=True, maxlength=None))
    return h(".inline", text, page_button(voice("ui.copy"), data_copy=voice("ui.copied")))


def qr_picture(link: str, voice: Voice) -> Node:
    if picture := _qr_code(link):
        return h("img.qr", src=picture, alt=voice("ui.qr_code"))
    return h("p.count", voice("ui.no_qr_code"))


def link_box(link: str, voice: Voice, label: str = "ui.link") -> Node:
    link = for_others(link)
    return h(
        ".link-box",
        to_copy("link", label, link, voice),
        qr_picture(link, voice),
        is_own_computer(link) and h("p.count", voice("ui.link_is_local")),
        key=link[-12:],
    )
