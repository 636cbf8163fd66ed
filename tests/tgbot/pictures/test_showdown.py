from io import BytesIO

import pytest
from PIL import Image

from tgbot.pictures.showdown import Shown, showdown_marks, showdown_picture

ACES, TENS, SUITED = ("A♠", "A♥", "6♣"), ("10♥", "10♦", "10♣"), ("J♦", "Q♦", "9♦")


def draw(title, hands):
    return Image.open(BytesIO(showdown_picture(title, hands, "6♣")), formats=["JPEG"])


@pytest.mark.parametrize("winners", ["1", "0", "10", "11", "010", "110", "000"])
def test_long_words_stay_apart_and_the_captions_whole(writing, winners):
    caption = "33 очка, три карты одного достоинства"
    hands = [Shown("W" * 24, TENS, caption, won == "1") for won in winners]
    image = draw("Банк 1\u202f000\u202f000\u202f000", hands)

    writing.assert_legible(image.height)
    assert " ".join(writing.texts).count(caption) == len(hands)
    assert max(image.size) <= 1280


def test_each_hand_has_its_cards_and_words_and_the_winner_a_star(writing):
    draw("Bank 1,240", [Shown("Anna", ACES, "33", won=True), Shown("Boris", SUITED, "29")])

    drawn = "|".join(writing.texts)
    assert drawn == "Bank 1,240|A|♠|A|♥|6|♣|★|★ Anna|33|J|♦|Q|♦|9|♦|Boris|29"


def test_a_name_that_cannot_be_drawn_gets_a_mark_for_the_caption(writing):
    hands = [Shown("Anna", ACES, "33"), Shown("李小龙", TENS, "30")]
    draw("Bank 40", hands)

    assert showdown_marks(hands) == ["", "#2"]
    assert "#2" in writing.texts


@pytest.mark.parametrize("count", [0, 4])
def test_it_holds_one_to_three_hands(count):
    with pytest.raises(ValueError, match="1 to 3 hands"):
        showdown_picture("Bank 40", [Shown("Anna", ACES, "33")] * count, "6♣")
