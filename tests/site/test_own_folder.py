"""A teacher's own notebooks, on machines that are not like ours."""

import asyncio
import io
import json
import os
import shutil
import socket
import sys
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import psutil
import pytest
from bs4 import BeautifulSoup
from tornado.httpclient import HTTPClientError
from tornado.websocket import websocket_connect

from cardlib.site.cli import main
from cardlib.site.server import announcing, capacity
from cardlib.ui import Lesson
from cardlib.ui.assets import STATIC
from tests.support.guests import Guest
from tests.support.helpers import Screen
from tests.support.servers import patched, serving, wait_for, write_lesson

IMPORT = "from cardlib.ui import Lesson"
BAD_REGISTRY = patched("import mimetypes", "mimetypes.add_type('text/plain', '.js')")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    mine = tmp_path_factory.mktemp("mine")
    (mine / "mybot.py").write_text("NAME = 'my own bot'")
    write_lesson(mine, "import mybot\nprint(mybot.NAME)", name="Ora 1: boți")
    write_lesson(mine, "print('before')", "1 / 0", "print('after')", name="slip")
    write_lesson(mine, IMPORT, "Lesson('mine', lang='ro').show('AS')", name="cards")
    write_lesson(mine, IMPORT, "Lesson('home').contents()", name="index")
    return mine


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("t")


@pytest.fixture(scope="module")
def server(folder, scratch):
    env = os.environ | {"TMPDIR": str(scratch)}
    with serving(str(folder), command=BAD_REGISTRY, env=env) as running:
        yield running


def page(server, address):
    return BeautifulSoup(urlopen(f"{server.url}voila/render/{address}"), "html.parser")


def seated(server, name):
    """What the cells show in a visitor's own kernel."""
    outputs = asyncio.run(Guest(server.url).read(name)).outputs
    return BeautifulSoup("".join(output["html"] for output in outputs), "html.parser")


def test_a_notebook_imports_the_file_beside_it_whatever_its_name(server, folder):
    assert "my own bot" in page(server, "Ora%201:%20bo%C8%9Bi.ipynb").text
    assert "my own bot" in seated(server, "Ora%201:%20bo%C8%9Bi").text
    assert not (folder / "__pycache__").exists()


def test_the_page_goes_on_after_a_cell_that_fails(server):
    shown = seated(server, "slip")
    lines = [line.text.strip()[:6] for line in shown.select(".printed, .broken")]
    assert lines == ["before", "Sorry,", "after"]
    assert "ZeroDivisionError" in server.log
    assert "ZeroDivisionError" not in str(shown)


def test_a_kernel_that_is_not_here_gives_way_to_ours(server, folder):
    notebook = json.loads((folder / "cards.ipynb").read_text("utf-8"))
    notebook["metadata"]["kernelspec"] = {"name": "conda-env-at-home", "display_name": "Mine"}
    (moved := folder / "moved.ipynb").write_text(json.dumps(notebook), "utf-8")

    async def visit():
        guest = await Guest(server.url).open("moved")
        await guest.leave()
        return guest.kernel

    try:
        assert asyncio.run(visit())
        moved.write_text('{"cells": [')
        with pytest.raises(OSError, match="400"):
            page(server, "moved.ipynb")
        assert "moved.ipynb is not a notebook" in server.log
    finally:
        moved.unlink()


def test_a_page_speaks_its_lessons_language(server):
    assert page(server, "cards.ipynb").html["lang"] == "ro"


def test_contents_lead_only_to_what_is_in_the_folder(server, tmp_path):
    wait_for(lambda: page(server, "index.ipynb").select(".drawn"))  # a busy server draws late
    links = {link["href"] for link in page(server, "index.ipynb").select("main a[href]")}
    links.remove("/join?lang=en")
    assert len(links) == 3
    assert all(page(server, link).main for link in links)
    (tmp_path / "gin").mkdir()
    write_lesson(tmp_path / "gin", name="summary")
    some = BeautifulSoup(Lesson("home").contents(str(tmp_path))._repr_html_(), "html.parser")
    assert {link["href"] for link in some.select("a[href]")} == {f"{tmp_path}/gin/summary.ipynb"}


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_a_script_is_a_script_whatever_the_registry_says(server, encoding):
    answer = urlopen(Request(f"{server.url}assets/site.js", headers={"Accept-Encoding": encoding}))
    assert answer.headers["Content-Type"] == "text/javascript"


