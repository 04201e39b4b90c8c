"""The server, with guests on loopback: their kernels, their seats, and what they may not do."""

import asyncio
import json
import random
import re
import signal
import sys
from copy import copy
from functools import wraps
from http.client import HTTPConnection
from pathlib import Path

import psutil
import pytest
from tornado.httpclient import HTTPClientError
from tornado.websocket import websocket_connect

from cardlib.site.cli import main
from cardlib.site.server import announcing, capacity, kernels
from tests.support.guests import IN_A_GIGABYTE, Guest, frame, message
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


def answer(server, method, path, **headers):
    """The path goes as it is written, where most clients would tidy it."""
    connection = HTTPConnection("127.0.0.1", server.port)
    connection.request(method, path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    return connection.getresponse()


def get(server, path):
    response = answer(server, "GET", path)
    return response.status, response.read().decode()


def with_limits(**limits):
    changes = (f"kernels.{name} = {value}" for name, value in limits.items())
    return patched(
        "from cardlib.site.server import kernels", "kernels.SWEEP_INTERVAL = 0.1", *changes
    )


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
async def test_a_kernel_with_a_flag_of_its_own_gets_it(tmp_path, monkeypatch):
    flag = "--IPKernelApp.exec_lines=word = 'flagged'"
    command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}", flag]
    (spec := tmp_path / "data/kernels/python3").mkdir(parents=True)
    described = {"argv": command, "display_name": "Mine", "language": "python"}
    (spec / "kernel.json").write_text(json.dumps(described))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "data"))
    write_lesson(tmp_path, "print(word)")
    with serving(str(tmp_path)) as server:
        guest = await Guest(server.url).read("mine")
        assert "flagged" in str(guest.outputs)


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
    with serving(str(folder), command=with_limits(IDLE_LIMIT=4, ABSENT_LIMIT=3)) as server:
        busy, idle, absent = await arrive(server, 3)
        absent.socket.close()
        while not idle.is_cut_off:
            busy.say(frame("kernel_info_request", {}))
            await asyncio.sleep(0.2)
        await busy.move()
        await sees(lambda: len(server.kernels()) == 1)
    assert kernels.IDLE_LIMIT >= 90 * 60  # a double lesson


@pytest.mark.parametrize("origin", [None, "null", "http://example.org", "http://127.0.0.1:1"])
def test_only_the_sites_own_pages_get_a_seat(server, origin):
    before, headers = server.health()["visitors"], {"Origin": origin} if origin else {}
    assert answer(server, "POST", "/voila/seat/mine.ipynb", **headers).status == 403
    assert server.health()["visitors"] <= before


@in_a_loop
async def test_a_seat_that_never_connects_is_freed_unless_its_page_is_still_loading(folder):
    with serving(str(folder), command=with_limits(UNCLAIMED_LIMIT=2)) as server:
        [locked] = await arrive(server)
        locked.socket.close()
        gone, slow = await asyncio.gather(*(Guest(server.url).read("mine") for _ in range(2)))
        async with asyncio.timeout(30):
            while server.health()["visitors"] == 3:
                await slow.fetch(f"api/kernels/{slow.kernel}")
                await asyncio.sleep(0.1)
        for guest in (slow, locked):
            await guest.connect()
        with pytest.raises(HTTPClientError, match="404"):
            await gone.connect()


@pytest.mark.full
@in_a_loop
async def test_in_a_full_house_the_longest_idle_gives_way(folder):
    command = with_limits(IDLE_LIMIT_WHEN_FULL=1)
    with serving(str(folder), "--max-visitors", "3", command=command) as server:
        first, longest, idle = [(await arrive(server))[0] for _ in range(3)]
        await first.move()
        await asyncio.sleep(1.1)
        assert server.health() == {"visitors": 3, "max_visitors": 3, "has_room": True}
        await arrive(server)
        await sees(lambda: longest.is_cut_off)
        await asyncio.gather(first.move(), idle.move())


@pytest.fixture(scope="module")
def course():
    with serving() as running:
        yield running


@pytest.mark.parametrize(
    ("headers", "home"),
    [
        ({}, ""),
        ({"Accept_Language": "ro-RO,ro;q=0.9,en-US;q=0.8,en;q=0.7"}, "ro/"),
        ({"Accept_Language": "en-GB, ro"}, ""),
        ({"Accept_Language": "hu, RO-md ; q=0.8, en;q=0.5"}, "ro/"),
        ({"Accept_Language": "en;q=0.2,ro;q=0.3"}, "ro/"),
        ({"Accept_Language": "de, ro;q=0"}, ""),
        ({"Accept_Language": "rom, *, ;q=, ro;q=nan"}, ""),
        ({"Accept_Language": "ro", "Cookie": "cardlib_language=en"}, ""),
        ({"Accept_Language": "ro", "Cookie": "cardlib_language=../x"}, "ro/"),
    ],
)
def test_the_sites_address_leads_home_in_the_visitors_language(course, headers, home):
    led_to = answer(course, "GET", "/?all=1", **headers).headers["Location"]
    assert led_to == f"/voila/render/{home}index.ipynb?all=1"


