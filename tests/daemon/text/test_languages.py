from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from smartalarmd.messages import language
from smartalarmd.protocol import BadInput
from smartalarmd.text import local
from smartalarmd.text.dates import parse_date, parse_range
from smartalarmd.text.repeat import as_stored, parse_repeat
from smartalarmd.text.spans import parse_span
from smartalarmd.text.when import parse_when

ZONE = ZoneInfo("Europe/Berlin")
NOW = datetime(2026, 12, 16, 10, 0, tzinfo=ZONE)  # It is a Wednesday.
TODAY = NOW.date()
LOCALES = {"de": "de_DE", "es": "es_ES", "fr": "fr_FR"}


@pytest.fixture
def speak(monkeypatch):
    def speak(locale, setting=""):
        monkeypatch.setattr(language, "system", LOCALES.get(locale, locale))
        monkeypatch.setattr(language, "setting", setting)

    return speak


def when(text):
    return parse_when(text, NOW.timestamp(), ZONE).local.strftime("%m-%d %H:%M")


def days(text):
    found = parse_range(text, TODAY)
    return found and "{:%m-%d} {:%m-%d}".format(*found)


READERS = {
    "when": when,
    "date": lambda text: str(parse_date(text, TODAY)),
    "range": days,
    "span": parse_span,
    "repeat": as_stored,
}
READINGS = {
    ("de", "when"): {
        "12-17 07:00": "morgen um 7 Uhr|7 Uhr|um sieben|Morgen 7|morgens um 7|7 Uhr morgens|7uhr|Do 7 Uhr"
        "|morgen früh um 7|morgen frueh 7h|um 7 am Morgen|um 7 Uhr in der Früh|um 7 am Donnerstag"
        "|am 17. um 7",
        "12-17 07:30": "morgen früh um halb 8|halb 8|halb acht|7 Uhr 30|7.30 Uhr|7:30 Uhr|sieben Uhr dreißig",
        "12-17 07:15": "Viertel nach 7|viertel acht|15 Minuten nach sieben",
        "12-17 07:45": "dreiviertel acht|drei viertel 8|Viertel vor 8|um 3/4 8",
        "12-17 07:25": "fünf vor halb acht|fünfundzwanzig nach sieben",
        "12-17 07:05": "7 Uhr 5|fünf nach sieben",
        "12-17 00:30": "halb 1 nachts|heute Nacht um halb eins",
        "12-17 00:00": "Mitternacht|heute um Mitternacht|12 Uhr nachts|heute 24 Uhr",
        "12-17 02:00": "heute Nacht um 2|2 Uhr nachts|morgen um 2 Uhr früh|heute um 2 Uhr nachts",
        "12-17 12:00": "morgen Mittag|morgen um 12 Uhr mittags",
        "12-16 12:30": "halb 1 mittags|heute Mittag um halb eins",
        "12-16 20:00": "heute Abend um 8|8 Uhr abends|20 Uhr|um 8 am Abend",
        "12-16 10:30": "in einer halben Stunde|in 30 Minuten|eine halbe Stunde|heute Morgen um halb 11",
        "12-16 11:30": "in anderthalb Stunden|in eineinhalb Stunden|in 1,5 Std.|in 1 Stunde und 30 Minuten",
        "12-16 17:00": "in 7 Stunden|7 Stunden",
        "12-18 07:00": "übermorgen um 7|uebermorgen 7 Uhr|in zwei Tagen um 7",
        "12-20 07:00": "So 7 Uhr|So. um 7|am So um 7",
        "12-21 07:00": "am Montag um 7|Montagmorgen um 7|Montag Morgen 7 Uhr|nächsten Montag um 7"
        "|Montag, den 21. Dezember, um 7 Uhr",
        "01-03 07:00": "3. Januar 7 Uhr|am 3.1. um 7|3.1. 7:00|7 Uhr 3. Januar|am 3.1 um 7|3.1.27 7 Uhr",
    },
    ("es", "when"): {
        "12-17 07:00": "mañana a las 7|manana a las siete|a las 7 de la mañana|a las 7 horas|las 7 en punto"
        "|mañana a las 7 a. m.|el 17 a las 7|jueves 17 a las 7|mañana 7h|el día 17 a las 7",
        "12-17 07:30": "mañana por la mañana a las siete y media|7 y media|7:30 horas|las siete y treinta",
        "12-17 07:45": "las 8 menos cuarto|un cuarto para las ocho|siete y cuarenta y cinco",
        "12-17 07:05": "las siete y cinco",
        "12-17 00:00": "medianoche|hoy a medianoche|a las 12 de la noche|esta noche a las 12",
        "12-17 06:00": "esta madrugada a las 6",
        "12-17 12:00": "mañana al mediodía|mañana a las 12 del mediodía",
        "12-16 11:00": "a las 11 de la mañana|a las once|dentro de una hora",
        "12-16 12:45": "la una menos cuarto de la tarde",
        "12-16 20:00": "a las 8 de la tarde|esta noche a las 8|hoy a las ocho de la noche|8 de la tarde",
        "12-16 10:20": "dentro de 20 minutos|en veinte minutos|20 minutos",
        "12-16 11:30": "en hora y media|dentro de una hora y media",
        "12-18 07:00": "pasado mañana a las 7|pasado mañana por la mañana a las 7|en 2 días a las 7",
        "12-21 07:00": "el lunes a las 7|el próximo lunes a las 7|el lunes que viene a las 7",
        "12-22 07:00": "mar 7:00|mar. a las 7|a las 7 el martes|mar 22 dic a las 7",
        "01-03 07:00": "3 de enero a las 7|el 3 de enero de 2027 a las 7|3/1 7:00|a las 7 del 3 de enero",
        "03-03 07:00": "3 mar a las 7|3 de mar a las 7|3 mar 7:00|Mar 3 at 7",
    },
    ("fr", "when"): {
        "12-17 07:00": "demain à 7h|demain a 7 h|7 heures|sept heures|demain matin à 7h|7h du matin"
        "|le 17 à 7h",
        "12-17 07:30": "7h30|sept heures et demie|demain 7 h 30|7 heures 30 minutes|jeudi 17 à 7h30",
        "12-17 07:45": "8 heures moins le quart|sept heures quarante-cinq",
        "12-17 07:05": "sept heures cinq",
        "12-17 00:00": "minuit|ce soir à minuit",
        "12-17 00:30": "minuit et demi",
        "12-17 02:00": "cette nuit à 2h|demain à 2h du matin",
        "12-16 12:30": "midi et demi|aujourd’hui à midi trente",
        "12-16 15:00": "cet après-midi à 3h|3 heures de l'après-midi",
        "12-16 22:00": "ce soir à 22h|ce soir à 10h|dix heures du soir|vingt-deux heures",
        "12-16 10:20": "dans 20 minutes|dans vingt min",
        "12-16 10:30": "dans une demi-heure",
        "12-16 11:30": "dans 1h30|dans une heure et demie",
        "12-16 17:00": "dans 7 heures|dans 7h|dix-sept heures",
        "12-18 07:00": "après-demain à 7h|apres demain 7h|dans 2 jours à 7h",
        "12-21 07:00": "lundi prochain à 7h|lun. 7h|lundi sept heures",
        "12-22 07:00": "mar 7h|mar. à 7h",
        "01-01 07:00": "1er janvier à 7h|le premier janvier 7h|7h 1er janvier",
        "09-03 07:00": "le 3 sept à 7h|3 sept. 7h|3/9 à 7h",
    },
    ("de", "date"): {
        "2027-01-03": "3. Januar|3.1.|3/1|03.01.2027|3.1.27|So, 3. Jan.|am 3.|3. Jänner",
        "2026-12-21": "am Montag|nächsten Montag|in 5 Tagen",
        "2026-12-18": "übermorgen",
        "2027-03-01": "1. März|erster Maerz",
    },
    ("es", "date"): {
        "2027-01-03": "3 de enero|el 3|3/1|domingo 3|3 ene 2027|tres de enero",
        "2026-12-22": "mar|el martes",
        "2026-12-18": "pasado mañana",
    },
    ("fr", "date"): {
        "2027-01-01": "1er janvier|le 1er|vendredi 1er janv. 2027",
        "2026-12-21": "lundi prochain",
        "2026-12-18": "après-demain",
        "2027-09-07": "sept septembre|7 sept|7/9",
    },
    ("de", "range"): {
        "12-24 01-02": "vom 24. Dezember bis 2. Januar|24.12.-2.1.|24.12. - 2.1.|24. Dez bis zum 2. Jan",
        "02-04 02-08": "4.-8. Februar|vom 4. bis 8. Februar|4.-8.2.|4. bis 8.2.2027",
        None: "3. Januar|Weihnachten|morgen",
    },
    ("es", "range"): {
        "12-24 01-02": "del 24 de diciembre al 2 de enero|24/12-2/1|desde el 24 dic hasta el 2 ene",
        "02-04 02-08": "del 4 al 8 de febrero|4-8 febrero|del 4 al 8/2|del jueves 4 al lunes 8 de febrero",
        None: "3 de enero|Navidad",
    },
    ("fr", "range"): {
        "12-24 01-02": "du 24 décembre au 2 janvier|24/12 - 2/1|entre le 24 déc. et le 2 janv.",
        "02-01 02-08": "du 1er au 8 février|du lundi 1er au lundi 8 février",
        None: "1er janvier|après-demain|Noël",
    },
    ("de", "span"): {
        1200: "20 Minuten|zwanzig Min.",
        900: "eine Viertelstunde",
        2700: "eine Dreiviertelstunde",
        9000: "zweieinhalb Stunden|2 Std 30 Min|2,5 Stunden",
    },
    ("es", "span"): {
        1800: "media hora",
        900: "un cuarto de hora",
        9000: "dos horas y media",
        25200: "7 horas",
    },
    ("fr", "span"): {900: "un quart d'heure", 9000: "2 heures 30|deux heures et demie", 25200: "7 heures"},
    ("de", "repeat"): {
        "weekdays": "werktags|Montag bis Freitag|von Mo bis Fr|unter der Woche|an Werktagen|jeden Werktag",
        "weekends": "am Wochenende|Sa+So|samstags und sonntags",
        "daily": "täglich|jeden Tag|Mo-So",
        "mon,tue,wed,thu,fri,sat": "täglich außer So|jeden Tag ausser sonntags",
        "tue,thu": "Di, Do|Di/Do|dienstags und donnerstags",
        "every 2 days": "alle zwei Tage|jeden zweiten Tag|jeden 2. Tag",
        "mon/2": "alle 2 Wochen montags|Montag/2",
        "second monday": "jeden zweiten Montag im Monat|zweiter Montag des Monats",
        "4on4off": "4 Tage Arbeit, 4 Tage frei",
        "monthly": "monatlich|jeden Monat",
        "once": "einmalig",
    },
    ("es", "repeat"): {
        "weekdays": "lun-vie|de lunes a viernes|L-V|LMXJV|L M M J V|entre semana|días laborables",
        "weekends": "los fines de semana|sáb y dom|S-D",
        "daily": "todos los días|a diario|cada día",
        "mon,tue,wed,thu,fri,sat": "todos los días menos el domingo",
        "tue,thu": "mar, jue|los martes y los jueves",
        "every 2 days": "cada dos días|días alternos",
        "last friday": "el último viernes de cada mes",
        "once": "una vez|once",
    },
    ("fr", "repeat"): {
        "weekdays": "lun-ven|du lundi au vendredi|en semaine|les jours ouvrés"
        "|tous les jours sauf le week-end",
        "weekends": "le week-end|sam. et dim.",
        "daily": "tous les jours|chaque jour",
        "tue,thu": "mar, jeu|le mardi et le jeudi",
        "every 2 days": "tous les 2 jours|un jour sur deux",
        "mon/2": "un lundi sur deux|le lundi, une semaine sur deux",
        "first monday": "le premier lundi du mois",
        "yearly": "tous les ans",
    },
}
REFUSALS = {
    ("de", "when"): "halb 1|Viertel vor eins|so um 7|die 7 Uhr|morgen|morgens|morgen früh|7 bis 8|halb 7:30"
    "|vor 20 Minuten|nach 7|morgen um 7 Uhr bitte|morgen um 3 Uhr nachts|Montag um Mitternacht|25 Uhr"
    "|7 Uhr 75|heute um 7|gestern um 7|montags um 7|12 am Fr|morgen Montag um 7|um 7 oder 8|1:30 Stunden"
    "|heute Nacht um 6|20 Uhr morgens|Montag nächster Woche um 7|in 2 Tagen 3h|7.5 Uhr|morgen in 2 Stunden"
    "|Montag, 3. Januar, 7 Uhr|3. Januar|um 20 Minuten|7 vor halb 8|7 Uhr 8 Uhr|in 7 Uhr|morgen half 8"
    "|3/4 8|3/4 8 Uhr|1/2 8|3. Mai 23",
    (
        "es",
        "when",
    ): "mañana|7 horas|mar 7 8:00|mar 7 a las 8|el lunes a medianoche|mañana a medianoche|de 7 a 8"
    "|la una menos cuarto|a las 7 de mañana|los lunes a las 7|hace 20 minutos|a las 7 y pico|las 25|el 3 7"
    "|lunes 10 para las 8|el lunes a las 2 de la noche|3 de enero del 23|en 15 días a las 7|ayer a las 7"
    "|a las 20 de la mañana|el 3 y 4 de enero a las 7|el lunes pasado a las 7|a las 7 menos"
    "|el lunes 21|el lunes 7 por la mañana|7 hrs",
    (
        "fr",
        "when",
    ): "demain|demain matin|mar 7 8h|lundi à minuit|une heure moins le quart|7h5|de 7h à 8h|25 heures"
    "|il y a 20 minutes|lundi en huit à 7h|dans 2 jours 3 heures|cette nuit à 6h"
    "|tous les jours à 7h|le 3 sept"
    "|le trois sept|hier à 7h|lundi dernier à 7h|demain 7h ou 8h|dans quinze jours|pour 7 heures"
    "|22h du matin"
    "|lundi 21|7h30min",
    ("de", "date"): "31. Februar|die|Januar|morgen früh|13.13.|27-01-03",
    ("es", "date"): "mar 7|30 de febrero|lunes 3 de enero|enero",
    ("fr", "date"): "mar 7|jui 3|3 jui|lundi en huit",
    ("de", "range"): "28.-3. Januar|28.-3.1.|vom 30. Februar bis 3. März",
    ("es", "range"): "del 28 al 3 de enero",
    ("fr", "range"): "du 28 au 3 janvier",
    ("de", "span"): "7 Uhr|1.500 Sekunden|1.30 Stunden|halb 8|20 Minuten Tee|Stunde",
    ("es", "span"): "las 7|media|20 minutos pasta",
    ("fr", "span"): "midi|2 heures moins le quart|demi",
    ("de", "repeat"): "jeden zweiten Montag|die|morgen|Mo bis|Woche|täglich außer|zweimal täglich|Mo-Mi-Fr",
    ("es", "repeat"): "M|L-M|cada 15 días|mañana|cada segundo lunes|entre lunes y viernes|semana",
    ("fr", "repeat"): "M|jours ouvrables|la semaine|tous les 15 jours|demain|deux fois par semaine",
}
ENGLISH = {
    "when": "7|7 am|12 am|12 am friday|tomorrow 7:30|mon 6am|4 Jan 7:30|March 3 7:00|8h|1h30|1h30m|7 hours"
    "|in 20m|2027-01-04 12:30 am|quarter to 1|monday midnight|tomorrow night at 2|25/12 7:00|12/25 7:00",
    "date": "2027-01-04|4 Jan|3 mar|Mar 3 2027|sept 7|sat",
    "range": "2027-01-04..2027-01-08|4-8 Jan",
    "span": "90m|1h30m|1.5h|2d|30s|half an hour",
    "repeat": "mon,wed|weekdays|4on4off|mon-fri/2|Mo-Fr|once|every 15 days|last friday|MTWTF",
}


