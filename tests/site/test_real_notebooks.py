"""What teachers really put in notebooks: pasted pictures, sounds, private cells, `input()`."""

import base64
import json
import re
from unicodedata import normalize
from urllib.request import urlopen

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_raw_cell

from cardlib.site.cli import main
from cardlib.site.drawing.ahead import draw_pages
from cardlib.site.pages import page_facts
from cardlib.site.prose import Prepared
from cardlib.teaching.course.outline import outline
from cardlib.teaching.course.sources import source_of
from tests.support.servers import serving

CONTENT = b"what the file holds"
ENCODED = base64.b64encode(CONTENT).decode()


def write(file, *cells):
    cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    nbformat.write(new_notebook(cells=cells), file)
    return file


def pasted(source, name):
    return new_markdown_cell(source, attachments={name: {"image/png": ENCODED}})


def html_of(file):
    prepared = Prepared.of(file, file.parent)
    return "".join(passage.html for cell in prepared.passages for passage in cell)


def checked(place, capsys):
    """The exit code, and what is said of each cell."""
    code, said = main(["check", str(place)]), capsys.readouterr().out
    assert "not a notebook" not in said
    return code, {int(cell): why for cell, why in re.findall(r", cell (\d+): (.*)", said)}


@pytest.mark.parametrize("form", ["![a](attachment:{})", '<img src="attachment:{}" width="30">'])
@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("image.png", "image.png"),
        ("cărți.png", "cărți.png"),
        ("cărți.png", "c%C4%83r%C8%9Bi.png"),
        (normalize("NFD", "cărți.png"), "cărți.png"),
        ("my hand.png", "my%20hand.png"),
        ("Captură de ecran (2).png", "Captură de ecran (2).png"),
        ("100%.png", "100%.png"),
        ("100%.png", "100%25.png"),
        ("50% ași.png", "50% ași.png"),
        ("ași%20mari.png", "ași%20mari.png"),
        ("ași%20mari.png", "a%C8%99i%2520mari.png"),
        ("Q&A #1?.png", "Q&A #1?.png"),
    ],
)
def test_a_pasted_picture_shows_whatever_its_name(tmp_path, capsys, form, name, written):
    file = write(tmp_path / "a.ipynb", pasted(form.format(written), name))
    assert f'src="data:image/png;base64,{ENCODED}"' in html_of(file)
    assert checked(file, capsys) == (0, {})


def test_a_pasted_drawing_may_be_kept_as_text(tmp_path):
    cell = new_markdown_cell("![a](attachment:a)", attachments={"a": {"image/svg+xml": "<svg/>"}})
    assert "data:image/svg+xml;base64,PHN2Zy8+" in html_of(write(tmp_path / "a.ipynb", cell))


@pytest.mark.parametrize("logo", ["![](attachment:a (2).png)", '<img src="attachment:a.png">'])
def test_a_picture_in_a_heading_stays_out_of_the_title(tmp_path, logo):
    assert source_of(write(tmp_path / "a.ipynb", f"# {logo} Trumps")).title == "Trumps"


@pytest.mark.parametrize(
    ("prose", "parts"),
    [
        ("## A\nx\n## B", ["A", "B"]),
        ("<!-- a note -->\n## A\nx", ["A"]),
        ("# T\n##B", ["T", "B"]),
        ("# T\r\n**B**\r\n---\r\n", ["T", "B"]),
        ("# T\n1. a\n---\n\na|b\n-|-\n1|2\n---", ["T"]),
        ("# T\n<H2 id=b>B</H2>", ["T", "B"]),
        ("# T\n<details>\n\n## B\n\n</details>\n\n## C", ["T", "C"]),
        ("# T\n````\n```\n## no\n```\n````\n$$\na\n-\n$$\n## B", ["T", "B"]),
        ("# T\n<style>\n## no\n</style>\n\nType `<!--` or `<div>`.\n## B", ["T", "B"]),
    ],
)
def test_the_page_and_the_list_of_tasks_count_the_same_parts(tmp_path, prose, parts):
    file = write(tmp_path / "a.ipynb", prose)
    assert Prepared.of(file, tmp_path).parts == parts
    assert source_of(file).parts == parts


def test_a_links_address_may_be_given_in_another_part(tmp_path):
    file = write(tmp_path / "a.ipynb", "# T\n[Rules][r]\n## B\n\n[r]: https://example.org/")
    assert '<a href="https://example.org/">Rules</a>' in html_of(file)


