"""A radio's address: how it is told from a tone's name or a path, and how it is shown."""

import re

from smartalarmd.messages.words import printable

PLAYLIST_ENDINGS = (".m3u", ".m3u8", ".pls")
_HIDDEN = "…"
_LOGIN = re.compile(r"(?<=://)[^/\s]*(?=@)")
# Stations that charge put a key in the query, either under a name or as the whole of it.
_KEY = re.compile(
    r"([?&;][\w.-]*(?:token|key|pass|pwd?\b|auth|secret|sig|session)[\w.-]*=)[^&;\s]+|(\?)\w{12,}(?![\w=])",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)


def is_address(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def shown(text: str) -> str:
    """A sound, or a message about one, with no password or key in it and nothing that a terminal obeys."""

    def hidden(address: re.Match[str]) -> str:
        return _KEY.sub(rf"\1\2{_HIDDEN}", _LOGIN.sub(_HIDDEN, address[0]))

    return printable(_ADDRESS.sub(hidden, text))


def lacks_secret(sound: str) -> bool:
    """Whether it is an address as `shown` gives it, and so cannot be played."""
    return is_address(sound) and any(
        part in sound for part in (f"//{_HIDDEN}@", f"={_HIDDEN}", f"?{_HIDDEN}")
    )
