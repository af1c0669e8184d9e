"""Comparing pages without regard to how the formatter has laid out their templates."""

import re

_VERBATIM = re.compile(r"(?<=>)([^<]*)(?=</(?:pre|textarea)>)")
_BLOCK = "p|div|h[1-6]|li|ul|ol|dl|dt|dd|td|th|tr|form|section|button|option"


def collapsed(html):
    """The markup with only the white space that a browser would show."""
    parts = _VERBATIM.split(html)
    parts[::2] = map(_collapse, parts[::2])
    return "".join(parts)


def _collapse(html):
    html = re.sub(r"\s+", " ", html, flags=re.ASCII).replace(" >", ">")
    return re.sub(rf" ?(</?(?:{_BLOCK})\b[^>]*>) ?", r"\1", html)