def test_a_lost_attachment_is_named_and_the_page_goes_on(tmp_path, capsys):
    lost = [
        "![one](attachment:cărți.png)",
        '<img src="attachment:b.png">',
        "![](attachment:c d.png)",
    ]
    write(tmp_path / "a.ipynb", *lost, pasted("![a](attachment:ă.png) The end.", "ă.png"))
    code, said = checked(tmp_path, capsys)
    assert (code, list(said)) == (1, [1, 2, 3])
    assert "“cărți.png” is not attached" in said[1]
    with serving(str(tmp_path)) as server:
        page = BeautifulSoup(urlopen(server.url), "html.parser").main
    assert "The end." in page.text
    assert [each["src"][:10] for each in page.select("[src]")] == ["data:image"]


@pytest.mark.parametrize(
    ("name", "prose", "kind"),
    [
        ("bell.wav", '<audio src="bell.wav"></audio>', "audio/wav"),
        ("Ding ș.M4A", '<audio controls><source src="Ding ș.M4A"></audio>', "audio/mp4"),
        ("deal.mp4", '<video src="./deal.mp4#t=2"></video>', "video/mp4"),
        ("deal.webp", '<video poster="deal.webp"></video>', "image/webp"),
        ("deal.vtt", '<video><track src="deal.vtt"></video>', "text/vtt"),
        ("a.png", '<picture><source srcset="a.png 1x, b.png 2x"></picture>', "image/png"),
        ("a.png", "<div style=\"background: url('a.png')\">a</div>", "image/png"),
        ("a.png", "![a](a.png?raw=true)", "image/png"),
        ("a%20b.png", '<img src="a%20b.png">', "image/png"),
        (normalize("NFD", "cărți.jpg"), "![a](cărți.jpg)", "image/jpeg"),
    ],
)
def test_a_picture_sound_or_film_beside_the_notebook_is_in_the_page(
    tmp_path, capsys, name, prose, kind
):
    (tmp_path / name).write_bytes(CONTENT)
    assert f"data:{kind};base64,{ENCODED}" in html_of(write(tmp_path / "a.ipynb", prose))
    assert checked(tmp_path, capsys) == (0, {})


def test_a_player_with_no_closing_tag_hides_nothing(tmp_path):
    html = html_of(write(tmp_path / "a.ipynb", '<audio src="bell.wav">\n\nListen.'))
    assert BeautifulSoup(html, "html.parser").find("p", recursive=False).text == "Listen."


def test_no_other_file_is_published_and_check_says_why(tmp_path, capsys):
    course = tmp_path / "course"
    (course / ".private").mkdir(parents=True)
    for name in ("../home.png", ".private/class.png", "marks.csv", "sheet.pdf", "old.avi"):
        (course / name).write_bytes(CONTENT)
    (course / "link.png").symlink_to(tmp_path / "home.png")
    (course / "marks.png").symlink_to(course / "marks.csv")
    (course / "long.mp4").write_bytes(CONTENT * 600_000)
    write(course / ".draft.ipynb", "# Draft")
    write(tmp_path / "other.ipynb", "# Other")
    causes = {
        "![a](../home.png)": "outside the course",
        f"![a]({tmp_path}/home.png)": "outside the course",
        f'<img src="file://{tmp_path}/home.png">': "outside the course",
        r'<img src="C:\Users\Ana\home.png">': "outside the course",
        "![a](link.png)": "outside the course",
        "![a](.private/class.png)": "starts with a dot",
        "![a](marks.png)": "only pictures, sounds and films",
        '<audio src="marks.csv"></audio>': "only pictures, sounds and films",
        '<video src="old.avi"></video>': "only pictures, sounds and films",
        '<iframe src="sheet.pdf"></iframe>': "only pictures, sounds and films",
        '<object data="sheet.pdf"></object>': "only pictures, sounds and films",
        '<video src="long.mp4"></video>': "over 10 MB",
        '<audio src="gone.wav"></audio>': "no file at gone.wav",
        f"![a]({'long' * 100}%00.png)": "no file at",
        "[Marks](marks.csv)": "serves only notebooks",
        "[Sheet](attachment:sheet.pdf)": "serves only notebooks",
        "[Mine](file:///home/ana/sheet.pdf)": "outside the course",
        "[Other](../other.ipynb)": "outside the course",
        "[Draft](.draft.ipynb)": "starts with a dot",
    }
    elsewhere = (
        "![a](https://example.org/a.png) ![b](//example.org/b.png) [c](mailto:a@example.org)"
    )
    assert "base64" not in html_of(write(course / "a.ipynb", *causes, elsewhere))
    code, said = checked(course, capsys)
    assert (code, len(said)) == (1, len(causes))
    assert [c for n, c in enumerate(causes, 1) if causes[c] not in said[n]] == []