@pytest.mark.parametrize(
    ("locale", "kind", "text", "meant"),
    [
        (*key, text, meant)
        for key, table in READINGS.items()
        for meant, texts in table.items()
        for text in texts.split("|")
    ],
)
def test_a_phrase_is_read(speak, locale, kind, text, meant):
    speak(locale)
    assert READERS[kind](text) == meant


@pytest.mark.parametrize(
    ("locale", "kind", "text"), [(*key, text) for key, texts in REFUSALS.items() for text in texts.split("|")]
)
def test_a_doubtful_phrase_is_refused_in_the_words_that_were_typed(speak, locale, kind, text):
    speak(locale)
    with pytest.raises(BadInput) as refusal:
        READERS[kind](text)
    assert repr(text) in refusal.value.cause.in_english()


@pytest.mark.parametrize(
    ("locale", "kind", "text"),
    [("de", "when", "morgen Montag um 7"), ("es", "when", "dentro de 20"), ("fr", "repeat", "lun-mer-ven")],
)
def test_a_refusal_quotes_nothing_that_was_rewritten(speak, locale, kind, text):
    speak(locale)
    with pytest.raises(BadInput) as refusal:
        READERS[kind](text)
    assert "'" not in refusal.value.cause.in_english().replace(repr(text), "")