def test_a_course_in_one_language_has_one_home(server):
    led_to = answer(server, "GET", "/", Accept_Language="ro").headers["Location"]
    assert led_to == "/voila/render/chance.ipynb"


def test_seats_follow_the_memory_that_a_container_allows(tmp_path):
    (tmp_path / "cgroup").write_text("0::/school/site\n")
    (tmp_path / "school/site").mkdir(parents=True)
    (tmp_path / "school/site/memory.max").write_text("max\n")
    (tmp_path / "school/memory.max").write_text(f"{2**31}\n")
    assert capacity.free_memory(tmp_path / "cgroup", tmp_path) < 2**31
    assert 60 < capacity.seats_for(2**31, 65536, forking=True) < 100
    assert capacity.seats_for(2**31, 65536, forking=False) < 30
    assert capacity.seats_for(0, 65536, forking=True) == 1
    # Beside the server itself, a 31st long game of Cruce would not fit.
    assert capacity.seats_for(2**30 - 85 * capacity.MB, 65536, forking=True) == 30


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
    for bad in (
        frame("execute_request", code),
        frame("execute_request", code, channel="control"),
        frame("shutdown_request", {"restart": False}),
        frame("comm_open", {"comm_id": "mine", "target_name": "jupyter.widget", "data": {}}),
        frame("comm_msg", custom),
        frame("comm_msg", {"comm_id": guest.table, "data": [1]}),
        frame("comm_msg", {"comm_id": guest.table, "data": {"method": "custom", "content": 7}}),
        frame("comm_msg", {})[:30],
        b"\xff" * 50,
        frame("kernel_info_request", {"padding": [[]] * 100_000}),
        json.dumps({"header": 1}),
    ):
        guest.say(bad)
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


@pytest.mark.skipif(not psutil.LINUX, reason="it is not tried without a cap on memory")
@in_a_loop
async def test_the_older_protocol_plays_in_text_and_its_binary_frames_are_dropped(server):
    guest = await Guest(server.url).read("mine")
    address = f"ws{server.url[4:]}api/kernels/{guest.kernel}/channels?session_id=old"
    socket = await websocket_connect(address)
    # Spaces, which JSON allows, would be read as a count of 538 million buffers.
    process = psutil.Process(server.process.pid)
    before = process.rlimit(psutil.RLIMIT_AS)
    process.rlimit(psutil.RLIMIT_AS, (process.memory_info().vms + 2**28, before[1]))
    await socket.write_message(
        b"    " + json.dumps(message("kernel_info_request", {})).encode(), binary=True
    )
    await socket.write_message(json.dumps(message("comm_info_request", {})))
    while (reply := json.loads(await socket.read_message()))["channel"] != "shell":
        pass
    process.rlimit(psutil.RLIMIT_AS, before)
    assert reply["msg_type"] == "comm_info_reply"
    assert guest.widgets[0] in reply["content"]["comms"]
    await guest.leave()


@in_a_loop
async def test_a_flood_of_pings_is_read_slowly(server):
    [guest], pongs = await arrive(server), []
    guest.socket.on_pong = pongs.append
    for _ in range(5000):
        guest.socket.ping()
    await sees(lambda: len(pongs) > 100)
    [other] = await arrive(server)
    await other.move()
    assert len(pongs) < 5000
    await asyncio.gather(guest.leave(), other.leave())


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
    monkeypatch.setattr(announcing, "in_container", lambda: False)
    announcing.announce("0.0.0.0", 8866, "/cards/", 60)
    said = capsys.readouterr().out
    assert "http://192.0.2.7:8866/cards/" in said
    assert announcing.qr_code("http://192.0.2.7:8866/cards/", False) in said


@pytest.mark.parametrize("sign", ["our image's variable", "Docker's mark"])
def test_a_containers_own_address_is_not_offered(capsys, monkeypatch, tmp_path, sign):
    monkeypatch.setattr(announcing, "room_hosts", lambda ip: ["172.17.0.2"])
    monkeypatch.setattr(announcing, "CONTAINER_MARKS", [tmp_path / ".dockerenv"])
    monkeypatch.delenv("container", raising=False)
    assert not announcing.in_container()
    if sign == "Docker's mark":
        (tmp_path / ".dockerenv").touch()
    else:
        image = (Path(__file__).parents[2] / "Dockerfile").read_text("utf-8")
        for name, value in re.findall(r"^ENV (\w+)=(\S+)", image, re.M):
            monkeypatch.setenv(name, value)
    announcing.announce("0.0.0.0", 8866, "/", 60)
    said = capsys.readouterr().out
    assert "inside a container" in said
    assert "172.17.0.2" not in said
    assert "█" not in said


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
