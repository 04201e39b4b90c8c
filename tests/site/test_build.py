"""What `cardlib build` refuses, and what it leaves alone. The pages are tested in a browser."""

import json
import shutil
from pathlib import Path

import pytest

from cardlib.site import CannotStart
from cardlib.site.cli import main
from cardlib.site.serverless import pyodide
from cardlib.site.serverless.destination import LIST, Destination
from cardlib.site.serverless.in_browser import Line, built_link
from tests.support.servers import write_lesson

SAMPLE = Path(__file__).parents[1] / "samples" / "site-1.json"


def refusal(capsys, tmp_path, *arguments):
    assert main(["build", str(tmp_path / "out"), *map(str, arguments)]) == 1
    assert not (tmp_path / "out").exists()
    return capsys.readouterr().err


def test_a_folder_with_no_course_is_named(capsys, tmp_path):
    assert "nowhere is not a folder" in refusal(capsys, tmp_path, "--from", tmp_path / "nowhere")
    assert "holds no notebooks" in refusal(capsys, tmp_path, "--from", tmp_path)
    (tmp_path / "torn.ipynb").write_text('{"cells": [')
    assert "torn.ipynb is not a notebook" in refusal(capsys, tmp_path, "--from", tmp_path)


def test_every_cell_that_a_browser_could_not_run_is_named(capsys, tmp_path):
    write_lesson(tmp_path, "print('fine')", "import numpy", "1 / 0")
    said = refusal(capsys, tmp_path, "--from", tmp_path)
    assert "mine.ipynb, cell 2 (import numpy): " in said
    assert "a browser's Python has no numpy" in said
    assert "cell 3 (1 / 0): ZeroDivisionError" in said
    assert "tag it `lab-only`" in said
    assert "cardlib serve" in said


def test_only_the_pinned_runtime_is_taken(capsys, tmp_path):
    given = tmp_path / pyodide.TARBALL
    assert "is not a file" in refusal(capsys, tmp_path, "--runtime", given)
    given.write_bytes(b"something else")
    assert "its hash differs" in refusal(capsys, tmp_path, "--runtime", given)


def test_without_npm_the_runtime_can_be_given_or_cached(capsys, tmp_path, monkeypatch):
    files = pyodide.runtime_files(None)
    cached = pyodide.user_cache_path("cardlib") / pyodide.TARBALL
    monkeypatch.setenv("PATH", "")
    assert pyodide.runtime_files(None) == files
    monkeypatch.setattr(pyodide, "user_cache_path", lambda *_, **__: tmp_path)
    assert pyodide.runtime_files(cached) == files
    assert f"npm pack {pyodide.PACKAGE}" in refusal(capsys, tmp_path)


def test_a_new_build_clears_the_old_one_and_nothing_else(tmp_path):
    shutil.copy(SAMPLE, tmp_path / LIST)
    (tmp_path / "en").mkdir()
    for name in ("index.html", "en/gone.html", "CNAME"):
        (tmp_path / name).write_text("old")
    Destination(tmp_path).write({"index.html": b"new"})
    assert {file.name for file in tmp_path.iterdir()} == {LIST, "index.html", "CNAME"}
    assert (tmp_path / "index.html").read_text() == "new"


def test_a_file_of_the_user_s_is_never_written_over(tmp_path):
    (tmp_path / "index.html").write_text("my school's page")
    with pytest.raises(CannotStart, match=r"index\.html was not written by cardlib"):
        Destination(tmp_path).write({"a.html": b"", "index.html": b""})
    assert [file.read_text() for file in tmp_path.iterdir()] == ["my school's page"]


@pytest.mark.parametrize(
    ("link", "built"),
    [
        ("../gin/01-melds.ipynb#part-2", "../gin/01-melds.html#part-2"),
        ("a.ipynb?projector=1", "a.html?projector=1"),
        ("https://example.org/a.ipynb", "https://example.org/a.ipynb"),
        ("#a.ipynb", "#a.ipynb"),
    ],
)
def test_only_links_to_the_site_s_notebooks_change(link, built):
    assert built_link(link) == built
    said, text = [], json.dumps({"href": link})
    Line(said.append, 0).show({"tree": ["a", {"href": link}, [text]]})
    assert json.loads(said[0])["frame"]["tree"] == ["a", {"href": built}, [text]]
