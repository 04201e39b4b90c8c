"""A page's Python, inside Pyodide's worker. Its widgets talk to `live.js` in lines of JSON."""

import gc
import json
import os
import random
import re
import sys
from collections.abc import Callable, Mapping
from importlib import import_module

from cardlib import art
from cardlib.site import load_cardlib
from cardlib.site.drawing.markup import output_of
from cardlib.teaching.course.manifest import COURSES
from cardlib.teaching.course.tasks import syllabus
from cardlib.ui.cells import Notebook, Shown
from cardlib.ui.panel import Frame, Panel

Post = Callable[[str], object]


def built_link(href: str) -> str:
    """A link to one of the site's notebooks leads to its page."""
    return re.sub(r"^(?!/)([^:?#]*)\.ipynb(?=$|[?#])", r"\1.html", href)


def with_built_links(html: str) -> str:
    return re.sub(r"""(<a\s[^>]*?href=["'])([^"']*)""", lambda m: m[1] + built_link(m[2]), html)


def _as_line(said: Mapping[str, object]) -> str:
    """Only a node's own link is changed, since JSON escapes the quotes inside a text."""
    return re.sub(r'(?<="href": ")[^"]*', lambda link: built_link(link[0]), json.dumps(said))


class Line:
    """The transport of one panel."""

    def __init__(self, post: Post, number: int) -> None:
        self.post, self.number = post, number

    def show(self, frame: Frame) -> None:
        self.post(_as_line({"widget": self.number, "frame": frame}))

    def send(self, message: Mapping[str, object]) -> None:
        self.post(json.dumps({"widget": self.number, "message": message}))


def load_everything() -> None:
    """For the snapshot, so nothing here may depend on chance or on the day."""
    load_cardlib("cardlib.site.")
    art.definitions()
    import_module("cardlib.baccarat.coach.exact").full_shoe_odds()
    for course in COURSES:
        syllabus(course.folder)
    gc.collect()
    gc.freeze()  # so that no page spends time on looking through it all again


def open_page(page: str, post: Post) -> Callable[[str], None]:
    """Run a page's cells, say what they show, and return what takes its widgets' messages."""
    random.seed()  # or every page would go on from the snapshot's state
    wanted = json.loads(page)
    os.chdir(wanted["folder"])
    sys.path.append(wanted["folder"])
    notebook, panels = Notebook(), list[Panel]()
    ran = {place: notebook.run(source, place + 1) for place, source in wanted["cells"]}

    def output(shown: Shown) -> dict[str, object]:
        plain = output_of(shown, with_frame=False)
        if isinstance(shown.content, str):
            return {**plain, "html": with_built_links(plain["html"])}
        if (panel := shown.content) not in panels:
            panel.transport = Line(post, len(panels))
            panels.append(panel)
        return {**plain, "widget": panels.index(panel)}

    cells = {place: list(map(output, shown)) for place, shown in ran.items()}
    widgets = [{"_frame": panel.frame, "_reads": panel.reads} for panel in panels]
    post(_as_line({"cells": cells, "widgets": widgets}))

    def receive(line: str) -> None:
        said = json.loads(line)
        panels[said["widget"]].receive(said["message"])
        if said["message"]["type"] == "hello":
            post(json.dumps({"widget": said["widget"], "message": {"type": "ready"}}))

    return receive
