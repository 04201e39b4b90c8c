"""The server, with guests on loopback: their kernels, their seats, and what they may not do."""

import asyncio
import json
import random
import re
import signal
from copy import copy
from functools import wraps
from http.client import HTTPConnection

import pytest
from tornado.httpclient import HTTPClientError

from cardlib.site.cli import main
from cardlib.site.server import announcing, capacity, kernels
from tests.support.guests import IN_A_GIGABYTE, Guest, frame
from tests.support.servers import is_alive, patched, serving, wait_for, write_lesson

TABLE = "from cardlib.ui import Lesson\nLesson('mine').play('cruce')"
NO_FORK = patched("from cardlib.site.server import forking", "forking.can_fork = lambda: False")


def in_a_loop(test):
    return wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    above = tmp_path_factory.mktemp("host")
    (lessons := above / "lessons").mkdir()
    write_lesson(lessons, TABLE)
    write_lesson(lessons, "print('PRIVATE')", name=".hidden")
    write_lesson(above, "print('PRIVATE')", name="outside")
    write_lesson(
        lessons,
        "import random, numpy\nprint(random.random(), numpy.random.random())",
        name="chance",
    )
    for file in (lessons / "marks.txt", lessons / "marks.css", above / "outside.css"):
        file.write_text("PRIVATE")
    return lessons


@pytest.fixture(scope="module")
def server(folder):
    with serving(str(folder)) as running:
        yield running


async def arrive(server, count=1):
    return await asyncio.gather(*(Guest(server.url).open("mine") for _ in range(count)))


async def sees(condition):
    await asyncio.to_thread(wait_for, condition)


def get(server, path):
    """The path goes as it is written, where most clients would tidy it."""
    connection = HTTPConnection("127.0.0.1", server.port)
    connection.request("GET", path)
    response = connection.getresponse()
    return response.status, response.read().decode()


@in_a_loop
async def test_forked_visitors_share_no_shuffle_and_leave_no_kernel(server):
    guests = await arrive(server, 8)
    assert set(server.warm_parent().children()) == set(server.kernels())
    hands = {str(guest.find(guest.table, "data-card")) for guest in guests}
    assert len(hands) > 6
    readers = [await Guest(server.url).read("chance") for _ in range(3)]
    numbers = re.findall(r"\d\.\d+", str([reader.outputs for reader in readers]))
    assert len(set(numbers)) == 6
    await asyncio.gather(*(guest.leave() for guest in guests))
    await sees(lambda: not server.kernels())


@in_a_loop
async def test_plain_fetches_get_the_words_and_cards_and_start_no_kernel():
    with serving() as server:
        crawler, lesson = Guest(server.url), "voila/render/ro/cruce/02-tricks.ipynb"
        await asyncio.gather(*(crawler.fetch(lesson) for _ in range(200)))
        await sees(lambda: 'data-card="KD"' in get(server, f"/{lesson}")[1])
        await sees(lambda: not server.kernels())  # the page is drawn by a passing process
        assert (server.health()["visitors"], server.warm_parent().children()) == (0, [])
        page = get(server, f"/{lesson}")[1]
        assert f'property="og:image" content="{server.url}assets/preview.png"' in page
        assert (await crawler.fetch("assets/preview.png")).body.startswith(b"\x89PNG")
        assert "Disallow: /voila/seat/" in get(server, "/robots.txt")[1]


@pytest.mark.full
@in_a_loop
async def test_the_site_recovers_when_the_warm_parent_dies(folder):
    with serving(str(folder)) as server:
        [playing] = await arrive(server)
        server.warm_parent().kill()
        [newcomer] = await arrive(server)
        await asyncio.gather(playing.move(), newcomer.move())
        assert len(server.warm_parent().children()) == 1


