import io
import zipfile
import zlib
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import BadDealNumber
from games.formats import FormatError, decode
from games.formats.errors import quoted
from games.formats.numbers import read_deal_number
from games.formats.text import MAX_BYTES, NOT_TEXT, decode_chunks, lines_of, plain_lines

TEXT = "Donné\r\n10♥\r\r\n16\r17\n−1"


def zipped(*names):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as folder:
        for name in names:
            folder.writestr(name, "16")
    return archive.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_every_encoding_gives_the_same_text(encoding):
    assert decode(f"\ufeff{TEXT}".encode(encoding)) == decode(TEXT.encode()) == TEXT


def test_a_byte_that_is_not_utf_8_spoils_only_its_own_letter():
    assert decode("Donné\n16".encode("cp1252")) == "Donn\ufffd\n16"


@given(st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]), st.integers(1, 9))
def test_lines_do_not_depend_on_how_the_bytes_arrive(encoding, size):
    data = f"{TEXT}\n".encode(encoding) if size == 9 else (f"{TEXT}\n" * 4).encode(encoding)
    chunks = [data[start : start + size] for start in range(0, len(data), size)]
    read = [line for _, line in plain_lines(decode_chunks(chunks))]
    assert read == ["Donné", "10♥", "16", "17", "-1"] * (1 if size == 9 else 4)


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"\xff\xd8\xff\xe0\0\x10JFIF",
        b"%PDF-1.7\nstream\n" + zlib.compress(bytes(range(256))),
        zipped("[Content_Types].xml", "xl/workbook.xml"),
        b"\x7fELF\x02\x01\x01\0\0\0",
        b"16\n" * 99 + b"\0\0x",
        Random(1).randbytes(5000),
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-32"),
    ],
    ids=["PNG", "JPEG", "PDF", "workbook", "program", "damaged", "noise", "UTF-16 with no mark", "UTF-32"],
)
def test_what_is_not_text_gets_one_message(data):
    with pytest.raises(FormatError) as refusal:
        decode(data)
    assert str(refusal.value) == str(NOT_TEXT)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("margin", range(4))
def test_a_stream_may_be_cut_in_the_middle_of_a_character(encoding, margin):
    text = " " * margin + "10♥\n" * 3000
    data = text.encode(encoding)
    assert "".join(decode_chunks([data[:4096], data[4096:]])) == text


def test_the_limit_on_size_is_exact():
    assert len(decode(b"1" * MAX_BYTES)) == MAX_BYTES
    with pytest.raises(FormatError, match="5 MB"):
        decode(b"1" * (MAX_BYTES + 1))


def test_a_stream_without_line_ends_cannot_fill_the_memory():
    with pytest.raises(FormatError, match="A line is longer than 5 MB"):
        list(plain_lines(["1" * 2**20] * 6))


def test_comments_go_but_line_numbers_stay():
    text = "# all\n16 # one\n\nDeal #617\n#N/A\n```\n\x1b[31m１７\x1b[0m\xa0\x1a"
    assert list(lines_of(text)) == [(2, "16 "), (3, ""), (4, "Deal "), (5, "#N/A"), (7, "17 ")]


def test_quoted_input_is_short_and_cannot_steer_a_terminal():
    assert quoted("\x1b]0;x\x07") == "“\ufffd]0;x\ufffd”"
    assert quoted("x" * 99) == f"“{'x' * 40}…”"


@pytest.mark.parametrize(
    "text",
    ["11982", " 11982\n", "#11982", "# 11,982", "11 982", "11.982", "11\u202f982", "Deal #11982", "011982"],
)
def test_deal_numbers_as_people_type_them(text):
    assert read_deal_number(text) == 11982


@pytest.mark.parametrize("text", ["", "0", "-1", "6.17", "1,5", "1e3", "²", "8589934592", "9" * 5000, "1 2"])
def test_what_is_not_a_deal_number_is_refused_with_the_range(text):
    with pytest.raises(BadDealNumber, match="1 to 8,589,934,591"):
        read_deal_number(text)
