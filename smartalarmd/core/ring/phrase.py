"""The phrase that stops an alarm without a win."""

from random import Random

from smartalarmd.messages.language import _, translate

LENGTH, STRICT_LENGTH = 8, 16
# Each use in the last week adds a few words, so that it is no habit. There is a limit, so that it is no trap.
REMEMBERED_SECONDS = 7 * 24 * 3600
GROWTH, MOST_GROWTH = 4, 16
# These are plain words with one spelling, because the effort should be in staying attentive.
_WORDS = _("""
acorn almond anchor apple apron arrow badger bamboo banana basket beacon berry blanket bottle bridge
bucket butter cabin camel candle canoe carpet carrot castle cedar cherry cloud clover coffee comet
copper cotton cricket daisy desert dolphin dragon eagle engine falcon feather finger forest garden
garlic ginger glacier globe grape guitar hammer helmet honey island jacket jungle kettle kitten ladder
lantern lemon letter lizard magnet mango maple marble meadow melon mirror monkey mountain napkin needle
number ocean olive onion orange otter paddle panda paper parrot peach pebble pencil pepper piano pillow
planet pocket potato pumpkin puzzle rabbit radio ribbon river rocket saddle salad shadow silver spider
spoon summer table temple thunder ticket tiger timber tomato tower trumpet tulip tunnel turtle valley
velvet violin wagon walnut window winter yellow zebra
""")


def new_phrase(rng: Random, is_strict: bool = False, uses: int = 0) -> str:
    length = (STRICT_LENGTH if is_strict else LENGTH) + min(GROWTH * uses, MOST_GROWTH)
    return " ".join(rng.sample(translate(_WORDS).split(), length))
