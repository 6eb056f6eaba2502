import asyncio
import contextlib
import gc
import json
import os
import pwd
import signal
import socket
import stat
import sys
from pathlib import Path
from random import Random

import pytest

from smartalarmd.options.record import NAMES
from smartalarmd.protocol.wire import BY_VERB
from smartalarmd.server.listener import MOST_CONNECTIONS, Server
from smartalarmd.storage import paths
from tests.daemon.storage.stores.kills import connected
from tests.harness import PATIENCE, wait_for

pytestmark = pytest.mark.usefixtures("spare_workers")


class Client:
    def __init__(self, user):
        self.socket = wait_for(lambda: connected(user), "room in the daemon's queue")
        self.replies = self.socket.makefile("rb")

    def close(self):
        self.replies.close()
        self.socket.close()

    def reply(self):
        while "event" in (message := json.loads(self.replies.readline())):
            pass
        return message

    def say(self, line):
        with contextlib.suppress(ConnectionError):  # it may have been refused before its end
            self.socket.sendall(line)
        return self.reply()

    def ask(self, command, **arguments):
        return self.say(json.dumps({"command": command, **arguments}).encode() + b"\n")


@pytest.fixture
def connect(user):
    user.start_daemon()
    with contextlib.ExitStack() as clients:
        yield lambda: clients.enter_context(contextlib.closing(Client(user)))


def test_many_first_commands_start_one_daemon(user, linux):
    commands = [user.start("alarm", "add", f"in {hours}h") for hours in range(20, 26)]
    assert [command.wait(2 * PATIENCE) for command in commands] == [0] * 6
    assert [alarm["id"] for alarm in user.json("list")] == [1, 2, 3, 4, 5, 6]
    assert user.logs().count(" is running\n") == 1


def test_junk_is_refused_with_its_cause(connect):
    for line, cause in {
        b"": "not JSON",
        b"GET / HTTP/1.1\r": "not JSON",
        b"\xff\xfe\x00\x80": "not JSON",
        b"9" * 5000: "not JSON",
        b"[]": "is an object",
        b"{}": "lacks `command`",
        b'{"command": "fly"}': "no command 'fly'",
        b'{"command": "ping", "version": 2}': "speaks protocol 1",
        b"[" * 500_000: "nested too deeply",
        b'{"command": "%s"}' % (b"x" * 2**21): "larger than 1 MiB",
    }.items():
        assert cause in connect().say(line + b"\n")["error"]["message"]
    client = connect()
    for depth in (30, *range(950, 1000)):
        line = b'{"command": %s}\n' % (b"[" * depth + b"]" * depth)
        assert "nested too deeply" in client.say(line)["error"]["message"]
    assert client.ask("ping")["ok"]


def test_idle_and_stalled_clients_are_sent_away_and_hold_up_no_ring(user, linux, connect):
    watcher = connect()
    watcher.ask("watch")
    flood = [connect() for _ in range(MOST_CONNECTIONS + 20)]
    flood[-1].socket.sendall(b'{"command": ')
    connect().ask("add", when="in 1s")
    while json.loads(watcher.replies.readline())["status"]["state"] != "ringing":
        pass
    assert connect().ask("status")["result"]["state"] == "ringing"
    for client in flood[-2:]:
        assert "No whole request" in client.reply()["error"]["message"]
    for client in flood:
        assert b'"ok":true' not in client.replies.read()  # which returns only once it is closed


def test_a_daemon_with_a_full_queue_is_not_taken_for_dead(user, linux):
    daemon = user.start_daemon()
    daemon.send_signal(signal.SIGSTOP)
    with contextlib.ExitStack() as waiting:
        with pytest.raises(BlockingIOError):
            while True:
                waiting.enter_context(user.connect())
        status = user.start("alarm", "status")
        wait_for(lambda: status.poll() is not None or is_pausing(status.pid), "its first attempt")
    daemon.send_signal(signal.SIGCONT)
    assert status.wait(PATIENCE) == 0


def is_pausing(pid):
    with open(f"/proc/{pid}/stat") as file:
        return file.read().rpartition(")")[2].split()[0] == "S"


def test_a_socket_that_was_tidied_away_is_back_for_the_ring(user, linux, connect):
    client = connect()
    client.ask("ping")
    (user.data / "daemon.sock").unlink()
    client.ask("add", when="in 1s")
    user.wait_until("ringing")
    assert user.logs().count(" is running\n") == 1


AS_NOBODY = """
import os, socket, sys
os.setuid(int(sys.argv[2]))
with socket.socket(socket.AF_UNIX) as connection:
    connection.connect(sys.argv[1])
    try:
        connection.sendall(b'{"command": "delete", "alarm": 1}\\n')
        print(connection.recv(1000))
    except ConnectionError:
        print(b"")
"""


@pytest.mark.skipif(os.getuid() != 0, reason="only root can be another user")
def test_another_user_gets_nothing(user):
    user.add("in 9h")
    path = user.data / "daemon.sock"
    path.chmod(0o777)
    for directory in path.parents:
        if directory.is_relative_to(user.root):
            directory.chmod(0o711)
    nobody = pwd.getpwnam("nobody").pw_uid
    assert user.run(sys.executable, "-c", AS_NOBODY, path, nobody).stdout == "b''\n"
    assert len(user.json("list")) == 1


