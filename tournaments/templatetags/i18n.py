"""Takes the place of Django's `i18n`, to translate plain words once for each language."""

from django import template
from django.template.base import Parser, Token
from django.templatetags import i18n

from tournaments.templatetags.fixed import Fixed

register = template.Library()
register.tags |= i18n.register.tags
register.filters |= i18n.register.filters


@register.tag
def translate(parser: Parser, token: Token) -> template.Node:
    node = i18n.do_translate(parser, token)
    _, words, *options = token.split_contents()
    phrase = parser.compile_filter(words)
    if options or not isinstance(phrase.var, str) or phrase.filters:
        return node
    node.token = token
    return Fixed(template.NodeList([node]))
