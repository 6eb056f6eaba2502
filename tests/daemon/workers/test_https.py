"""Radios and followed calendars on real servers, with certificates, redirects, passwords and habits."""

import base64
import contextlib
import gzip
import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from smartalarmd.features.rota.fetching import MOST_BYTES, fetch
from smartalarmd.protocol import Refused
from smartalarmd.workers import http
from smartalarmd.workers.sources import check
from tests.harness import need
from tests.harness.audio import write_sine
from tests.harness.music import record
from tests.harness.rota import SECRET, calendar

ROTA = calendar(("Early", 1_800_000_000))


class Site(ThreadingHTTPServer):
    """It sends `body`, or else leads on to `moved_to`. It asks for a password if it has a `login`.

    `headers` go with each reply. `asked` has the path and the headers of each request.
    """

    def __init__(self, body=b"", certificate=None, moved_to=None, login=None, headers=()):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.body, self.moved_to, self.logins = body, moved_to, []
        self.headers, self.asked = dict(headers), []
        self.login = login and f"Basic {base64.b64encode(login.encode()).decode()}"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate, certificate.with_suffix(".key"))
            self.socket = context.wrap_socket(self.socket, server_side=True)
        self.address = f"{'https' if certificate else 'http'}://127.0.0.1:{self.server_port}/{SECRET}"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        site.logins.append(self.headers["Authorization"])
        site.asked.append((self.path, self.headers))
        moved_to = None if self.path == site.moved_to else site.moved_to
        with contextlib.suppress(OSError):
            if site.login and site.logins[-1] != site.login:
                self.send_error(401)
                return
            self.send_response(302 if moved_to else 200)
            for header in (site.headers | ({"Location": moved_to} if moved_to else {})).items():
                self.send_header(*header)
            self.send_header("Content-Length", str(len(site.body)))
            self.end_headers()
            self.wfile.write(site.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def certificates(tmp_path, monkeypatch):
    """Only "unknown" is not among the trusted ones, but "misnamed" is for another address."""
    need(openssl="openssl")
    made = {}
    for name, host in (("good", "127.0.0.1"), ("unknown", "127.0.0.1"), ("misnamed", "127.0.0.2")):
        file = made[name] = tmp_path / f"{name}.pem"
        command = f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name}"
        more = ["-addext", f"subjectAltName=IP:{host}", "-keyout", file.with_suffix(".key"), "-out", file]
        subprocess.run([*command.split(), *more], check=True, capture_output=True)
    (trusted := tmp_path / "trusted.pem").write_text(made["good"].read_text() + made["misnamed"].read_text())
    monkeypatch.setenv("SSL_CERT_FILE", str(trusted))
    http._pools.cache_clear()  # Those that are kept have read the trusted certificates.
    yield made
    http._pools.cache_clear()


@pytest.mark.parametrize("name", ["good", "unknown", "misnamed"])
def test_a_radio_plays_only_with_a_trusted_certificate(certificates, tmp_path, name):
    music = write_sine(tmp_path / "live.wav").read_bytes()
    with Site(music, certificates[name]) as radio, Site(moved_to=radio.address) as old:
        for problem in map(check, (radio.address, old.address)):
            assert not problem if name == "good" else "its certificate is not trusted" in str(problem)
        assert bool(radio.logins) == (name == "good")


@pytest.mark.parametrize("scheme", ["https", "webcal"])
def test_a_calendar_is_read_only_with_a_trusted_certificate(certificates, scheme):
    with Site(ROTA, certificates["good"]) as site:
        assert fetch(site.address.replace("https", scheme), ()).files == {"": ROTA}
    for name in ("unknown", "misnamed"):
        with Site(ROTA, certificates[name]) as site, pytest.raises(Refused, match="not trusted") as refusal:
            fetch(site.address.replace("https", scheme), ())
        assert SECRET not in str(refusal.value) and not site.logins


def test_a_calendar_gets_the_password_in_its_address():
    with Site(ROTA, login="ann@ward:p@ss:é") as site:
        address = site.address.replace("//", "//ann%40ward:p%40ss:%C3%A9@")
        assert fetch(address, ()).files == {"": ROTA}
        with pytest.raises(Refused, match="401") as refusal:
            fetch(site.address.replace("//", "//ann:guessed@"), ())
    assert "guessed" not in str(refusal.value)


