"""The names of the days and the months in the main European languages, for reading what people write."""

import unicodedata

from smartalarmd.text.typed import normalise

WEEKDAYS = {
    "en": "monday tuesday wednesday thursday friday saturday sunday",
    "de": "montag dienstag mittwoch donnerstag freitag samstag sonntag",
    "es": "lunes martes miercoles jueves viernes sabado domingo",
    "fr": "lundi mardi mercredi jeudi vendredi samedi dimanche",
    "it": "lunedi martedi mercoledi giovedi venerdi sabato domenica",
    "nl": "maandag dinsdag woensdag donderdag vrijdag zaterdag zondag",
    "pt": "segunda terca quarta quinta sexta sabado domingo",
}
MONTHS = {
    "en": "january february march april may june july august september october november december",
    "de": "januar februar marz april mai juni juli august september oktober november dezember",
    "es": "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "fr": "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre",
    "it": "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "nl": "januari februari maart april mei juni juli augustus september oktober november december",
    "pt": "janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro dezembro",
}
_OTHER_SPELLINGS = {"maerz": 3, "mrz": 3, "mrt": 3, "janner": 1}


def plain(text: str) -> str:
    """The text without capitals or accents."""
    return "".join(
        one for one in unicodedata.normalize("NFD", normalise(text)) if not unicodedata.combining(one)
    )


def weekdays(word: str) -> frozenset[int]:
    """The days that a plain word may stand for, with Monday as 0. "do" is Thursday or Sunday."""
    return frozenset(_starting_with(word, WEEKDAYS))


def month(word: str) -> int | None:
    found = _starting_with(word, MONTHS) if len(word) > 2 else set()
    return found.pop() + 1 if len(found) == 1 else _OTHER_SPELLINGS.get(word)


def _starting_with(word: str, languages: dict[str, str]) -> set[int]:
    numbered = (pair for names in languages.values() for pair in enumerate(names.split()))
    return {number for number, name in numbered if word and name.startswith(word)}
