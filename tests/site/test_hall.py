"""The rooms' server, tried by scripted guests with a kind of room that only counts."""

import asyncio
import json
import os
import re
import sqlite3
import time
from functools import wraps
from pathlib import Path
from random import Random
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from tornado import web
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets

from cardlib.site.rooms import codes, handlers, limits, register
from cardlib.site.rooms import hall as halls
from cardlib.site.rooms.hall import Hall
from cardlib.storage.formats import PACK
from cardlib.storage.record import Pack
from cardlib.ui.rooms import room as rooms
from tests.support import tally_room
from tests.support.room_guests import RoomGuest, ask_for_room, open_room
from tests.support.servers import is_alive, patched, serving, wait_for, write_lesson

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests/samples"
WITH_TALLY = patched(f"import {tally_room.__name__}")
TALLY = json.dumps({"kind": "tally", "settings": {}})


@pytest.fixture
def site(tmp_path, monkeypatch, caplog):
    return SimpleNamespace(folder=tmp_path, set=monkeypatch.setattr, log=caplog)


def in_a_hall(test):
    """Runs it beside the rooms' own addresses, with none of the rest of the site."""

    async def run(site, **more):
        (socket,) = bind_sockets(0, "127.0.0.1")
        site.hall, site.url = Hall(site.folder, 1), f"http://127.0.0.1:{socket.getsockname()[1]}/"
        routes = [("/join/(.*)/socket", handlers.RoomSocket), ("/join/?(.*)", handlers.Join)]
        voila = SimpleNamespace(root_dir=site.folder, kernel_manager=None, base_url="/")
        server = HTTPServer(web.Application(routes, hall=site.hall, voila=voila))
        server.add_socket(socket)
        try:
            await test(site, **more)
        finally:
            server.stop()
            site.hall.close()
            await asyncio.sleep(0.01)

    return wraps(test)(lambda site, **more: asyncio.run(run(site, **more)))


async def two_in_a_room(url, **settings):
    host = await (await open_room(url, settings, "tally")).join("Ana")
    guest = await host.another(lang="ro").join("Dan")
    await host.until(lambda: "Dan" in host.text)
    return host, guest


def count(guest):
    return guest.find(data_count=...)[0]["data-count"]


async def does(guest, name):
    await guest.answer(lambda: guest.press(data_does=name))


async def refusal(guest):
    await guest.until(lambda: guest.is_cut_off)
    return guest.refusal["refused"].removeprefix("hall.")


@in_a_hall
async def test_each_guest_has_their_own_panel_and_only_a_secret_gives_a_place(site):
    host, guest = await two_in_a_room(site.url)
    await does(guest, "add")
    await host.until(lambda: count(host) == 1)
    pack = {"pack": PACK.dumps(Pack("french"))}
    tab = await host.another(secret=host.secret, stored=pack).connect()
    assert (guest.text[:14], tab.text[:11]) == ("1 ro hungarian", "1 en french")
    assert tab.find(data_does="lock")
    assert not guest.find(data_does="lock")
    namesake = await host.another().join("ana")
    assert "ana (2)" in namesake.text
    assert not namesake.find(data_does="lock")
    kept = b"".join(file.read_bytes() for file in site.folder.iterdir())
    assert b"Dan" in kept
    assert host.secret.encode() not in kept


@in_a_hall
async def test_a_silent_guest_is_away_and_the_room_outlives_its_host(site):
    site.set(handlers, "BEAT_SECONDS", 0.05)
    site.set(rooms, "AWAY_SECONDS", 0.05)
    host, guest = await two_in_a_room(site.url)
    host.answers_beats = False
    await guest.until(lambda: guest.find(data_away="Ana") and guest.find(data_does="lock"))
    host.answers_beats = True
    await host.connect()
    await guest.until(lambda: not guest.find(data_away=...))
    assert not guest.find(data_does="lock")


@in_a_hall
async def test_removing_locking_and_ending_say_so_and_outlast_the_rooms_stay_in_memory(site):
    site.set(halls, "EMPTY_SECONDS", 0)
    host, guest = await two_in_a_room(site.url)
    late = await host.another().connect()
    await does(host, "remove")
    assert await refusal(guest) == "removed"
    assert guest.refusal["text"] == "Gazda te-a scos din această cameră."
    await does(host, "lock")
    await late.answer(lambda: late.submit({"name": "Eva"}))
    assert "locked" in late.text
    for each in (host, late):
        each.close()
    while site.hall.rooms:
        await asyncio.sleep(0.01)
        site.hall.sweep()
    assert await refusal(await guest.connect()) == "removed"
    assert await refusal(await late.connect()) == "locked"
    await does(await host.connect(), "end")
    assert await refusal(host) == await refusal(await late.connect()) == "ended"
    site.hall.sweep()
    assert not any(b"Ana" in file.read_bytes() for file in site.folder.iterdir())


