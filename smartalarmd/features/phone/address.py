"""The address of a phone's topic, as people paste it. No message quotes it, because it is a secret."""

import base64
import re
from typing import NamedTuple
from urllib.parse import SplitResult, parse_qs, unquote, urlsplit

from smartalarmd.messages import Message, sentences
from smartalarmd.protocol import BadInput

PUBLIC_SERVER = "https://ntfy.sh"
_LONGEST = 2000
_EXAMPLE = Message("phone.example")
_PRINTABLE = re.compile(r"[!-~]+")


class Address(NamedTuple):
    """`authorization` is the value of that header, or empty."""

    server: str
    topic: str
    authorization: str


def read_address(typed: str, token: str | None = None) -> Address:
    """The token may also be in the address, as a login or as ntfy's `auth` parameter."""
    text = typed.strip().strip("<>\"'")
    if len(text) > _LONGEST or not _PRINTABLE.fullmatch(text):
        cause = Message("phone.bad_letters", longest=_LONGEST)
        raise BadInput(sentences([cause, _EXAMPLE]))
    try:
        parts = urlsplit(text if "://" in text else f"https://{text}")
        query = {name: values[-1] for name, values in parse_qs(parts.query).items()}
        scheme = parts.scheme
        if scheme == "ntfy":  # The Android app's links have this form.
            scheme = "http" if query.get("secure") == "false" else "https"
        if scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError
        parts.hostname.encode("idna")
        authorization = read_access_token(token) or _authorization_in(parts, query)
    except ValueError:
        raise BadInput(sentences([Message("phone.not_an_address"), _EXAMPLE])) from None
    folder, _, topic = parts.path.rstrip("/").rpartition("/")
    if not topic:
        raise BadInput(sentences([Message("phone.half_an_address"), _EXAMPLE]))
    if not re.fullmatch(r"[-\w]{1,64}", topic):
        raise BadInput("phone.bad_topic_name")
    return Address(f"{scheme}://{parts.netloc.rpartition('@')[2].lower()}{folder}", topic, authorization)


def read_access_token(typed: str | None) -> str:
    """The header that carries this token."""
    if not (token := (typed or "").strip().removeprefix("Bearer ")):
        return ""
    if len(token) > _LONGEST or not _PRINTABLE.fullmatch(token):
        raise BadInput("phone.bad_token")
    return f"Bearer {token}"


def _authorization_in(parts: SplitResult, query: dict[str, str]) -> str:
    if parts.username and parts.password:
        login = unquote(f"{parts.username}:{parts.password}").encode()
        return f"Basic {base64.b64encode(login).decode()}"
    if "auth" in query:
        header = base64.urlsafe_b64decode(query["auth"] + "==").decode("ascii")
        if not header.isprintable():
            raise ValueError
        return header
    return read_access_token(parts.username or parts.password or query.get("token"))
