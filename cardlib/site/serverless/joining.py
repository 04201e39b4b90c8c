"""What `--rooms` adds to a built site: the guests' page, which talks to a server elsewhere.

A browser keeps each site's storage apart, so only a page of this site can add to a learner's games.
"""

from pathlib import Path
from urllib.parse import urlsplit

from cardlib import catalogue
from cardlib.site import CannotStart
from cardlib.site.pages import TEMPLATES
from cardlib.site.rooms.page import room_page
from cardlib.site.serverless.in_browser import with_built_links
from cardlib.ui.addresses import is_own_computer

FOLDER = "join/"
FORWARDING = TEMPLATES.get_template("forwarding.html")


def _fault_in(rooms: str, url: str) -> str | None:
    try:
        parts = urlsplit(rooms)
        host, _ = parts.hostname, parts.port
    except ValueError as error:
        return f"is not an address: {error}"
    if not host or parts.username is not None:
        return "must name a host and no user, as https://rooms.example.org/ does"
    if host in ("0.0.0.0", "::"):
        return "is where a server listens. Give the address at which guests reach it"
    if "/voila/render/" in parts.path or f"/{FOLDER}" in parts.path:
        return "is one page of a server. Give the address that `cardlib serve` has as its own"
    if url and is_own_computer(rooms) and not is_own_computer(url):
        return f"would lead each visitor of {url} to their own computer. Give the server's name"
    if url.startswith("https:") and parts.scheme == "http" and not is_own_computer(rooms):
        return (
            f"is http, and browsers do not let {url} connect to that (mixed content). "
            "Put the server behind a proxy with TLS, and give its https address"
        )
    return None


def check_rooms(rooms: str, url: str) -> None:
    """`url` is where the site will be, if that is known."""
    if fault := _fault_in(rooms, url):
        raise CannotStart(f"--rooms {rooms} {fault}.")
    if not url and is_own_computer(rooms):
        print(f"Rooms will work only on the computer that runs {rooms}.")
    elif not url and rooms.startswith("http:"):
        print(f"{rooms} is http, so rooms will not work if the site is put on an https host.")


def join_pages(folder: Path, assets: str, rooms: str, version: str) -> dict[str, bytes]:
    """One for each language, and the one that links lead to, which chooses among them."""
    site = {"root": "../", "pages": "../", "assets": f"../{assets}"}
    homes = {lang: f"{lang}.html" for lang in catalogue.languages()}
    pages = {
        name: with_built_links(room_page(folder, lang, site, rooms, FOLDER)) + f"<!-- {version} -->"
        for lang, name in homes.items()
    }
    pages["index.html"] = FORWARDING.render(homes=homes, version=version)
    return {FOLDER + name: page.encode() for name, page in pages.items()}
