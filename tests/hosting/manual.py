"""The examples in docs/hosting.md, so that tests run the very text that people copy."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MANUAL = (ROOT / "docs" / "hosting.md").read_text()


def example(holding, replacements=None):
    """The one block that holds these words."""
    [block] = [block for block in re.findall(r"```\w+\n(.*?)```", MANUAL, re.S) if holding in block]
    for old, new in (replacements or {}).items():
        assert old in block
        block = block.replace(old, str(new))
    return block
