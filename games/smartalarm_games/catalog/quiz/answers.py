"""Which answers are typed, and whether what was typed is right."""

import re
import unicodedata
from typing import Literal

from smartalarmd.text.typed import normalise

LONGEST_TYPED, MOST_WORDS = 24, 3
_ASIDE = re.compile(r"\([^()]*\)")
# These are the accents of the European scripts. The marks of others, such as the kana's, make other letters.
_ACCENTS = re.compile("[\u0300-\u036f]")
_STRUCK = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "œ": "oe", "æ": "ae"})


def forms(answer: str) -> list[str]:
    """`a; b` takes either, and what stands in brackets may be left out."""
    whole = [one.strip() for one in re.split("[;\uff1b]", answer) if one.strip()]
    shorter = (form.strip() for one in whole for form in (_ASIDE.sub("", one), re.sub("[()]", "", one)))
    return list(dict.fromkeys(filter(None, (*shorter, *whole, answer))))


def shortest(answer: str) -> str:
    return min(forms(answer), key=len)


def is_short(answer: str) -> bool:
    return len(form := shortest(answer)) <= LONGEST_TYPED and len(form.split()) <= MOST_WORDS


def judge(typed: str, answer: str) -> Literal["right", "accents", "wrong"]:
    accepted = [_bare(form) for form in forms(answer)]
    if _bare(typed) in accepted:
        return "right"
    return "accents" if _without_accents(_bare(typed)) in map(_without_accents, accepted) else "wrong"


def _bare(text: str) -> str:
    tight = normalise(text).replace(" ", "")
    return tight.lstrip("¿¡").rstrip(".!?。") or tight


def _without_accents(text: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text)).translate(_STRUCK)