@in_a_hall
async def test_a_room_is_deleted_a_day_after_its_last_use(site):
    host, _ = await two_in_a_room(site.url)
    site.hall.close()
    for hours, is_kept in ((23.9, True), (24.1, False)):
        site.set(register, "time", SimpleNamespace(time=lambda h=hours: time.time() + h * 3600))
        site.hall.sweep()
        assert any(b"Dan" in file.read_bytes() for file in site.folder.iterdir()) == is_kept
    assert await refusal(await host.connect()) == "unknown"


@in_a_hall
async def test_each_limit_has_its_own_refusal(site):
    host, guest = await two_in_a_room(site.url)
    third = await host.another().join("Eva")
    assert await refusal(await host.another().connect()) == "room_full"
    tabs = [await guest.another(secret=guest.secret).connect() for _ in range(limits.MOST_TABS)]
    assert await refusal(guest) == "too_many_tabs"
    for _ in range(2 * limits.MESSAGES[0]):
        third.tell({"type": "beat"})
    assert await refusal(third) == "too_fast"
    tabs[0].tell({"type": "stored", "stored": {"pack": " " * limits.MAX_MESSAGE}})
    await tabs[0].until(lambda: tabs[0].is_cut_off)
    assert tabs[0].socket.protocol.close_code == 1009
    site.hall.most_connections = 3
    assert await refusal(await third.connect()) == "busy"
    site.hall.openings = limits.Allowance(1, 0.001)
    site.set(limits, "MOST_ROOMS", 3)
    asked = [await ask_for_room(site.url, TALLY, **{"X-Real-IP": f"::{n}:1"}) for n in (1, 2)]
    asked += [await ask_for_room(site.url, TALLY, **{"X-Real-IP": f"192.0.2.{n}"}) for n in (1, 2)]
    assert [status for status, _ in asked] == [201, 429, 201, 429]
    assert "from this network" in asked[1][1]["error"]
    assert "its limit is 3" in asked[3][1]["error"]
    await does(host, "add")
    assert count(host) == 1


@in_a_hall
async def test_past_the_limit_on_wrong_codes_a_right_one_looks_the_same_but_members_come_in(site):
    site.hall.wrong_codes = limits.Allowance(3, 0.001)
    host, guest = await two_in_a_room(site.url)
    tries = [await RoomGuest(site.url, codes.new_code()).connect() for _ in range(4)]
    tries.append(await host.another().connect())
    assert [await refusal(each) for each in tries] == ["unknown"] * 3 + ["too_many_codes"] * 2
    assert tries[3].heard == tries[4].heard
    assert (await guest.another(secret=guest.secret).connect()).frame
    assert (await host.another(address="192.0.2.7").connect()).frame


@in_a_hall
async def test_a_room_that_this_version_stored_opens(site):
    place = json.loads((SAMPLES / "room-secret-1.json").read_text("utf-8"))
    site.hall.register.put("K7MP4XQ2", (SAMPLES / "room-1.json").read_text("utf-8"))
    host = await RoomGuest(site.url, "K7MP4XQ2", place["secret"]).connect()
    assert [each["data-member"] for each in host.find(data_member=...)] == ["Ana", "Ștefan"]
    assert sorted(host.cards) == ["9H", "AD", "JC", "KD"]


def test_a_small_server_takes_no_more_guests_than_its_memory_holds(site):
    site.set(halls, "free_memory", lambda: 80 * 2**20)
    assert Hall(site.folder, 1).most_connections == 80


def test_guessing_all_day_at_a_full_server_is_unlikely_to_find_any_room():
    tries = limits.ALL_WRONG_CODES[0] + limits.ALL_WRONG_CODES[1] * limits.KEPT_SECONDS
    assert tries * limits.MOST_ROOMS / len(codes.ALPHABET) ** codes.LENGTH < 1 / 500
    assert set(codes.LOOK_ALIKES.values()) <= set(codes.ALPHABET) - set(codes.LOOK_ALIKES)


@in_a_hall
async def test_a_request_that_opens_no_room_is_told_why_and_leaves_nothing(site):
    bodies = ["", "[]", "[" * 5000, '{"kind": [], "settings": {}}', TALLY.replace("tally", "x")]
    for body in bodies:
        status, answer = await ask_for_room(site.url, body)
        assert (status, answer["error"][:25]) == (400, "The server could not read")
    status, answer = await ask_for_room(site.url, TALLY.replace("{}", '{"refuse": 1}'))
    assert (status, "name" in answer["error"]) == (400, True)
    assert (site.hall.rooms, list(site.folder.iterdir())) == ({}, [])


@in_a_hall
async def test_what_could_not_be_saved_is_never_shown_and_harms_no_other_room(site):
    (host, guest), (other, _) = [await two_in_a_room(site.url) for _ in range(2)]
    await does(host, "add")
    host.press(data_does="fail")
    assert await refusal(guest) == "broken"
    assert count(await guest.connect()) == 1

    def full_disk(code, saved):
        raise sqlite3.OperationalError("database or disk is full")

    site.hall.register.put = full_disk
    await does(guest, "add")
    assert (await refusal(guest), count(guest)) == ("broken", 1)
    assert "cannot save" in (await ask_for_room(site.url, TALLY))[1]["error"]
    del site.hall.register.put
    await does(other, "add")
    assert (count(other), count(await guest.connect())) == (1, 1)