@pytest.mark.parametrize(
    "stop",
    [
        signal.SIGKILL,
        *(pytest.param(s, marks=pytest.mark.full) for s in (signal.SIGINT, signal.SIGTERM)),
    ],
    ids=str,
)
@pytest.mark.parametrize("options", [{}, {"command": NO_FORK}], ids=["forked", "ordinary"])
@in_a_loop
async def test_stopping_the_server_leaves_no_process(folder, stop, options):
    with serving(str(folder), **options) as server:
        [guest] = await arrive(server)
        await guest.move()
        processes = server.children()
        assert len(processes) == (1 if options else 2)
        server.process.send_signal(stop)
        await sees(lambda: server.process.poll() is not None and not any(map(is_alive, processes)))
        assert "Traceback" not in server.log


@in_a_loop
async def test_a_full_house_turns_a_visitor_away_kindly_and_harms_nobody(folder):
    with serving(str(folder), "--max-visitors", "2") as server:
        assert (server.health()["visitors"], server.kernels()) == (0, [])
        first, second = await arrive(server, 2)
        late = Guest(server.url)
        with pytest.raises(HTTPClientError, match="503"):
            await late.open("mine")
        assert "Every seat is taken" in late.html
        assert server.health() == {"visitors": 2, "max_visitors": 2, "has_room": False}
        await first.move()
        await second.leave()
        await arrive(server)


@pytest.mark.full
@in_a_loop
async def test_idle_and_absent_pages_are_culled_and_a_busy_one_is_not(folder):
    limits = "kernels.IDLE_LIMIT, kernels.ABSENT_LIMIT, kernels.SWEEP_INTERVAL = 4, 3, 0.1"
    with serving(
        str(folder), command=patched("from cardlib.site.server import kernels", limits)
    ) as server:
        busy, idle, absent = await arrive(server, 3)
        absent.socket.close()
        while not idle.is_cut_off:
            busy.say(frame("kernel_info_request", {}))
            await asyncio.sleep(0.2)
        await busy.move()
        await sees(lambda: len(server.kernels()) == 1)
    assert kernels.IDLE_LIMIT >= 90 * 60  # a double lesson


def test_seats_follow_the_memory_that_a_container_allows(tmp_path):
    (tmp_path / "cgroup").write_text("0::/school/site\n")
    (tmp_path / "school/site").mkdir(parents=True)
    (tmp_path / "school/site/memory.max").write_text("max\n")
    (tmp_path / "school/memory.max").write_text(f"{2**31}\n")
    assert capacity.free_memory(tmp_path / "cgroup", tmp_path) < 2**31
    assert 60 < capacity.seats_for(2**31, 65536, forking=True) < 100
    assert capacity.seats_for(2**31, 65536, forking=False) < 30
    assert capacity.seats_for(0, 65536, forking=True) == 1


@in_a_loop
async def test_a_gigabyte_seats_a_class_whose_charts_load_no_numpy():
    with serving(command=IN_A_GIGABYTE) as server:
        assert server.health()["max_visitors"] >= 30
        guest = await Guest(server.url).open("en/baccarat/06-the-long-run")
        for widget in guest.widgets:
            await guest.rummage(widget, random.Random(1))
        [kernel] = server.warm_parent().children()
        assert not [each.path for each in kernel.memory_maps() if "numpy" in each.path]
        assert kernel.memory_full_info().uss < capacity.FORKED_VISITOR


@pytest.mark.full
def test_a_folder_that_uses_numpy_shares_it_and_gets_fewer_seats(folder):
    with serving(str(folder), command=IN_A_GIGABYTE) as server:
        assert any("numpy" in each.path for each in server.warm_parent().memory_maps())
        assert 10 < server.health()["max_visitors"] < 20


