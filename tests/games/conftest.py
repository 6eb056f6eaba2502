import pytest

from tests.harness import decks


@pytest.fixture(autouse=True)
def a_deck_for_the_quiz(request):
    if "quiz" not in request.node.name:
        yield
        return
    with decks.stored():
        yield
