"""Compiles each catalogue that has changed. The build runs this, so no machine needs the gettext programs."""

from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

for source in Path(__file__).parent.glob("*/LC_MESSAGES/*.po"):
    compiled = source.with_suffix(".mo")
    if not compiled.exists() or compiled.stat().st_mtime <= source.stat().st_mtime:
        with source.open("rb") as text:
            catalogue = read_po(text, abort_invalid=True)
        with compiled.open("wb") as binary:
            write_mo(binary, catalogue)
