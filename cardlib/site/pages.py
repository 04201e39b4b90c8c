"""The template, and what it needs to know about a notebook."""

import re
from collections.abc import Mapping
from os.path import isfile  # Path.is_file fails on an address too long for a file's name
from pathlib import Path
from urllib.parse import quote

import jinja2
from nbformat import NotebookNode

from cardlib import art, catalogue
from cardlib.reasons import Voice, member
from cardlib.site import CannotStart
from cardlib.site.drawing.markup import Output
from cardlib.site.prose import Prepared
from cardlib.teaching.course.manifest import TABLES, TOOLS
from cardlib.teaching.course.outline import (
    HOME,
    Section,
    is_home,
    notebooks_under,
    place_name,
    section,
)
from cardlib.teaching.course.sources import source_of

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent / "template"), autoescape=True
)


def words_in(lang: str) -> dict[str, str]:
    """The site's own, and those of Invite, which tell a class too why it has no room."""
    found = catalogue.messages("en", "site") | catalogue.messages(lang, "site")
    found |= catalogue.messages("en", "invite") | catalogue.messages(lang, "invite")
    return {code.removeprefix("site."): forms[0] for code, forms in found.items()}


def _translations(root: Path, path: str, lang: str) -> list[dict[str, str]]:
    """The same page in each other language: the notebook of its name in that language's folder.

    A home page may instead lie above the folders of its translations.
    """
    *folders, name = path.split("/")
    if lang in folders:
        place = folders.index(lang)
    elif name == HOME:
        place, folders = len(folders), [*folders, lang]
    else:
        return []
    twins = {
        other: "/".join([*folders[:place], other, *folders[place + 1 :], name])
        for other in catalogue.languages()
        if other != lang
    }
    if name == HOME and folders[place:] == [lang] and lang in path.split("/"):
        above = "/".join([*folders[:place], HOME])
        other = source_of(root / above).lang or "en"
        if other in twins and not isfile(root / twins[other]):
            twins[other] = above
    return [
        {"lang": other, "name": words_in(other)["language"], "link": quote(twin)}
        for other, twin in twins.items()
        if isfile(root / twin)
    ]


def notice_facts(root: Path, path: str, lang: object = None) -> dict[str, object]:
    """Enough for a page with no notebook. Its language is that of the address."""
    known = [name for name in (lang, *path.split("/")) if name in catalogue.languages()]
    lang = str(known[0]) if known else "en"
    homes = (HOME, f"en/{HOME}") if lang == "en" else (f"{lang}/{HOME}", HOME)
    home = next((home for home in homes if isfile(root / home)), "")
    return {"lang": lang, "words": words_in(lang), "home": home}


def _way_home(root: Path, path: str) -> str | None:
    """The link from a page to the nearest home page above it."""
    folders = list(Path(path).parents)
    for steps, folder in enumerate(folders):
        if is_home(root / folder / HOME) or (folder == folders[-1] and isfile(root / HOME)):
            return "../" * steps + HOME
    return None


def _onward(
    lessons: list[dict[str, object]], home: str | None, voice: Voice
) -> list[dict[str, object]]:
    """The links at a page's foot, to the lessons before and after it, or else to the home page."""
    at = next((n for n, lesson in enumerate(lessons) if lesson["here"]), 0)
    before = [each | {"title": f"‹ {each['title']}"} for each in lessons[:at][-1:]]
    after = [each | {"title": f"{each['title']} ›"} for each in lessons[at + 1 : at + 2]]
    up: list[dict[str, object]] = [{"file": home, "title": voice("course.all")}] if home else []
    return (before or up) + (after or up) if before or after else up


def _packs(course: Section, name: str, voice: Voice) -> dict[str, str]:
    """The masthead's menu, which a page of ours about another game than Cruce does without."""
    about = name if course.ours is TABLES else course.ours.folder if course.ours else None
    packs = art.PACKS if about in (None, "cruce", TOOLS.folder) else ()
    return {pack: voice(member("ui.pack", pack)) for pack in packs}


def _download_name(file: Path) -> str:
    """One that tells the courses' labs apart, and can be typed in a command with no quotes."""
    name = f"{file.absolute().parent.name}-lab" if file.stem == "lab" else file.stem
    return re.sub(r"\W+", "-", name).strip("-") + ".ipynb"


def page_facts(root: Path, path: str, metadata: NotebookNode) -> dict[str, object]:
    """Each `file` is a link from the page itself."""
    source = source_of(file := root / path)
    facts = notice_facts(root, path, source.lang)
    voice = Voice(str(facts["lang"]))
    name, course = file.stem, section(file.parent, voice.lang)
    in_course = course.is_course and any(page.file == file for page in course.pages)
    lessons: list[dict[str, object]] = [
        {"file": quote(page.path), "title": page.title, "here": page.file == file}
        for page in (course.pages if in_course else ())
    ]
    kind = name if name in ("index", "summary") else "lesson"
    kind = "play" if course.ours is TABLES and name in TABLES.pages else kind
    kind = "lab" if source.is_lab else kind
    return facts | {
        "title": metadata.get("title", source.title or name),
        "kind": kind,
        "file_name": _download_name(file),
        "in_parts": source.settings.get("parts", kind == "lesson"),
        "in_course": place_name(path) if in_course else "",
        "translations": _translations(root, path, voice.lang),
        "course": course.title,
        "packs": _packs(course, name, voice),
        "lessons": lessons,
        "onward": [] if file.name == HOME else _onward(lessons, _way_home(root, path), voice),
    }


def in_each_language(root: Path, path: str) -> dict[str, str]:
    """The links to a page and to its translations, its own first."""
    lang = str(notice_facts(root, path, source_of(root / path).lang)["lang"])
    return {lang: quote(path)} | {t["lang"]: t["link"] for t in _translations(root, path, lang)}


def notebooks_of(folder: Path) -> list[Path]:
    """Those of the course that a command was given."""
    if not folder.is_dir():
        raise CannotStart(f"{folder} is not a folder.")
    if not (files := notebooks_under(folder)):
        raise CannotStart(f"{folder} holds no notebooks. `cardlib new {folder}` starts a course.")
    return files


def first_page(folder: Path) -> str:
    """Where the site's own address leads."""
    paths = (file.relative_to(folder) for file in notebooks_of(folder))
    return min(paths, key=lambda path: (path.name != HOME, len(path.parts), path)).as_posix()


def render(
    template: str,
    root: Path,
    path: str,
    prepared: Prepared,
    outputs: Mapping[int, list[Output]],
    **more: object,
) -> str:
    """A page with its widgets' pictures, and the art of the cards that those show."""
    widgets = "".join(o["html"] for cell in outputs.values() for o in cell if o["kind"] == "widget")
    shown = re.findall(r'class="cl-art"[^>]*><use href="#([^"]+)"', widgets)
    cards = art.definitions([*shown, *art.stand_ins(shown)])
    facts = page_facts(root, path, prepared.notebook.metadata)
    kinds = dict.fromkeys(re.findall(r'class="output" data-kind="(\w+)"', widgets))
    return TEMPLATES.get_template(template).render(
        page=facts, prepared=prepared, outputs=outputs, art=cards, kinds=kinds, **more
    )
