"""The deck's sprite keeps the promises that pages rely on."""

import gzip
from pathlib import Path
from xml.etree import ElementTree

import pytest

STATIC = Path(__file__).parent.parent / "static"
DECK = ElementTree.parse(STATIC / "cards.svg").getroot()
PARTS = {element.get("id"): element for element in DECK.iterfind(".//*[@id]")}
SUITS = "CDHS"
PIP_COUNTS = {rank: count for count, rank in enumerate("23456789T", start=2)}
FACES = [rank + suit for suit in SUITS for rank in "A23456789TJQK"]


def drawn_parts(element):
    """List the ids drawn, once for each time, without looking inside an index."""
    drawn = []
    for use in element.iterfind(".//{*}use"):
        name = use.get("href").removeprefix("#")
        drawn.append(name)
        if not name.startswith("index-"):
            drawn += drawn_parts(PARTS[name])
    return drawn


def test_every_id_that_pages_use_exists():
    assert {*FACES, "back", "redeal", *(f"suit-{suit}" for suit in SUITS)} <= PARTS.keys()


def test_ids_are_unique():
    assert len(DECK.findall(".//*[@id]")) == len(PARTS)


def test_every_reference_resolves():
    references = {use.get("href") for use in DECK.iterfind(".//{*}use")}
    assert references <= {f"#{name}" for name in PARTS}


@pytest.mark.parametrize("face", FACES)
def test_each_look_shows_the_rank_and_suit(face):
    rank, suit = face
    full, compact, large = PARTS[face]
    assert full.get("display") == "var(--full, inline)"
    assert compact.get("display") == "var(--compact, none)"
    assert drawn_parts(full).count(f"rank-{rank}") == 2
    assert drawn_parts(full).count(f"index-{suit}") == 2
    assert set(drawn_parts(PARTS[f"index-{suit}"])) == {suit}
    assert {f"rank-{rank}", suit} <= set(drawn_parts(compact))
    assert large.get("display") == "var(--large, none)"
    assert set(drawn_parts(large)) == {f"rank-{rank}", suit}


@pytest.mark.parametrize("suit", SUITS)
@pytest.mark.parametrize(("rank", "count"), PIP_COUNTS.items())
def test_a_number_card_has_its_number_of_pips(rank, count, suit):
    full = PARTS[rank + suit][0]
    assert [name for name in drawn_parts(full) if name in set(SUITS)] == [suit] * count


@pytest.mark.parametrize("name", ["cards.svg", "favicon.svg"])
def test_art_is_plain_shapes_without_text_styles_or_images(name):
    for element in ElementTree.parse(STATIC / name).iter():
        assert element.tag.partition("}")[2] in {"svg", "defs", "g", "use", "path", "rect"}
        assert "style" not in element.attrib
        assert not any("url(" in value for value in element.attrib.values())


def test_the_deck_is_a_small_download():
    source = (STATIC / "cards.svg").read_bytes()
    assert len(source) < 70_000
    assert len(gzip.compress(source)) < 14_000
