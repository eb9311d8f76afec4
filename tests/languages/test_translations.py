"""Nothing that a visitor reads is left in English."""

import ast
import re
from html.parser import HTMLParser

import pytest
from django.conf import settings
from django.template.base import Lexer, TokenType

from tests import catalog

PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|%%|\{\w+\}|</?\w+>")
WORD = re.compile(r"(?<![.\w])[^\W\d_]{2,}")  # Not a file's ending.
NAMES = {"Podium", "API", "OpenAPI", "CSV", "JSON", "XLSX"}  # The same in every language.
READ_ALOUD = ("aria-label", "alt", "placeholder", "title")
# By function, the position of the argument that people read.
SAYS = {"Message": 0, "RuleError": 1, "ConflictError": 1, "MissingError": 1, "ForbiddenError": 1}
SAYS |= {"ValidationError": 0, "say": 0, "refusal": 0, "unexpected": 0, "add_error": 1, "Param": 3}
each_language = pytest.mark.parametrize("path", catalog.TRANSLATIONS, ids=lambda path: path.parts[-3])


def forms_of(text):
    return [text] if isinstance(text, str) else list(text)


def test_each_language_on_offer_has_a_file():
    assert {"en", *(path.parts[-3] for path in catalog.TRANSLATIONS)} == dict(settings.LANGUAGES).keys()


@each_language
def test_every_marked_string_is_translated_and_no_other(path):
    translated = catalog.read(path)
    marked, present = (
        {(m.context, m.id) for m in each if m.id} for each in (catalog.marked_strings(), translated)
    )
    assert marked == present, "Run “make messages”."
    assert catalog.untranslated(translated) == []
    assert [message.id for message in translated if message.id and message.fuzzy] == []


@each_language
def test_a_translation_keeps_its_placeholders(path):
    differing = [
        message.id
        for message in catalog.read(path)
        for source, text in zip(forms_of(message.id), forms_of(message.string), strict=True)
        if source and set(PLACEHOLDER.findall(source)) != set(PLACEHOLDER.findall(text))
    ]
    assert differing == []


def unmarked_in_template(source):
    markup, is_marked = [], False
    for token in Lexer(source).tokenize():
        if token.token_type is TokenType.BLOCK and token.contents.split()[0].endswith("blocktranslate"):
            is_marked = not is_marked
        elif token.token_type is TokenType.BLOCK and token.contents.startswith("block body_class"):
            markup.append("<code>")
        elif token.token_type is TokenType.TEXT and not is_marked:
            markup.append(token.contents)
        else:
            markup.append(" ")
    found, parser = [], HTMLParser()
    parser.handle_data = found.append
    parser.handle_starttag = lambda _, attributes: found.extend(v for k, v in attributes if k in READ_ALOUD)
    text = re.sub(r"<code>[\w -]*?(?=\n)", "", "".join(markup))
    parser.feed(re.sub(r"<(code|kbd)>.*?</\1>", "", text))
    parser.close()
    return [word for text in found for word in WORD.findall(text or "") if word not in NAMES]


def unmarked_in_module(source):
    found = []
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        said = call.args[SAYS[name] : SAYS[name] + 1] if name in SAYS else []
        is_field = getattr(getattr(call.func, "value", None), "id", "") in ("forms", "models")
        said += [word.value for word in call.keywords if is_field and word.arg in ("label", "help_text")]
        texts = [
            part.value
            for text in said
            for part in getattr(text, "values", [text])
            if isinstance(part, ast.Constant)
        ]
        found += [text for text in texts if isinstance(text, str) and WORD.search(PLACEHOLDER.sub("", text))]
    return found


def unmarked_in_script(source):
    """Scripts take their words from the page."""
    return re.findall(r"""(?:textContent|innerText|title)(?: =|:) ["'`]([^"'`$]*[a-z]{2}[^"'`]*)""", source)


@pytest.mark.parametrize(
    ("check", "paths", "sample"),
    [
        (unmarked_in_template, catalog.TEMPLATES, '<a title="Hello">{% translate "Marked" %}</a>'),
        (unmarked_in_module, catalog.MODULES, 'RuleError("code", "Hello"), Message(gettext_noop("Marked"))'),
        (unmarked_in_script, sorted(catalog.ROOT.glob("static/js/*.js")), 'x.textContent = "Hello";'),
    ],
    ids=["templates", "modules", "scripts"],
)
def test_no_string_is_unmarked(check, paths, sample):
    assert check(sample) == ["Hello"]
    found = {path.name: check(path.read_text(encoding="utf-8")) for path in paths}
    assert {name: words for name, words in found.items() if words} == {}
