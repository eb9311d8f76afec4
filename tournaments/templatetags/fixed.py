"""Parts of a page that are the same for everyone who reads one language."""

from django import template
from django.template.base import Parser, Token
from django.utils.translation import get_language

register = template.Library()


class Fixed(template.Node):
    def __init__(self, nodelist: template.NodeList) -> None:
        self.nodelist = nodelist
        self._drawn: dict[str, str] = {}

    def render(self, context: template.Context) -> str:
        language = get_language()
        if language not in self._drawn:
            self._drawn[language] = self.nodelist.render(context.new())
        return self._drawn[language]


@register.tag
def fixed(parser: Parser, token: Token) -> template.Node:
    """Drawn once, with none of the page's variables. A look in `{% cache %}` costs as much as a few words."""
    nodelist = parser.parse(("endfixed",))
    parser.delete_first_token()
    return Fixed(nodelist)
