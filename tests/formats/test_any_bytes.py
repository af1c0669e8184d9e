"""The fuzzer's checks, on a few seeded inputs: a reader gives a sound result or raises FormatError."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fuzz.targets import TARGETS, seeds

SEEDS = list(seeds())
NOISE = st.one_of(
    st.binary(max_size=4), st.text("0123456789-,; \n\t#():<>AHKSvh♥", max_size=9).map(str.encode)
)


@pytest.mark.parametrize("name", TARGETS)
@given(data=st.binary())
def test_arbitrary_bytes(name, data):
    TARGETS[name](data)


@settings(max_examples=300)
@given(st.sampled_from(SEEDS), st.lists(st.tuples(st.integers(1, 400), st.integers(0, 5), NOISE), max_size=4))
def test_damaged_files(seed, edits):
    target, data = seed
    for start, length, noise in edits:
        data = data[:start] + noise + data[start + length :]
    target(data)