def test_the_socket_and_the_data_are_private(user):
    user.data.mkdir(parents=True)
    user.data.chmod(0o755)
    user.run("sh", "-c", "umask 0; alarm add in 9h")
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in (user.data, *user.data.iterdir())}
    assert (modes["smartalarm"], modes["daemon.sock"], modes["alarms.db"]) == (0o700, 0o700, 0o600)
    assert not any(mode & 0o077 for mode in modes.values())


def test_a_data_directory_too_long_for_a_socket_works(user):
    user.env["XDG_DATA_HOME"] = str(user.home / ("long" * 40))
    user.add("in 9h")
    assert len(user.json("list")) == 1
    user.kill_daemon(signal.SIGTERM)  # which takes its socket away with it


def test_another_runtime_directory_finds_the_same_daemon(user):
    daemon = user.start_daemon()
    for directory in ("", str(user.home)):
        assert user.json("status", env={"XDG_RUNTIME_DIR": directory})["pid"] == daemon.pid


ODD = (
    *(None, True, False, 0, -1, 2**31, 2**63, 10**400, 1.5, 1e308, float("nan"), float("inf")),
    *([], [[]], [None, {}], {}, {"": {}}, {"best": 10**30}, {"\ud800": 1}, {"DISPLAY": 0}),
    *(
        "",
        " ",
        "\0",
        "\ud800",
        "x" * 5000,
        "9" * 5000,
        "²",
        "٣",
        "%s{0}",
        "a\nb",
        "~\0",
        "nan",
        "1e999",
        "off",
    ),
)
SENSIBLE = {
    "alarm": (1, "2", "Work"),
    "when": ("in 30h", "2099-01-01 7:00", "9999-12-31 24:00", "0001-01-01 0:00", "in 99999999999h"),
    "repeat": ("daily", "once", "4on4off", "0on0off", "mon-fri", "999999999on1off"),
    "starting": ("2099-01-01", "0001-01-01", "9999-12-31", "tomorrow"),
    "until": ("2099-01-01", "9999-12-31", "tomorrow"),
    "from": ("1970-01-01T00:00+23:59", "2099-01-01", "9999-12-31T23:59"),
    "count": (1, 50),
    "day": ("2099-01-01", "0001-01-01", "9999-12-31", "tomorrow", "Feast"),
    "state": ("off", "working", "none"),
    "name": ("Work", "\u202e"),
    "game": ("math", "random", "math,math"),
    "saved": ({"best": 1},),
    "among": (["math"],),
    "front": ("terminal",),
    **dict.fromkeys(("token", "phrase", "pid", "closed", "skipped", "session", "ticket"), (None,)),
}
# Without these, only luck would get a request past its first check.
NEEDED = {"add": ["when"], "pause": ["until"], "save": ["game", "saved"], "mark_day": ["day", "state"]}


def test_no_request_makes_a_handler_fail(user, linux, connect):
    rng, client, failures, accepted = Random(0), connect(), {}, set()
    slow = ["doctor", *["import", "export"] * 4]  # each starts other programs
    # An edit has the most ways to be refused, and so gets more tries.
    commands = [*slow, *rng.choices([*sorted(BY_VERB.keys() - set(slow)), *["edit"] * 8], k=1500)]
    for number, command in enumerate(commands):
        if number % 100 == 0:
            client.close()
            client = connect()
            added = client.ask("add", when=f"2099-01-01 8:{number // 100:02}", repeat="daily")["result"]
        share = rng.choice([0.15, 0.4])
        arguments = {name: rng.choice(values) for name, values in SENSIBLE.items() if rng.random() < share}
        for name in NEEDED.get(command, ()):
            arguments[name] = rng.choice(SENSIBLE[name])
        if rng.random() < 0.8:
            arguments["alarm"] = added["id"]
        if ring := client.ask("ring").get("result"):
            arguments["ticket"] = ring["ticket"]
        if (oddity := rng.random()) < 0.3:
            arguments["options"] = {rng.choice(NAMES): rng.choice(ODD)}
        elif oddity < 0.8:
            arguments |= {name: rng.choice(ODD) for name in rng.sample([*SENSIBLE, "options"], 3)}
        reply = client.ask(command, **arguments)
        if reply["ok"]:
            accepted.add(command)
        elif "The daemon failed" in reply["error"]["message"]:
            failures[command, reply["error"]["message"]] = repr(arguments)[:400]
    assert failures == {}
    assert {"add", "edit", "skip", "pause", "next", "won", "save", "mark_day"} <= accepted


def test_the_daemon_does_not_load_openssl(linux, user):
    """It would add over 3 MiB to a process that mostly waits."""
    user.ask("new_card", name="Kitchen", size="small")
    assert "libcrypto" not in Path(f"/proc/{user.status()['pid']}/maps").read_text()


@pytest.mark.parametrize("turns", range(6))
def test_a_client_that_comes_as_the_daemon_stops_is_hung_up_on(user, monkeypatch, turns):
    """asyncio takes several turns of its loop to accept a connection, and the stop may come in any."""
    path = str(user.runtime / "socket")
    monkeypatch.setattr(paths, "socket_paths", lambda: [path])

    async def connect_and_stop():
        server = Server(context_for=None)
        await server.listen()
        with socket.socket(socket.AF_UNIX) as client, contextlib.suppress(ConnectionResetError):
            client.connect(path)
            client.setblocking(False)
            for _ in range(turns):
                await asyncio.sleep(0)
            server.close()
            assert await asyncio.wait_for(asyncio.get_running_loop().sock_recv(client, 1), PATIENCE) == b""

    gc.disable()  # The collector would close a forgotten connection, and hide the fault.
    try:
        asyncio.run(connect_and_stop())
    finally:
        gc.enable()
