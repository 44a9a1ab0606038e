"""Where a rulebook comes from: a file of text, a web page, or a folder."""

from __future__ import annotations

import re
from dataclasses import replace
from html import unescape
from pathlib import Path

from nomictool.files.text import characters, decode, read_bytes
from nomictool.importers import Imported, import_book
from nomictool.inbox.markup import Element, parse_html

_HTML = re.compile(r"(?is)\s*(?:<\?xml[^>]*>\s*|<!--.*?-->\s*)?<(?:!doctype html|html|body)\b")
_CONTENT = (".mw-parser-output", "main", "#content", "body")
_FURNITURE = {"head", "script", "style", "template", "nav", "footer"}
_FURNITURE |= {"#toc", ".toc", ".mw-editsection", ".headerlink"}


def read_book_source(path: Path, book_id: str) -> Imported:
    if path.is_dir():
        from nomictool.importers.rule_files import read_folder

        return read_folder(path, book_id)
    raw, file = read_page_file(path)
    imported = import_book(decode(raw, file), file, book_id)
    text = characters(raw, file)[0].removeprefix("\ufeff")
    return replace(imported, text=re.sub("\r\n?", "\n", text))


def read_page_file(path: Path) -> tuple[bytes, str]:
    """A file's bytes and its name in messages. A web page is given as Markdown or plain text."""
    raw, file = read_bytes(path, str(path)), str(path)
    opening = characters(raw, file)[0].removeprefix("\ufeff")[:2000]
    if path.suffix.lower() not in (".html", ".htm", ".xhtml") and not _HTML.match(opening):
        return raw, file
    text, suffix = _from_html(decode(raw, file), file)
    return text.encode(), f"{file}, as {suffix}"


def _from_html(page: str, file: str) -> tuple[str, str]:
    from markdownify import markdownify

    root = parse_html(page, file)
    kept = list(root.within(lambda e: bool(_selectors(e) & _FURNITURE)))
    furniture = set(root.within()) - set(kept)
    content = next((e for name in _CONTENT for e in kept if name in _selectors(e)), root)

    def typed(element: Element) -> str:
        return unescape(element.html(furniture, lambda _, inner: inner))

    pre = "\n".join(typed(e) for e in content.within(furniture.__contains__) if e.tag == "pre")
    if len("".join(pre.split())) > 0.9 * len("".join(typed(content).split())):
        return pre.lstrip("\n"), ".txt"
    html = content.html(furniture)
    text = markdownify(html, heading_style="atx", bullets="*", wrap=True, wrap_width=None)
    return text.strip("\n") + "\n", ".md"


def _selectors(element: Element) -> set[str]:
    """The ways in which CSS would name it."""
    classes = element.attributes.get("class", "").split()
    return {element.tag, f"#{element.attributes.get('id')}", *(f".{name}" for name in classes)}
