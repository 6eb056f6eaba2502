"""A real ntfy server, on this machine."""

import json
import shutil
import socket
import sys
import urllib.request
from pathlib import Path

from tests.harness import unavailable, wait_for

# `.ci/run` installs it here.
_INSTALLED = Path(sys.prefix) / "ntfy/bin"
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Ntfy:
    """`url` is the address of a topic on it."""

    topic = "s3cret-topic"

    def __init__(self, user):
        self._program = shutil.which("ntfy", path=_INSTALLED) or shutil.which("ntfy")
        if not self._program:
            unavailable(f"needs: micromamba create -p {_INSTALLED.parent} -c conda-forge ntfy")
        self._user, self._token, self._settings = user, None, {}
        # While this socket is bound, nothing else is given the port. It never listens.
        self._reservation = socket.socket()
        self._reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._reservation.bind(("127.0.0.1", 0))
        self.host = f"127.0.0.1:{self._reservation.getsockname()[1]}"
        self.url = f"http://{self.host}/{self.topic}"
        self.start()

    def start(self, **settings):
        """Settings are ntfy's own, and hold for later starts too."""
        self._settings |= {f"NTFY_{name.upper()}": str(value) for name, value in settings.items()}
        empty, cache = self._user.write("ntfy/server.yml", ""), self._user.home / "ntfy/cache.db"
        options = ("--config", empty, "--listen-http", self.host, "--cache-file", cache)
        # The tests ask far more often than the usual rates allow.
        environment = {"NTFY_VISITOR_REQUEST_LIMIT_BURST": "100000"} | self._settings
        self.process = self._user.start(self._program, "serve", *options, env=environment)
        wait_for(self._is_up, "ntfy")

    def stop(self):
        self.process.kill()
        self.process.wait()

    def close(self):
        self._reservation.close()

    def forget_everything(self):
        self.stop()
        for file in self._user.home.glob("ntfy/cache.db*"):
            file.unlink()
        self.start()

    def require_token(self):
        """Close every topic to anyone who lacks the token that is returned."""
        self.stop()
        self._token = "tk_" + "s3cret".ljust(29, "0")
        password_hash = "$2a$10$" + "a" * 53  # No password has this hash.
        self.start(
            auth_file=self._user.home / "ntfy/users.db",
            auth_default_access="deny-all",
            auth_users=f"sleeper:{password_hash}:admin",
            auth_tokens=f"sleeper:{self._token}",
        )
        return self._token

    def _is_up(self):
        try:
            return self._get(f"http://{self.host}/v1/health")
        except OSError:
            return False

    def _get(self, url):
        headers = {"Authorization": f"Bearer {self._token}"} if self._token else {}
        with _DIRECT.open(urllib.request.Request(url, headers=headers), timeout=30) as reply:
            return [json.loads(line) for line in reply]

    def delivered(self, url=None):
        """The messages that a phone would have received."""
        return [one for one in self._get(f"{url or self.url}/json?poll=1") if one["event"] == "message"]

    def last_event(self):
        """The id that the Android app keeps. It takes it from cancellations too."""
        return self._get(f"{self.url}/json?poll=1")[-1]["id"]

    def catching_up(self, since):
        """The times of the messages that such an app is given when it is back online, once they are due."""
        events = self._get(f"{self.url}/json?poll=1&scheduled=1&since={since}")
        return sorted(one["time"] for one in events if one["event"] == "message")

    def scheduled(self, url=None):
        """The messages that are waiting, with the soonest first."""
        events = self._get(f"{url or self.url}/json?poll=1&scheduled=1")
        delivered = {one["id"] for one in self.delivered(url)}
        waiting = (one for one in events if one["event"] == "message" and one["id"] not in delivered)
        return sorted(waiting, key=lambda one: one["time"])

    def wait_for_times(self, *times):
        wait_for(lambda: [one["time"] for one in self.scheduled()] == list(times), f"messages at {times}")
