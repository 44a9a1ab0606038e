"""Where a rulebook comes from: a file of text, a web page, or a folder."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from nomictool.files.text import characters, decode, read_bytes
from nomictool.importers import Imported, import_book

_HTML = re.compile(r"(?is)\s*(?:<\?xml[^>]*>\s*|<!--.*?-->\s*)?<(?:!doctype html|html|body)\b")
_SUFFIXES = {"markdown": ".md", "mediawiki": ".wiki", "moin": ".moin", "json": ".json"}
_CONTENT = (".mw-parser-output", "main", "#content", "body")
_FURNITURE = "head, script, style, template, nav, footer, #toc, .toc, .mw-editsection, .headerlink"


@dataclass(frozen=True)
class Source:
    imported: Imported
    text: str = ""  # what gives the layout; a folder has none

    @property
    def suffix(self) -> str:
        return _SUFFIXES.get(self.imported.format, ".txt")


def read_source(path: Path, book_id: str) -> Source:
    if path.is_dir():
        from nomictool.importers.rule_files import read_folder

        return Source(read_folder(path, book_id))
    raw, file = read_page_file(path)
    imported = import_book(decode(raw, file), file, book_id)
    text = characters(raw, file)[0].removeprefix("\ufeff")
    return Source(imported, re.sub("\r\n?", "\n", text))


def read_page_file(path: Path) -> tuple[bytes, str]:
    """A file's bytes and its name in messages. A web page is given as Markdown or plain text."""
    raw, file = read_bytes(path, str(path)), str(path)
    opening = characters(raw, file)[0].removeprefix("\ufeff")[:2000]
    if path.suffix.lower() not in (".html", ".htm", ".xhtml") and not _HTML.match(opening):
        return raw, file
    text, suffix = _from_html(decode(raw, file))
    return text.encode(), f"{file}, as {suffix}"


def _from_html(html: str) -> tuple[str, str]:
    from bs4 import BeautifulSoup
    from markdownify import MarkdownConverter

    soup = BeautifulSoup(html, "html.parser")
    for element in soup.select(_FURNITURE):
        element.extract()
    content = next(filter(None, map(soup.select_one, _CONTENT)), soup)
    typed = "\n".join(block.get_text() for block in content.select("pre"))
    if len("".join(typed.split())) > 0.9 * len("".join(content.get_text().split())):
        return typed.lstrip("\n"), ".txt"
    for string in content.find_all(string=re.compile("\n")):
        if not string.find_parent("pre") and type(string).__name__ == "NavigableString":
            string.replace_with(re.sub(r"\s+", " ", str(string)))
    converter = MarkdownConverter(heading_style="atx", bullets="*")
    return converter.convert_soup(content).strip("\n") + "\n", ".md"
