"""A reply as a series of small pieces, so that a huge one can be sent in turns."""

from collections.abc import Callable, Iterator

_ITEMS_PER_PIECE = 50
_CHARACTERS_PER_PIECE = 100_000


def is_long(value: object) -> bool:
    if isinstance(value, dict):
        return any(map(is_long, value.values()))
    if isinstance(value, list):
        return len(value) > _ITEMS_PER_PIECE
    return isinstance(value, str) and len(value) > _CHARACTERS_PER_PIECE


def pieces(value: object, encode: Callable[[object], str]) -> Iterator[str]:
    """The value's JSON. Long lists are emptied on the way, since freeing one all at once is slow too."""
    if not is_long(value):
        yield encode(value)
    elif isinstance(value, dict):
        for number, (key, inner) in enumerate(value.items()):
            yield f"{',' if number else '{'}{encode(key)}:"
            yield from pieces(inner, encode)
        yield "}"
    elif isinstance(value, list):
        yield "["
        while value:
            items = encode(value[:_ITEMS_PER_PIECE])[1:-1]
            del value[:_ITEMS_PER_PIECE]
            yield items + ("," if value else "]")
    elif isinstance(value, str):
        yield '"'
        for start in range(0, len(value), _CHARACTERS_PER_PIECE):
            yield encode(value[start : start + _CHARACTERS_PER_PIECE])[1:-1]
        yield '"'
