"""The descriptions of events and stores, stored as `announcement`, as HTML.

They are Markdown, less whatever would misread plain text or load anything.
"""

import re
from functools import lru_cache

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

_SCHEME = re.compile(r"\bhttps?$", re.IGNORECASE)
# It may hold a pair of brackets, and leaves out the punctuation that follows it.
_REST_OF_URL = re.compile(r"""://(?:[^\s<>()]|\([^\s<>()]*\))+(?<![.,;:!?*'"”\]])""")


class _Announcement(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return url.lower().startswith(("http://", "https://"))


def _bare_link(state: StateInline, silent: bool) -> bool:
    """Link a URL that is typed as it is. The parser stops at its colon, with the scheme still pending."""
    scheme = None if silent or state.linkLevel else _SCHEME.search(state.pending[-6:])
    rest = scheme and _REST_OF_URL.match(state.src, state.pos, state.posMax)
    if not (scheme and rest):
        return False
    url = scheme[0] + rest[0]
    state.pending = state.pending.removesuffix(scheme[0])
    state.push("link_open", "a", 1).attrs = {"href": state.md.normalizeLink(url)}
    state.push("text", "", 0).content = url
    state.push("link_close", "a", -1)
    state.pos = rest.end()
    return True


def _fit_into_page(state: StateCore) -> None:
    """Keep headings below the page's own, and vouch for no link."""
    for block in state.tokens:
        if block.type in ("heading_open", "heading_close"):
            block.tag = "h2"
        for token in block.children or ():
            if token.type == "link_open":
                token.attrSet("rel", "nofollow noreferrer ugc")


_markdown = _Announcement("zero", {"breaks": True})
_markdown.enable(["newline", "escape", "emphasis", "link", "autolink", "list", "heading", "blockquote", "hr"])
_markdown.inline.ruler.before("link", "bare_link", _bare_link)
_markdown.core.ruler.push("fit_into_page", _fit_into_page)


@lru_cache(maxsize=256)  # A room reads the same one at once.
def as_html(announcement: str) -> SafeString:
    return SafeString(_markdown.render(announcement))