@pytest.mark.parametrize(
    "path",
    [
        "/voila/render/marks.txt",
        "/voila/render/.hidden.ipynb",
        "/voila/render/../outside.ipynb",
        "/voila/render/%2e%2e%2foutside.ipynb",
        "/voila/render/{above}/outside.ipynb",
        "/voila/render/",
        "/voila/tree",
        "/voila/files/marks.txt",
        "/files/mine.ipynb",
        "/marks.css",
        "/assets/",
        "/assets/../cli.py",
        "/assets/{climb}{above}/outside.css",
        "/assets/{above}/outside.css",
        "/voila/labextensions/{climb}{above}/outside.css",
        "/api/contents",
        "/api/kernels",
    ],
)
def test_a_visitor_reads_no_file_and_lists_no_folder(server, folder, path):
    status, text = get(server, path.format(above=folder.parent, climb="../" * 20))
    assert status in (403, 404)
    assert "PRIVATE" not in text
    assert "mine.ipynb" not in text


def test_a_visitor_switches_no_template_and_sees_no_code(server):
    status, text = get(server, "/voila/render/chance.ipynb?template=classic&theme=dark")
    assert status == 200
    assert 'class="masthead"' in text
    assert "import random" not in text


@in_a_loop
async def test_a_visitor_runs_no_code_and_bad_messages_do_not_stop_the_game(server, folder):
    [guest], proof = await arrive(server), folder / "ran"
    code = {"code": f"open({str(proof)!r}, 'w')", "silent": False, "cursor_pos": 0}
    custom = {"comm_id": guest.table, "data": {"method": "custom", "content": "x" * 4_000_000}}
    for message in (
        frame("execute_request", code),
        frame("execute_request", code, channel="control"),
        frame("shutdown_request", {"restart": False}),
        frame("comm_open", {"comm_id": "mine", "target_name": "jupyter.widget", "data": {}}),
        frame("comm_msg", custom),
        frame("comm_msg", {"comm_id": guest.table, "data": [1]}),
        frame("comm_msg", {"comm_id": guest.table, "data": {"method": "custom", "content": 7}}),
        frame("comm_msg", {})[:30],
        b"\xff" * 50,
        json.dumps({"header": 1}),
    ):
        guest.say(message)
    await guest.move()
    assert not proof.exists()
    assert "execute_reply" not in dict(guest.heard)

    revision = guest.revision(guest.table)
    guest.say(bytes(11_000_000))  # too long even to read, so the socket is closed
    await sees(lambda: guest.is_cut_off)
    await guest.connect()
    assert guest.revision(guest.table) == revision
    await guest.move()
    await guest.leave()


@in_a_loop
async def test_a_message_that_crosses_the_servers_goodbye_is_dropped_quietly(server):
    [replaced] = await arrive(server)
    # Unread, the goodbye is not answered, so the old connection can still speak.
    replaced.socket.protocol._handle_message = lambda opcode, data: None
    await (guest := copy(replaced)).connect()
    replaced.say(frame("kernel_info_request", {}))
    await guest.move()
    assert "Traceback" not in server.log
    await guest.leave()


def test_the_room_is_given_an_address_and_its_qr_code(capsys, monkeypatch):
    monkeypatch.setattr(announcing, "room_hosts", lambda ip: ["192.0.2.7"])
    announcing.announce("0.0.0.0", 8866, "/cards/", 60)
    said = capsys.readouterr().out
    assert "http://192.0.2.7:8866/cards/" in said
    assert announcing.qr_code("http://192.0.2.7:8866/cards/", False) in said


def test_a_site_on_loopback_has_no_address_for_the_room():
    assert announcing.room_hosts("127.0.0.1") == []
    assert "127.0.0.1" not in announcing.room_hosts("0.0.0.0")


@pytest.mark.parametrize(
    "flag",
    [
        ("--base-url", "/a/../b"),
        ("--base-url", "/%2e%2e/"),
        ("--base-url", "/50%/"),
        ("--max-visitors", "0"),
    ],
)
def test_a_bad_flag_names_its_value(flag, capsys):
    with pytest.raises(SystemExit):
        main(["serve", *flag])
    assert repr(flag[1]) in capsys.readouterr().err
