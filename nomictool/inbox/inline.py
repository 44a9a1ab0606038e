"""What a line of Markdown or wiki text shows, and where each shown character was typed."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

RULED = r"\s*([-=/*#~_+─━═])(?: ?\1){2,}"  # a line drawn across the page

_ENTITY = r"(?P<entity>&(?:\#\d{1,7}|\#[xX][0-9a-fA-F]{1,6}|[a-zA-Z]{2,10});)"
_HTML = r"""<!--.{0,500}?--> | </?(?:a|span|div|b|i|u|em|strong|small|big|font|br)\b[^<>]{0,500}>"""
_TOKENS = {
    "markdown": re.compile(
        rf"""\\(?P<literal>[!-/:-@[-`{{-~]) | {_ENTITY} | {_HTML}
          | \[(?=(?:\\.|[^][\\]){{0,500}}\]\() | \]\([^()\s]{{0,500}}\) | \{{\#[\w-]+\}}$
          | (?P<emphasis>\*{{2,3}} | (?<![\w*])(?:\*|_{{1,3}})(?=\S) | (?<=\S)(?:\*|_{{1,3}})(?!\w))
        """,
        re.VERBOSE,
    ),
    "mediawiki": re.compile(
        rf"""<nowiki>(?P<literal>.{{0,500}}?)</nowiki> | <nowiki\s?/> | {_ENTITY} | {_HTML}
          | \[\[(?:[^][|]{{0,500}}\|)? | \]\] | \{{\{{[Aa]nchor\|[^{{}}]{{0,500}}\}}\}}
          | (?P<emphasis>'{{2,5}})
        """,
        re.VERBOSE,
    ),
}
_ANCHOR = re.compile(r"""\b(?:name|id)=["']([^"']+)["']|\{#([\w-]+)\}|\{\{[Aa]nchor\|([^{}|]+)""")


@dataclass(frozen=True)
class Visible:
    """A stretch of a line without its markup."""

    text: str
    starts: Sequence[int]  # the column at which each character was typed
    ends: Sequence[int]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The columns in which `text[start:end]` was typed."""
        if start < end:
            return self.starts[start], self.ends[end - 1]
        column = self.ends[start - 1] if start else 0
        return column, column

    def markup_before(self, position: int) -> bool:
        return 0 < position < len(self.text) and self.starts[position] != self.ends[position - 1]


def visible(line: str, markup: str, start: int = 0, end: int | None = None) -> Visible:
    """What `line[start:end]` shows, without the spaces around it."""
    texts: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    for text, first, last in _pieces(line[start:end], markup):
        texts.append(text)
        if last - first == len(text):
            starts += range(start + first, start + last)
            ends += range(start + first + 1, start + last + 1)
        else:
            starts += [start + first] * len(text)
            ends += [start + last] * len(text)
    whole = "".join(texts)
    kept = slice(len(whole) - len(whole.lstrip()), len(whole.rstrip()))
    return Visible(whole[kept], starts[kept], ends[kept])


def unescaped(line: str, markup: str) -> str:
    """The plain text that a line was written to show."""
    return "".join(text for text, _, _ in _pieces(line, markup)).rstrip()


def escaped(text: str) -> str:
    """A line that shows as `text` in Markdown and in wiki text alike."""
    special = r"[][\\`*_<>|~{}&]|'(?=')|^[ \t#=:;!+-]|(?<=^\d)[.)]"
    return re.sub(special, lambda found: f"&#{ord(found[0])};", text)


def anchor_name(line: str) -> str | None:
    """The name by which a heading is linked to, where its author gave it one."""
    found = _ANCHOR.search(line)
    return found[found.lastindex or 0] if found else None


def _pieces(line: str, markup: str) -> Iterator[tuple[str, int, int]]:
    tokens = list(_TOKENS[markup].finditer(line)) if markup in _TOKENS else []
    if sum(1 for token in tokens if token["emphasis"]) == 1:  # a lone asterisk shows
        tokens = [token for token in tokens if not token["emphasis"]]
    done = 0
    for token in tokens:
        yield line[done : token.start()], done, token.start()
        yield token["literal"] or _character(token["entity"] or ""), *token.span()
        done = token.end()
    yield line[done:], done, len(line)


def _character(entity: str) -> str:
    character = html.unescape(entity).replace("\xa0", " ")
    return character if character.isprintable() or character == "\t" else entity