def test_lessons_in_subfolders_share_the_courses_pictures(tmp_path, capsys):
    (tmp_path / "week 1").mkdir()
    (tmp_path / "logo.png").write_bytes(CONTENT)
    write(tmp_path / "index.ipynb", "# Home")
    file = write(tmp_path / "week 1/a.ipynb", "![a](../logo.png) [Home](../index.ipynb)")
    assert checked(tmp_path, capsys) == checked(file, capsys) == (0, {})
    assert checked(file.parent, capsys)[0] == 1


def lab_only(cell, tags=("lab-only",)):
    cell.metadata["tags"] = list(tags)
    return cell


def test_check_names_each_cell_that_the_site_cannot_show_and_the_way_out(tmp_path, capsys):
    def cells():
        return [
            new_raw_cell("Bring a pack."),
            new_code_cell("name = input('Your name? ')"),
            new_code_cell("import numpy"),
            new_code_cell("%time 1 + 1"),
            new_code_cell("class A:\n  def _repr_html_(self): return '<img src=\"a.png\">'\nA()"),
        ]

    echoes = [new_code_cell("print(name)"), new_code_cell("numpy.pi"), new_raw_cell(" ")]
    code, said = checked(write(tmp_path / "a.ipynb", *cells(), *echoes), capsys)
    assert (code, list(said)) == (1, [1, 2, 3, 4, 5])
    causes = ["raw cell", "input()", "has no numpy", "cardlib build", "a.png"]
    assert all(cause in why for cause, why in zip(causes, said.values(), strict=True)), said
    assert all("lab-only" in said[cell] for cell in (1, 2, 3, 4))
    assert checked(write(tmp_path / "a.ipynb", *map(lab_only, cells())), capsys) == (0, {})


def test_a_cell_that_only_build_cannot_run_is_no_fault_in_a_served_course(tmp_path, capsys):
    write(tmp_path / "a.ipynb", new_code_cell("import numpy"))
    assert main(["check", str(tmp_path)]) == 0
    ending = "No faults in 1 notebook. `cardlib build` would stop at 1 cell.\n"
    assert capsys.readouterr().out.endswith(ending)


def test_what_a_browser_cannot_do_is_found_before_a_pupil_meets_it(tmp_path):
    causes = {
        "input('Name? ')": "cannot wait for typing",
        "import getpass; getpass.getpass()": "cannot wait for typing",
        "import threading; threading.Thread().start()": "cannot start a thread",
        "import subprocess, sys; subprocess.run([sys.executable, '-V'])": "cannot run a program",
        "import socket; socket.socket()": "cannot open a connection",
        "import turtle": "has no turtle",
        "import traitlets.config": "has no traitlets.config",
    }
    (drawing,) = draw_pages([(tmp_path, dict(enumerate(causes)))])
    assert [c for n, c in enumerate(causes) if causes[c] not in drawing.faults.get(n, "")] == []


@pytest.mark.parametrize("tag", ["lab-only", "Lab-Only", "lab_only", "lab only ", "lab–only"])
def test_nothing_of_a_private_cell_names_or_describes_a_page(tmp_path, tag):
    private = [
        new_markdown_cell("# SECRET marks\nSECRET Ana has a 4.\n## SECRET part"),
        new_code_cell("lesson = Lesson('SECRET', 'ro')\nlesson.ask('SECRET')\nlesson.contents()"),
    ]
    public = ["# Trumps\nThey win.", new_code_cell("lesson = Lesson('a')\nlesson.ask('b')")]
    (tmp_path / "unit").mkdir()
    for name in ("index", "a"):
        cells = (lab_only(cell, ["mine", tag]) for cell in private)
        file = write(tmp_path / f"unit/{name}.ipynb", *cells, *public)
    prepared = Prepared.of(file, file.parent)
    (section,) = outline(tmp_path)
    (page,) = section.pages
    assert (section.title, page.title, prepared.opening) == ("Trumps", "Trumps", "They win.")
    assert [task.key for task in page.tasks] == ["done:a#b"]
    assert prepared.parts == source_of(file).parts == ["Trumps"]
    facts = page_facts(tmp_path, "unit/a.ipynb", prepared.notebook.metadata)
    assert facts["lang"] == "en"
    assert "SECRET" not in json.dumps([facts, prepared.notebook, prepared.passages])