def test_a_radio_gets_the_password_in_its_address(tmp_path):
    with Site(write_sine(tmp_path / "live.wav").read_bytes(), login="ann:word") as site:
        assert check(site.address.replace("//", "//ann:word@")) is None
        assert "401" in str(check(site.address.replace("//", "//ann:guessed@")))


def test_a_calendar_is_followed_through_a_redirect_and_its_password_stays_behind():
    with Site(ROTA) as new, Site(moved_to=new.address, login="ann:word") as old:
        assert fetch(old.address.replace("//", "//ann:word@"), ()).files == {"": ROTA}
        assert new.logins == [None]
        new.moved_to = new.address
        with pytest.raises(Refused, match="302") as refusal:
            fetch(new.address, ())
    assert SECRET not in str(refusal.value)


def test_a_redirect_on_the_same_host_keeps_the_login_and_the_cookies():
    with Site(ROTA, moved_to="/new", login="ann:word", headers={"Set-Cookie": "id=7; Path=/"}) as site:
        assert fetch(site.address.replace("//", "//ann:word@"), ()).files == {"": ROTA}
    assert [headers["Cookie"] for _, headers in site.asked] == [None, "id=7"]


def test_no_secret_follows_to_another_host_or_into_the_clear(certificates):
    with Site(ROTA) as plain, Site(moved_to=plain.address, headers={"Set-Cookie": "id=7"}) as old:
        fetch(old.address, ())
        assert plain.asked.pop()[1]["Cookie"] is None
        with (
            Site(b"", certificates["good"], plain.address) as safe,
            pytest.raises(Refused, match="plain http"),
        ):
            fetch(safe.address, ())
        assert plain.asked == []


def test_gzip_is_read_within_the_limit_on_size():
    with Site(gzip.compress(ROTA), headers={"Content-Encoding": "gzip"}) as site:
        assert fetch(site.address, ()).files == {"": ROTA}
        site.body = gzip.compress(bytes(MOST_BYTES + 1), 1)
        with pytest.raises(Refused, match="larger than"):
            fetch(site.address, ())
    assert site.asked[0][1]["User-Agent"].startswith("Mozilla/5.0")


@pytest.mark.parametrize("charset", ["ISO-8859-1", "utf-16", '"windows-1252"'])
def test_a_reply_is_decoded_by_its_charset(charset):
    rota = calendar(("Früh", 1_800_000_000))
    body = rota.decode().encode(charset.strip('"'))
    with Site(body, headers={"Content-Type": f"text/calendar; charset={charset}"}) as site:
        assert fetch(site.address, ()).files == {"": rota}


@pytest.mark.parametrize("name", ["good", "unknown"])
def test_the_parts_of_an_hls_stream_are_verified_too(certificates, tmp_path, name):
    with Site(record(tmp_path / "a.mp3", "sine=1500:d=3").read_bytes(), certificates[name]) as part:
        listing = f"#EXTM3U\n#EXT-X-TARGETDURATION:3\n#EXTINF:3,\n{part.address}.mp3\n#EXT-X-ENDLIST\n"
        with Site(listing.encode(), certificates["good"]) as radio:
            problem = check(f"{radio.address}.m3u8")
    assert problem is None if name == "good" else "not trusted" in str(problem) and not part.asked


def test_a_daemon_uses_the_proxy_of_the_users_shell_also_after_a_restart(user):
    user.start_daemon()
    with Site(ROTA) as proxy:
        shell = {"http_proxy": f"http://127.0.0.1:{proxy.server_port}", "no_proxy": ""}
        user.alarm("calendar", "add", "http://rota.invalid/a.ics", "--before", "1h", env=shell)
        user.kill_daemon()
        user.start_daemon()
        assert user.ask("refresh_calendars")[0]["problem"] is None
    assert {path for path, _ in proxy.asked} == {"http://rota.invalid/a.ics"} and len(proxy.asked) > 1