@in_a_hall
async def test_a_kind_may_have_many_changes_drawn_at_once(site):
    host, guest = await two_in_a_room(site.url, redraw=0.1)
    before = len(host.heard)
    while count(guest) < 20:
        await does(guest, "add")
    await host.until(lambda: count(host) == 20)
    assert len(host.heard) - before < 10


@in_a_hall
async def test_no_spoilt_message_changes_a_room_or_fails(site):
    site.set(limits, "MESSAGES", (1000, 1))
    host, guest = await two_in_a_room(site.url)
    chance = Random(1)
    values = [
        None,
        True,
        -1,
        1e400,
        "",
        "\ud83d",
        "9",
        [],
        [[]],
        {},
        {"pack": "{"},
        {"a": {"b": 1}},
    ]
    names = ["name", "value", "revision", "stored", "heard", "places", "carried", "secret", "lang"]

    def spoilt():
        message = {name: chance.choice(values) for name in chance.sample(names, 6)}
        text = json.dumps(message | {"type": chance.choice(["hello", "stored", "action", [], 0])})
        return chance.choice([text] * 6 + [text[:-3], "[" * 5000, "null", b"\xff\0"])

    for _ in range(30):
        stranger = host.another()
        await stranger.dial()
        stranger.socket.write_message(text := spoilt(), binary=isinstance(text, bytes))
        assert await refusal(stranger) == "malformed"
    for _ in range(400):
        guest.socket.write_message(text := spoilt(), binary=isinstance(text, bytes))
    guest.tell({"type": "action", "name": "0", "revision": guest.frame["revision"] - 1})
    guest.tell({"type": "stored", "stored": {"pack": PACK.dumps(Pack("french234"))}})
    await guest.until(lambda: "french234" in guest.text)
    assert (count(host), count(guest), guest.frame["failure"]) == (0, 0, "")
    assert [record for record in site.log.records if record.levelname == "ERROR"] == []


def test_a_killed_server_loses_nothing_that_was_seen_and_leaves_no_process(tmp_path):
    flags = ("--rooms-folder", str(tmp_path / "rooms"), "--base-url", "/cards/")
    write_lesson(tmp_path, "1")

    async def play(server):
        host, guest = await two_in_a_room(server.url)
        await does(guest, "ponder")
        await does(guest, "think")
        await guest.until(lambda: count(guest) == 10)
        await does(guest, "add")
        children = server.children()
        assert server.health()["visitors"] == 0
        server.process.kill()
        return host, children

    async def come_back(host):
        again = await host.another(secret=host.secret).connect()
        assert (count(again), bool(again.find(data_away="Dan"))) == (11, True)
        assert again.find(data_does="lock")

    with serving(str(tmp_path), *flags, command=WITH_TALLY, cwd=ROOT) as server:
        host, children = asyncio.run(play(server))
        wait_for(lambda: not any(map(is_alive, children)))
    with serving(str(tmp_path), *flags, "--port", str(server.port), command=WITH_TALLY, cwd=ROOT):
        asyncio.run(come_back(host))
        page = Request(f"{server.url}join/abcd", headers={"Accept-Language": "ro-RO,en;q=0.5"})
        html = urlopen(page).read().decode()
        assert "Care este codul camerei?" in html
        for asset in re.findall(r'"/cards/(assets/[^"]+)"', html):
            assert urlopen(server.url + asset).read()


@pytest.mark.full
@in_a_hall
async def test_work_that_ends_its_process_harms_no_other_room(site):
    (host, _), (other, _) = [await two_in_a_room(site.url) for _ in range(2)]
    host.press(data_does="crash")
    assert await refusal(host) == "broken"
    other.press(data_does="think")
    await other.until(lambda: count(other) == 10)


@pytest.mark.full
def test_with_no_rooms_the_server_says_so_and_writes_no_file(tmp_path):
    with serving("--no-rooms", env=os.environ | {"XDG_STATE_HOME": str(tmp_path)}) as server:
        for body in (None, TALLY.encode()):
            with pytest.raises(HTTPError, match="404") as answer:
                urlopen(f"{server.url}join", body)
            assert b"lessons, but no rooms" in answer.value.read()
    assert list(tmp_path.iterdir()) == []


def test_two_servers_share_a_file_but_no_room_and_a_home_that_is_read_only_is_left_alone(site):
    first, second = (register.Register(site.folder, port) for port in (1, 2))
    first.put("K7MP4XQ2", "first")
    assert (first.get("K7MP4XQ2"), second.get("K7MP4XQ2"), len(second)) == ("first", None, 0)
    own = register.usual_folder()
    site.set(os, "access", lambda path, mode: False)
    assert register.usual_folder() != own
    assert register.usual_folder().name.startswith("cardlib-rooms-")
