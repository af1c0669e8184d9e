from gettext import NullTranslations

import pytest
from django.utils import translation

from games.engine import words
from games.engine.cards import CARDS_BY_CODE
from games.engine.catalogue import GAMES
from games.engine.words import Large, _, listed, together
from games.learn.finding import search
from games.templatetags.pages import nth

QUEEN = CARDS_BY_CODE["QH"].phrase


class Sample(NullTranslations):
    texts = {
        "hearts": "червы|gen=червей",
        "the queen of {suit}": "дама {suit:gen}|acc=даму {suit:gen}|ed=а",
        "Take {card}.": "Возьмите {card:acc}.",
        "{card} is covered.": "{card} закрыт{card:ed}.",
        "Free {card}.": "{card:acc} освободить。",
        "Move {card}": "{card:Acc} переложить",
        "{first} {second}": "{first}{second}",
        "{first}, {second}": "{first}、{second}",
    }

    def gettext(self, message):
        return self.texts.get(message, message)

    def pgettext(self, context, message):
        return self.gettext(message)


@pytest.mark.parametrize(
    ("message", "said"),
    [
        (QUEEN, "дама червей"),
        (_("Take {card}.", card=QUEEN), "Возьмите даму червей."),
        (_("{card} is covered.", card=QUEEN), "Дама червей закрыта."),
        (_("Free {card}.", card=QUEEN), "Даму червей освободить。"),
        (_("Move {card}", card=QUEEN), "Даму червей переложить"),
        (together([_("一。"), "{二}|。", _("三。")]), "一。{二}|。三。"),
        (listed(["a", "b", "c"]), "a、b、c"),
        (together([]), ""),
    ],
    ids=range(8),
)
def test_a_translation_inflects_capitalises_and_joins(monkeypatch, message, said):
    monkeypatch.setattr(words, "catalogue", Sample)
    assert str(message) == said


def test_a_large_number_follows_the_language():
    message = _("{most}", most=Large(20_000))
    with translation.override("de"):
        assert str(message) == "20.000"
    assert str(message) == "20,000"


def test_a_place_is_plain_text_in_each_language():
    assert [nth(place) for place in (1, 2, 3, 4, 11, 21, 112, 1003)] == (
        ["1st", "2nd", "3rd", "4th", "11th", "21st", "112th", "1,003rd"]
    )
    for code, places in (("fr", ["1er", "21e"]), ("it", ["1º", "21º"]), ("ja", ["1位", "21位"])):
        with translation.override(code):
            assert [nth(1), nth(21)] == places


@pytest.mark.parametrize(
    ("code", "typed", "key"),
    [
        ("ru", "пасьянс косынка", "klondike"),
        ("ja", "ユーコンソリティア", "yukon"),
        ("es", "carta blanca", "freecell"),
    ],
)
def test_a_game_is_found_by_the_name_that_its_players_know(code, typed, key):
    with translation.override(code):
        assert search(GAMES.values(), typed)[0].key == key
