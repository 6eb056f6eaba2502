"""Cards are read from files as people have them."""

import zipfile

import pytest

from smartalarmd.features.decks import anki, worker
from smartalarmd.protocol import Refused
from smartalarmd.storage import decks
from tests.harness.decks import stored, write_package

TWO = [("dog", "perro; can"), ("good day", "buen día")]


@pytest.fixture
def read(tmp_path):
    def read(name, content=None):
        if content is not None:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        read.reply = worker.add(str(tmp_path / name), "Mine", "")
        return decks.listed("mine")[0].cards()

    with stored():
        yield read


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("plain.csv", "dog,perro; can\ngood day,buen día"),
        ("excel.csv", '\ufeffEnglish;Español\r\ndog;"perro; can"\r\n;\r\n good day ; buen día \r\n'),
        ("named.csv", "Tags,Back,Front\nx,perro; can,dog\ny,buen día,good day\n"),
        ("numbered.csv", "1,dog,perro; can\n2,good day,buen día\n"),
        ("twice.csv", "dog,perro\ngood day,buen día\ndog,can\ndog,can\n"),
        ("wide.txt", "dog\tperro; can\ngood day\tbuen di\u0301a\n".encode("utf-16")),
        ("quizlet.txt", "dog - perro; can\n\ngood day - buen día\n\n"),
        ("old-anki.txt", "<b>dog</b> [sound:dog.mp3]\tperro; can\tanimals\ngood&nbsp;day\tbuen<br>día\t\n"),
        (
            "anki.txt",
            "#separator:tab\n#html:true\n#guid column:1\n#notetype column:2\n#tags column:5\n"
            'a1\tBasic\t"<div class=""x"">dog</div>"\tperro; can\t\nb2\tBasic\tgood day\t"buen\ndía"\ttag\n',
        ),
    ],
)
def test_the_same_cards_come_from_each_form(read, name, content):
    assert read(name, content) == TWO


@pytest.mark.parametrize(
    ("content", "cards"),
    [
        ("dog,perro;cat,gato;sun,sol;", [("dog", "perro"), ("cat", "gato"), ("sun", "sol")]),
        ("yes,sí, claro\nno,no\n", [("yes", "sí, claro"), ("no", "no")]),
        ('"Hi" is\thola\nWhat does <b> do?\ta < b\n', [('"Hi" is', "hola"), ("What does <b> do?", "a < b")]),
        ("=1+1\t{x} \x1b[2J\n", [("=1+1", "{x} [2J")]),
        (
            "{{c1::Paris::city}} is in {{c2::France}}\t\n",
            [("[city] is in France", "Paris"), ("Paris is in […]", "France")],
        ),
    ],
)
def test_a_cards_text_stays_text(read, content, cards):
    assert read("cards.txt", content) == cards


@pytest.mark.parametrize("is_new", [False, True])
def test_a_package_is_read_by_its_templates(read, tmp_path, is_new):
    notes = [
        (1, ["dog", "<i>perro</i>"], [0, 1]),
        (1, ['<img src="cat.jpg">', "gato"], [0]),
        (1, ["[sound:a.mp3]", "sol"], [0]),
        (2, ["The sky is {{c1::blue}}", "a note"], [0]),
        (3, ["17", "[sound:b.mp3]", "luna", "moon"], [0]),
    ]
    write_package(tmp_path / "deck.apkg", notes, is_new)
    assert read("deck.apkg") == [
        ("dog", "perro"),
        ("perro", "dog"),
        ("The sky is […]", "blue"),
        ("luna", "moon"),
    ]
    assert list(map(str, read.reply["notes"])) == ["2 cards need a picture or a sound, and are left out."]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.csv", "", "not clear what parts"),
        ("words.txt", "dog\ncat\n", "not clear what parts"),
        ("half.csv", "dog,\ncat,\n", "2 cards lack"),
        ("cut.apkg", b"PK\x03\x04cut", "damaged"),
        ("many.csv", "a,b\n" * 50_001, "at most 50000"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_file_is_refused_and_the_deck_stays(read, name, content, cause):
    read("plain.csv", "dog,perro; can\ngood day,buen día")
    with pytest.raises(Refused, match=cause):
        read(name, content)
    assert decks.listed("mine")[0].cards() == TWO


@pytest.mark.parametrize("member", anki.COLLECTIONS[:2])
def test_a_package_that_expands_past_the_limit_is_refused(read, tmp_path, member, monkeypatch):
    monkeypatch.setattr(anki, "MOST_UNZIPPED", 2**20)
    with zipfile.ZipFile(tmp_path / "large.apkg", "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr(member, anki.zstd.compress(bytes(2**22)) if member.endswith("b") else bytes(2**22))
    with pytest.raises(Refused, match="once it is unzipped"):
        read("large.apkg")
