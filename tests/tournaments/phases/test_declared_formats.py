"""Pages read what a format declares, so that a new format needs no change in them."""

import re
from pathlib import Path

from rulebook.formats import FORMATS

ROOT = Path(__file__).parents[3]
_NAMES = "|".join(map(re.escape, FORMATS))
_ASKS_WHICH = re.compile(rf"""is_swiss|SWISS|format(\.name)? (==|!=|in) \(?["']({_NAMES})["']""")


def test_no_view_or_template_asks_which_format_a_round_has():
    code = (ROOT / "tournaments").rglob("*.py")
    shown = {"views", "views.py", "forms", "forms.py", "api", "api.py", "web", "templatetags"}
    pages = [
        *(ROOT / "templates").rglob("*.html"),
        *(p for p in code if shown & {*p.relative_to(ROOT).parts}),
    ]

    assert len(pages) > 100
    assert [page.name for page in pages if _ASKS_WHICH.search(page.read_text())] == []
