"""From what a file holds to cards that can be asked: markup becomes text, and a cloze a question."""

import html
import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from smartalarmd.protocol import Refused

MOST_CARDS = 50_000
LONGEST_QUESTION, LONGEST_ANSWER = 400, 200
LeftOut = Literal["media", "incomplete", "too_long"]

_CLOZE = re.compile(r"\{\{c(\d+(?:,\d+)*)::((?:(?!\{\{c\d).)*?)(?:::((?:(?!\{\{c\d).)*?))?\}\}", re.DOTALL)
# In a file that does not say, a lone tag may be what the card is about.
_IS_MARKUP = re.compile(
    r"<(\w+)\b[^<>]*>[^<]*</\1>|<br ?/?>|<img \w|</div>|&(nbsp|amp|lt|gt|quot|#\d+);", re.I
)
_HIDDEN = re.compile(r"<(style|script|rt|rp)\b.*?(</\1>|$)|<!--.*?(-->|$)", re.DOTALL | re.I)
_BREAK = re.compile(r"</?(br|div|p|li|tr|td|hr|h\d)\b[^<>]*>", re.I)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_PICTURE = re.compile(r"<(img|svg|video|object|canvas)\b|\[(latex|\$\$?)\]|image-occlusion:", re.I)
_SOUND = re.compile(r"\[sound:[^\[\]]*\]|<audio\b[^<>]*>", re.I)
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LONGEST_SIDE = 20_000


class Note(NamedTuple):
    """Two sides as a file has them. `is_html` is None if the file does not say."""

    front: str
    back: str
    is_html: bool | None = None


def cards_of(notes: Iterable[Note]) -> tuple[list[tuple[str, str]], Counter[LeftOut]]:
    """Cards with the same question become one, which takes either answer."""
    answers: dict[str, list[str]] = {}
    left_out: Counter[LeftOut] = Counter()
    for count, note in enumerate(itertools.chain.from_iterable(map(_without_clozes, notes)), 1):
        if count > MOST_CARDS:
            raise Refused("decks.too_many", most=MOST_CARDS)
        question, answer = (text_of(side[:_LONGEST_SIDE], note.is_html) for side in note[:2])
        if _needs_media(note, question, answer):
            left_out["media"] += 1
        elif not (question and answer.strip("; ")):
            left_out["incomplete"] += 1
        elif (
            len(question) > LONGEST_QUESTION
            or len("; ".join((*answers.get(question, ()), answer))) > LONGEST_ANSWER
        ):
            left_out["too_long"] += 1
        elif answer not in answers.setdefault(question, []):
            answers[question].append(answer)
    return [(question, "; ".join(both)) for question, both in answers.items()], left_out


def text_of(side: str, is_html: bool | None) -> str:
    side = _SOUND.sub(" ", side)
    if is_html or (is_html is None and _IS_MARKUP.search(side)):
        side = html.unescape(_TAG.sub("", _BREAK.sub(" ", _HIDDEN.sub("", side))))
    return " ".join(unicodedata.normalize("NFC", _CONTROL.sub(" ", side)).split())


def has_cloze(side: str) -> bool:
    return "{{c" in side and bool(_CLOZE.search(side[:_LONGEST_SIDE]))


def _needs_media(note: Note, question: str, answer: str) -> bool:
    """A sound beside a word only says it aloud. A question about a sound needs it."""
    is_about_sound = _SOUND.search(note.front) and (not question or question.endswith(("?", ":")))
    lacks_answer = not answer and (_SOUND.search(note.back) or _PICTURE.search(note.back))
    return bool(_PICTURE.search(note.front) or is_about_sound or lacks_answer)


def _without_clozes(note: Note) -> Iterator[Note]:
    if not has_cloze(note.front):
        yield note
        return
    numbers = re.findall(r"\{\{c([\d,]+)::", note.front[:_LONGEST_SIDE])
    for number in dict.fromkeys(",".join(numbers).split(",")):
        yield _cloze(note, number)


def _cloze(note: Note, number: str) -> Note:
    hidden: list[str] = []

    def fill(gap: re.Match[str]) -> str:
        if number not in gap[1].split(","):
            return gap[2]
        hidden.append(gap[2])
        return f"[{gap[3] or '…'}]"

    text, count = note.front[:_LONGEST_SIDE], 1
    while count:  # One may lie inside another.
        text, count = _CLOZE.subn(fill, text)
    return Note(text, ", ".join(dict.fromkeys(hidden)), note.is_html)
