"""The styles, scripts and templates use nothing that Safari 16.0 or Firefox 115 lacks.

Features that an old browser can ignore without harm, such as `@property` and `text-wrap`, are allowed.
"""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# For each kind of file: a pattern, and a sample that it must catch.
TOO_NEW = {
    "css": {
        r"\b(light-dark|color-mix|oklch|oklab|round|mod|rem|abs|sign|pow|anchor|calc-size)\(": "round(1, 2)",
        r"\b(rgb|hsl)a?\(from ": "rgb(from red r g b)",
        r":(has\(|popover-open|open\b|user-(in)?valid|dir\(|state\(|:details-content)": "a:has(b)",
        r"@(starting-style|scope|view-transition|container style)": "@scope (a) {}",
        r"@media[^{]*([<>]|scripting)": "@media (width < 9px) {}",
        r"&|^[^@\s}(][^{}]*\{[^{}]*\{": "a {\n  b {}\n}",
        r"\d(r?lh|cap|rex|rch)\b": "height: 2lh",
        r"\b(field-sizing|anchor-name|position-area|animation-timeline):": "field-sizing: a",
        r"(?<!-)mask(-image)?:": "mask: none",
    },
    "js": {
        r"\.(aria[A-Z]\w+|role)\b": "button.ariaPressed",
        r"[pP]opover|:has\(": "menu.showPopover()",
        r"\b(Object|Map)\.groupBy|Promise\.(withResolvers|try)|Array\.fromAsync": "Object.groupBy(a, b)",
        r"AbortSignal\.any|URL\.(canParse|parse)|requestIdleCallback|scheduler\.": "URL.canParse(a)",
        r"\.(checkVisibility|startViewTransition|setHTMLUnsafe|moveBefore)\(": "a.checkVisibility()",
        r"\.(union|intersection|difference|isSubsetOf|isDisjointFrom)\(": "a.union(b)",
        r"\.(keys|values|entries)\(\)\.(map|filter|find|some|every|toArray|forEach)": "a.keys().map(b)",
        r"\(\?<[=!]": "/(?<=a)b/",
        r"\bstatic \{|\bwith \{ type|adoptedStyleSheets": "static {}",
    },
    "html": {r"\b(popover\w*|commandfor|importmap)\b|<search\b": "<div popover>"},
}
COMMENTS = re.compile(r"/\*.*?\*/|^\s*//[^\n]*", re.DOTALL | re.MULTILINE)


def too_new(kind, text):
    code = COMMENTS.sub("", text)
    return [found[0] for pattern in TOO_NEW[kind] for found in re.finditer(pattern, code, re.MULTILINE)]


@pytest.mark.parametrize("kind", TOO_NEW)
def test_no_file_uses_a_feature_that_is_too_new(kind):
    files = [file for folder in ("static", "templates") for file in (ROOT / folder).rglob(f"*.{kind}")]
    assert files
    found = {str(file.relative_to(ROOT)): too_new(kind, file.read_text()) for file in files}
    assert {name: features for name, features in found.items() if features} == {}


@pytest.mark.parametrize("kind", TOO_NEW)
def test_each_pattern_catches_its_sample(kind):
    assert [sample for sample in TOO_NEW[kind].values() if not too_new(kind, sample)] == []
