"""The one HTTP client, for calendars, the phone and the radio.

It trusts the system's certificates, and uses the proxy that the environment names.
An address may be a secret, so no message here quotes one.
"""

import contextlib
import errno
import functools
import http.client
import os
import ssl
import urllib.request
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import SplitResult, unquote, urljoin, urlsplit

import truststore
import urllib3
from urllib3.connection import HTTPConnection

from smartalarmd import __version__, platform
from smartalarmd.messages import NOTHING, Message, sentences, verbatim
from smartalarmd.protocol import Refused

Reply = urllib3.BaseHTTPResponse
AGENT = f"SmartAlarm/{__version__}"
_MOST_REDIRECTS = 10


class Failed(Refused):
    """`reason` says what went wrong as part of a sentence, such as "its server answered 404 (not found)"."""

    def __init__(self, cause: Message, reason: Message = NOTHING) -> None:
        super().__init__(cause)
        self.reason = reason or Message("common.as_clause", reason=cause)


class Unreachable(Failed):
    """Nothing was sent. `lacks_tls` says that the server answered, but not in TLS."""

    def __init__(self, reason: Message, advice: Message = NOTHING, lacks_tls: bool = False) -> None:
        super().__init__(sentences([Message("network.unreachable", reason=reason), advice]), reason)
        self.lacks_tls = lacks_tls


class _ShoutcastReply(http.client.HTTPResponse):
    """An old radio server begins with "ICY 200 OK", and is HTTP in all else."""

    def _read_status(self) -> Any:
        if self.fp.peek(4).startswith(b"ICY "):
            return "HTTP/1.0", int(self.fp.readline(100).split()[1]), ""
        return super()._read_status()  # type: ignore[misc]


HTTPConnection.response_class = _ShoutcastReply


def send(
    method: str, url: str, headers: Mapping[str, str], seconds: float, body: bytes | None = None
) -> Reply:
    """Make one request, and follow no redirect. Read the reply inside `failing_plainly`."""
    parts = urlsplit(url)
    proxies = {} if urllib.request.proxy_bypass(_host(parts)) else urllib.request.getproxies()
    with failing_plainly():
        return _pools(proxies.get(parts.scheme) or proxies.get("all"), parts.scheme == "https").urlopen(
            method,
            parts._replace(netloc=_host(parts), fragment="").geturl(),
            body=body,
            headers={"User-Agent": AGENT, **headers},
            timeout=seconds,
            retries=False,
            redirect=False,
            preload_content=False,
        )


class Visit:
    """A series of requests. The login in an address and a server's cookies stay with that server."""

    def __init__(self, seconds: float, is_secret: bool) -> None:
        """If the address `is_secret`, a redirect from https to http is refused, since it may repeat it."""
        self._seconds, self._is_secret = seconds, is_secret
        self._logins: dict[object, dict[str, str]] = {}
        self._cookies: dict[object, dict[str, str]] = {}

    def get(self, url: str, headers: Mapping[str, str] | None = None) -> tuple[Reply, str]:
        """The reply, and the address that it came from. An error's status is raised."""
        for _ in range(_MOST_REDIRECTS):
            parts = urlsplit(url)
            site = _site(parts)
            login = self._logins[site] = _login(parts, "basic_auth") or self._logins.get(site, {})
            cookies = self._cookies.setdefault(site, {})
            jar = {"Cookie": "; ".join(cookies.values())} if cookies else {}
            reply = send("GET", url, {**(headers or {}), **login, **jar}, self._seconds)
            for cookie in reply.headers.getlist("Set-Cookie"):
                cookies[cookie.partition("=")[0]] = cookie.partition(";")[0]
            if not (location := reply.get_redirect_location()):
                break
            reply.close()
            with failing_plainly():
                url = urljoin(url, location)
                self._follow(parts, urlsplit(url))
        if reply.status >= 300 and reply.status != http.HTTPStatus.NOT_MODIFIED:
            reply.close()
            raise Failed(
                Message("network.answered", status=status_of(reply)),
                Message("network.its_server_answered", status=status_of(reply).lower()),
            )
        return reply, url

    def _follow(self, old: SplitResult, new: SplitResult) -> None:
        if new.scheme not in ("http", "https"):
            raise Failed(Message("network.not_the_web"))
        if (old.scheme, new.scheme) == ("https", "http") and self._is_secret:
            raise Failed(Message("network.into_the_clear"))
        if (old.scheme, new.scheme, old.hostname) == ("http", "https", new.hostname):
            for kept in (self._logins, self._cookies):
                kept[_site(new)] = kept[_site(old)]


def status_of(reply: Reply) -> str:
    """The server's own words for its status could be anything, so they are left out."""
    return f"{reply.status} ({http.client.responses.get(reply.status, 'an error')})"


@contextlib.contextmanager
def failing_plainly() -> Iterator[None]:
    """Turn the library's errors, which quote the address, into Failed."""
    try:
        yield
    except urllib3.exceptions.ProxyError:
        raise Unreachable(Message("network.proxy_refuses")) from None
    except urllib3.exceptions.SSLError as error:
        if isinstance(inner := error.args[0], ssl.SSLCertVerificationError):
            flaw = getattr(inner, "verify_message", None) or Message("network.system_refuses")
            raise Unreachable(Message("network.not_trusted", flaw=flaw)) from None
        if getattr(inner, "reason", None) in ("WRONG_VERSION_NUMBER", "RECORD_LAYER_FAILURE"):
            raise Unreachable(Message("network.no_https"), lacks_tls=True) from None
        raise Failed(Message("network.tls_broke")) from None
    except urllib3.exceptions.ConnectTimeoutError as error:  # This covers every failure to connect.
        cause = (getattr(error.__cause__, "strerror", None) or "").lower() or Message("network.no_answer")
        is_barred = getattr(error.__cause__, "errno", None) == errno.EHOSTUNREACH
        raise Unreachable(
            verbatim(cause), platform.service().no_route_advice if is_barred else NOTHING
        ) from None
    except urllib3.exceptions.ReadTimeoutError:
        raise Failed(Message("network.timed_out")) from None
    except (urllib3.exceptions.LocationValueError, ValueError):
        raise Failed(Message("network.bad_address")) from None
    except (urllib3.exceptions.HTTPError, OSError):
        raise Failed(Message("network.garbled")) from None


@functools.cache
def _pools(proxy: str | None, is_secure: bool) -> urllib3.PoolManager:
    context = None
    if is_secure:
        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        if os.path.isfile(
            extra := os.environ.get("SSL_CERT_FILE", "")
        ):  # A Mac's keychain knows nothing of it.
            context.load_verify_locations(extra)
    if not proxy:
        return urllib3.PoolManager(ssl_context=context)
    parts = urlsplit(proxy if "://" in proxy else f"http://{proxy}")
    login = _login(parts, "proxy_basic_auth")
    return urllib3.ProxyManager(f"{parts.scheme}://{_host(parts)}", proxy_headers=login, ssl_context=context)


def _host(parts: SplitResult) -> str:
    return parts.netloc.rpartition("@")[2]


def _site(parts: SplitResult) -> object:
    return parts.scheme, parts.hostname, None if parts.port in (80, 443) else parts.port


def _login(parts: SplitResult, kind: str) -> dict[str, str]:
    # The library encodes a login as Latin-1, so it is given one character for each byte of UTF-8.
    login = unquote(f"{parts.username}:{parts.password or ''}").encode().decode("latin-1")
    choice: dict[str, Any] = {kind: login}
    return urllib3.make_headers(**choice) if parts.username else {}
