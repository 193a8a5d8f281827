"""Extracts the desk's text and updates each pack's `desk.po`. Run it with `make catalogues`."""

from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

import saidonce
from saidonce.language import catalogues, packs

SOURCE = Path(saidonce.__file__).parent
TRANSLATED = [language for language in packs.languages() if language != packs.ENGLISH]


@cache
def extracted() -> Catalog:
    """Return every message in the source. Line numbers are left out, as each edit would move them."""
    template = Catalog()
    found = extract_from_dir(
        SOURCE,
        method_map=[("**.py", "python"), ("service/desk/templates/**.html", "jinja2")],
        options_map={"**.html": {"silent": "false"}},
        keywords={name: DEFAULT_KEYWORDS[name] for name in ("_", "gettext", "ngettext", "pgettext")}
        | {"Message": None},
        comment_tags=["Translators:"],
        strip_comment_tags=True,
    )
    for _, _, message, comments, context in found:
        template.add(message, auto_comments=comments, context=context)
    return template


def updated(language: str) -> bytes:
    """Return a language's catalogue with new messages added, and those that the source lacks dropped."""
    path = catalogues.path_of(language)
    if path.exists():
        catalogue = read_po(BytesIO(path.read_bytes()))
    else:
        catalogue = Catalog(language, project="saidonce", header_comment="# The desk's text.", fuzzy=False)
    catalogue.update(extracted(), update_creation_date=False)
    written = BytesIO()
    write_po(written, catalogue, width=110, ignore_obsolete=True)
    return written.getvalue()


if __name__ == "__main__":
    for language in TRANSLATED:
        catalogues.path_of(language).write_bytes(updated(language))
