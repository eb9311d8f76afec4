"""The marked strings of the source. Run as a module, it updates and compiles each translation."""

from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("rulebook", "scoring", "pairing", "interchange", "tournaments", "podium")
MODULES = sorted(p for name in PACKAGES for p in (ROOT / name).rglob("*.py") if "migrations" not in p.parts)
TEMPLATES = sorted(path for path in (ROOT / "templates").rglob("*") if path.is_file())
TRANSLATIONS = sorted(ROOT.glob("locale/*/LC_MESSAGES/django.po"))

_KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_noop": None,
    "gettext_lazy": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
}


def _as_python(path):
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".py":
        return text
    return "\n".join(line.strip() for line in templatize(text).splitlines())


def marked_strings():
    catalog = Catalog()
    for path in (*MODULES, *TEMPLATES):
        for _, message, _, context in extract("python", BytesIO(_as_python(path).encode()), _KEYWORDS):
            catalog.add(message, locations=[(path.relative_to(ROOT).as_posix(), None)], context=context)
    return catalog


def read(path):
    with path.open("rb") as file:
        return read_po(file)


def untranslated(catalog):
    return [m.id for m in catalog if not all(m.string if m.pluralizable else [m.string])]


if __name__ == "__main__":
    source = marked_strings()
    for path in TRANSLATIONS:
        catalog = read(path)
        catalog.update(source, no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalog, width=0, no_location=True, ignore_obsolete=True)
        with path.with_suffix(".mo").open("wb") as file:
            write_mo(file, catalog)
        print(f"{path.relative_to(ROOT)}: {len(untranslated(catalog))} to translate")