@pytest.mark.parametrize("name", ["site.js", "widgets.css", "runtime/remote.js", "preview.png"])
def test_an_asset_that_a_browser_has_is_not_sent_again(server, name):
    answer = urlopen(Request(f"{server.url}assets/{name}", method="HEAD"))
    assert answer.headers["Cache-Control"] == "no-cache"
    with pytest.raises(OSError, match="304"):
        urlopen(Request(answer.url, headers={"If-None-Match": answer.headers["Etag"]}))


def test_a_socket_to_an_ended_kernel_is_refused_quietly(server):
    async def come_back():
        guest = await Guest(server.url).open("cards")
        await guest.leave()
        with pytest.raises(HTTPClientError, match="404"):
            await websocket_connect(f"ws{server.url[4:]}api/kernels/{guest.kernel}/channels")

    before = server.log
    asyncio.run(come_back())
    assert server.log == before


def test_the_site_outlives_its_temporary_folder_or_says_that_it_is_ill(server, scratch):
    asyncio.run(Guest(server.url).read("cards"))
    shutil.rmtree(scratch)
    scratch.write_text("a file in the way")
    with pytest.raises(HTTPError, match="503"):
        server.health()
    scratch.unlink()
    assert "after" in seated(server, "slip").text
    wait_for(lambda: server.health()["visitors"] == 0)  # nobody could reach the earlier kernel


def test_windows_is_given_no_more_seats_than_it_has_sockets_for(monkeypatch):
    monkeypatch.setattr(capacity, "free_memory", lambda: 2**36)
    monkeypatch.setattr(capacity, "sys", SimpleNamespace(platform="win32"))
    seats = [capacity.seats(asked, capacity.allow_many_files(), False) for asked in (None, 500, 9)]
    assert seats == [40, 40, 9]


def test_a_console_with_few_letters_stops_nothing(tmp_path, monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), "cp1250")
    monkeypatch.setattr(sys, "stdout", console)
    monkeypatch.setitem(sys.modules, "jupyterlab.labapp", SimpleNamespace(main=lambda _: None))
    assert main(["lab", str(tmp_path / "lecții")]) == 0
    announcing.announce("192.0.2.7", 8866, "/", 40)
    assert len(console.buffer.getvalue().splitlines()) == 4  # and no QR code made of escapes


def test_the_qr_code_is_for_the_real_network(monkeypatch):
    adapters = {
        "Ethernet 2": "0A-00-27-00-00-0C",
        "VMware Network Adapter VMnet8": "",
        "vEthernet (WSL)": "",
        "ProtonVPN": "",
        "bridge100": "",
        "wg0": "",
        "Wi-Fi": "3C-21-9C-00-00-01",
    }
    addresses = {
        name: [
            SimpleNamespace(family=psutil.AF_LINK, address=hardware),
            SimpleNamespace(family=socket.AF_INET, address=f"192.0.2.{n}"),
        ]
        for n, (name, hardware) in enumerate(adapters.items(), 1)
    }
    up = dict.fromkeys(adapters, SimpleNamespace(isup=True))
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: up)
    assert announcing.room_hosts("0.0.0.0")[0] == "192.0.2.7"


def test_no_colour_needs_a_new_browser():
    sheets = list(STATIC.parents[1].rglob("*.css"))
    assert len(sheets) > 5
    assert [sheet.name for sheet in sheets if "light-dark(" in sheet.read_text("utf-8")] == []


@pytest.mark.parametrize("lang", ["en", "ro"])
def test_the_home_page_warns_that_safari_forgets(lang):
    assert "Safari" in Screen(Lesson("home", lang).progress()).text
