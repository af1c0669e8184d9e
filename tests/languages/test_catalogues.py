"""For one language: `pytest tests/languages/test_catalogues.py -k "whole and pt_BR"`."""

import pytest
from babel.messages import Catalog

from tests.languages import catalogues
from tests.languages.faults import CARD, faults


@pytest.mark.parametrize("locale", catalogues.locales())
def test_a_catalogue_is_whole(templates, locale):
    found = [
        fault
        for domain, template in templates.items()
        for fault in faults(template, catalogues.read(locale, domain), domain)
    ]
    assert not found, "\n".join(["Run `make catalogues`, and mend these:", *found])


def test_strings_are_found_in_the_engine_views_templates_mail_and_scripts(templates):
    places = {
        path for template in templates.values() for entry in template for path, _line in entry.locations
    }
    assert places >= {
        "games/engine/cards.py",
        "cardsite/http/limits.py",
        "templates/base.html",
        "templates/accounts/mail/reset.txt",
        "static/play/keyboard.js",
    }


MOVES = ("One move", "{count} moves")


@pytest.mark.parametrize(
    ("english", "russian", "fault"),
    [
        ("Take {card}.", "{card:Nom}, {card:acc}.", None),
        (MOVES, ("{count} ход", "{count} хода", "{count} ходов"), None),
        ("Undo", "", "missing"),
        ("Undo", None, "missing"),
        ("Undo", "fuzzy", "fuzzy"),
        ("Take {card}.", "Взять {карту}.", "placeholders differ"),
        ("Take {card}.", "Взять {card.", "brace"),
        ("Take {card}.", "Взять {card:dat}.", "no form 'dat'"),
        ("Play {game}.", "Играть в {game:acc}.", "no form 'acc'"),
        ("{share:.0%} done", "{share} готово", "no form ''"),
        ("Undo", "Отмена|acc=Отмену", "have forms"),
        ("Won <b>%(n)s</b>", "Побед: <b>%(n)s", "markup"),
        ("Won %(n)s", "Побед: %(m)s", "placeholders differ"),
        ("Won %(n)s", "Побед: %(n)s %", "not doubled"),
        (MOVES, ("{count} ход", "{count} хода"), "3 plural forms"),
        (MOVES, ("Один ход", "{count} хода", "{count} ходов"), "placeholders differ"),
    ],
)
def test_each_kind_of_fault_is_seen(english, russian, fault):
    template, catalogue = Catalog(), Catalog("ru")
    template.add(english, locations=[("templates/a.html" if "%(" in english else "games/a.py", 1)])
    catalogue.add("the ace", "туз|acc=туза|dat=тузу", context=CARD)
    catalogue.add("the queen", "дама|acc=даму", context=CARD)
    if russian is not None:
        catalogue.add(english, russian, flags=["fuzzy"] * (russian == "fuzzy"))
    assert [fault in line for line in faults(template, catalogue)] == [True] * bool(fault)