@pytest.mark.parametrize("locale", LOCALES)
@pytest.mark.parametrize("kind", ENGLISH)
def test_english_means_the_same_in_every_language(speak, locale, kind):
    speak("")
    meant = list(map(READERS[kind], ENGLISH[kind].split("|")))
    speak(locale)
    assert list(map(READERS[kind], ENGLISH[kind].split("|"))) == meant


@pytest.mark.parametrize(
    ("locale", "setting", "meant"),
    [
        *((one, "", date(2027, 1, 3)) for one in ("de_CH", "de", "es_MX", "fr_BE", "en_GB", "en_US en_AU")),
        ("", "fr", date(2027, 1, 3)),
        ("en_US", "", date(2027, 3, 1)),
        *((one, "", None) for one in ("", "en", "en_CA", "fr_CA", "es_US", "es_PA", "ja_JP", "sv_SE")),
        ("en_US", "de", None),
    ],
)
@pytest.mark.parametrize("text", ["3/1", "3.1.", "3/1/27"])
def test_figures_are_read_only_where_the_locale_has_one_order(speak, locale, setting, text, meant):
    speak(locale, setting)
    if meant:
        assert parse_date(text, TODAY) == meant
    else:
        with pytest.raises(BadInput):
            parse_date(text, TODAY)


def test_english_loads_no_words_and_reads_no_other_language(speak, monkeypatch):
    speak("en_GB")
    monkeypatch.setattr(local, "_load", pytest.fail)
    assert when("3/1 7:00") == "01-03 07:00"
    with pytest.raises(BadInput):
        parse_repeat("werktags")
