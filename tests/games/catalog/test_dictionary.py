from pathlib import Path

from smartalarm_games.catalog import dictionary
from smartalarm_games.catalog.words.finder import hidden_words


def test_it_accepts_rare_words_and_every_spelling():
    assert all(map(dictionary.is_word, ["QI", "CWM", "COLOUR", "COLOR", "CAFE", "QUIXOTIC"]))
    assert not any(map(dictionary.is_word, ["", "A", "XYZZ", "cab", "A" * 40]))


def test_common_words_are_accepted_and_inoffensive():
    assert all(map(dictionary.is_word, dictionary.all_common()))
    assert dictionary.all_common().isdisjoint(dictionary.offensive())


def test_every_long_word_hides_six_common_words_and_nothing_offensive():
    for word in dictionary.long_words():
        assert len(hidden_words(word, dictionary.all_common())) >= 6, word
        assert not any(bad in word for bad in dictionary.offensive()), word


def test_every_accepted_word_inside_a_long_word_is_listed_as_hidden():
    for word in dictionary.long_words():
        runs = {word[start:end] for end in range(len(word) + 1) for start in range(end - 2)} - {word}
        assert set(filter(dictionary.is_word, runs)) <= dictionary.hidden(), word


def test_the_lists_stay_small():
    assert sum(path.stat().st_size for path in Path(dictionary.__file__).parent.glob("*.txt")) < 1_500_000
