"""Text between quotation marks, braces or fences."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from nomictool.inbox.blocks import Block
from nomictool.reader import signs
from nomictool.reader.phrases import Parse, Parser, say
from nomictool.reader.source import Post, Unclear
from nomictool.reader.vocabulary import ITEM_MARK
from nomictool.rulebook.spans import margin_of

LONGEST_QUOTATION = 50_000  # characters between quotation marks; braces have no limit
UNENDED = "nothing marks where its text ends"

_DOUBLE = re.compile('["“”„«»]')
_SINGLE_CLOSER = re.compile(r"['’`](?!\w)")
_BRACES = re.compile(r"\{+")
_FENCE = re.compile(r'(?:([-=~/*_+#])\1{2,}|"{3})(?=[ \t]*\n)|"{3}(?!")')
_CODE = re.compile(r"```(?:[a-z]*[ \t]*(?=\n))?")
_NAMED_FENCE = re.compile(r"\S{2,30}(?=[ \t]*\n)")
_START = re.compile(r"`?\[(?:start|begin)\]`?", re.IGNORECASE)
_PAIR = re.compile(r"<{2,3}(?!<)|\[{3}(?=[ \t]*\n)|``(?!`)|''(?=[^\s'])")
_PAIR_CLOSER = str.maketrans("<[`", ">]'")
_LAID_OUT = re.compile(rf"\n\s*(?:\n|{ITEM_MARK})")
_LINE = re.compile(r"\n[ \t]*(?=\S)")


@dataclass(frozen=True)
class Quotation:
    text: str
    style: str = "quotes"  # or "braces", "indented", or "flush" if nothing sets it off
    repair: str = ""  # what was assumed in order to read it
    doubt: str = ""  # why it cannot be trusted
    caution: str = ""  # what the keeper should check
    ends: tuple[int, ...] = ()  # where it may end, if nothing marks which
    span: tuple[int, int] | None = field(default=None, compare=False)  # with its marks

    @property
    def name(self) -> str:
        """The text as a title, without the punctuation of the sentence around it."""
        name = " ".join(self.text.split())
        return name if name.endswith("..") or name.count(".") > 1 else name.rstrip(",.;")


class Unended(Unclear):
    def __init__(self, ends: tuple[int, ...]) -> None:
        super().__init__(UNENDED)
        self.ends = ends


def laid_out(raw: str) -> str:
    """The text without the indentation that its lines share, or blank lines at its ends."""
    first, *rest = [line.rstrip() for line in raw.split("\n")]
    margin = min((margin_of(line) for line in rest if line), default=0)
    text = "\n".join([first.strip(), *(line[margin:] for line in rest)])
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def _inline(raw: str) -> str:
    """Words in quotation marks, where a line break is only the mail's wrapping."""
    return laid_out(raw) if _LAID_OUT.search(raw) else re.sub(r" ?\n *", " ", laid_out(raw))


def _double(source: Post, start: int) -> Iterator[tuple[int, Quotation]]:
    text, depth = source.text, 1
    for mark in _DOUBLE.finditer(text, start + 1, start + LONGEST_QUOTATION):
        depth += 1 if _opens(text, mark.start(), start) else -1
        if depth == 0:
            raw = text[start + 1 : mark.start()]
            yield mark.end(), Quotation(_inline(raw), doubt=_swallowed(raw))
            return
    # Never closed. One paragraph that ends like a sentence leaves no choice of where.
    end = source.paragraph_end(start)
    raw, following = text[start + 1 : end].rstrip(), source.skip(end)
    alone = following == len(text) or signs.starts_order(text, following)
    if alone and raw.endswith(".") and not _DOUBLE.search(raw):
        repair = "a quotation is never closed; it was taken to end with its paragraph"
        yield end, Quotation(_inline(raw), repair=repair, doubt=_swallowed(raw))


def _opens(text: str, at: int, start: int) -> bool:
    """Whether a mark within a quotation opens an inner one."""
    before, after = text[at - 1], text[at + 1 : at + 2]
    if text[at] in "“„«":
        return True
    if text[at] in "”»" or not after.strip():
        return False
    if at == start + 1 or before.isspace() or before in "([{-/—":
        return after not in '.,;:)]}"' or text.startswith("...", at + 1)
    return False


def _single(source: Post, start: int) -> Iterator[tuple[int, Quotation]]:
    """An apostrophe may look like the closing mark, so the sentence around it must choose."""
    text = source.text
    for mark in _SINGLE_CLOSER.finditer(text, start + 1, start + LONGEST_QUOTATION):
        raw = text[start + 1 : mark.start()]
        if len(re.findall(r"(?<!\S)['‘`]\w", raw)) <= len(_SINGLE_CLOSER.findall(raw)):
            yield mark.end(), Quotation(_inline(raw), doubt=_swallowed(raw))
            if not raw.endswith("s") or re.match(
                r" (?:with|to|and)\b|[.,]", text[mark.end() :][:6]
            ):
                return
        source.effort += len(raw)
        if len(raw) > 5000:
            return


def _braces(source: Post, start: int, count: int) -> Iterator[tuple[int, Quotation]]:
    text = source.text
    if end := source.closer(start):
        # In "{{a} b}" the second brace is part of the text.
        while source.closer(start + count - 1) != end - count + 1:
            count -= 1
        raw = text[start + count : end - count]
        nested = "{" * count in raw
        yield end, Quotation(laid_out(raw), "braces", doubt=_swallowed(raw) if nested else "")
    elif end := source.closer(start + count - 1):
        repair = "a block opens with more braces than it closes with"
        raw = text[start + count : end - 1]
        end += text.startswith("}", end)
        yield end, Quotation(laid_out(raw), "braces", repair, _swallowed(raw))
    else:
        lines = _LINE.finditer(text, start)
        end = next((n.start() for n in lines if signs.starts_order(text, n.end())), len(text))
        until = f"before line {source.line(end) + 1}" if end < len(text) else "with the proposal"
        repair = f'a block opened with "{"{" * count}" is never closed; it was taken to end {until}'
        yield end, Quotation(laid_out(text[start + count : end]), "braces", repair)


def _swallowed(raw: str) -> str:
    """A missing closing mark can make a quotation run on over the next instruction."""
    if any(signs.starts_cited_order(raw, line.end()) for line in _LINE.finditer(raw)):
        return "its text seems to run on into another instruction; a closing mark may be missing"
    return ""


def _fenced(source: Post, start: int, closer: str) -> Iterator[tuple[int, Quotation]]:
    found = re.compile(closer, re.IGNORECASE | re.MULTILINE).search(
        source.text, start, start + LONGEST_QUOTATION
    )
    if found:
        raw = source.text[start : found.start()]
        yield found.end(), Quotation(laid_out(raw), "braces", doubt=_swallowed(raw))


def _set_off(block: Block) -> Quotation:
    raw = "\n".join(line.text for line in block.inner)
    nested = block.children and block.children[0].kind == "quote"
    doubt = 'the marks ">" that open its text may be part of it' if nested else ""
    return Quotation(laid_out(f"\n{raw}"), "indented", doubt=doubt)


def _named_fence(source: Post, start: int) -> re.Match[str] | None:
    """The line that opens a text, after "the following YODEL delimited text"."""
    fence = _NAMED_FENCE.match(source.text, start)
    if fence is None or not source.opens_line(start):
        return None
    mark = rf"[\"“]?{re.escape(fence[0])}[\"”]?"
    said = re.search(
        rf"{mark}[\s-]+delimited|delimited\s+by\s+{mark}", source.text[max(start - 200, 0) : start]
    )
    return fence if said else None


def delimited(source: Post, at: int) -> Iterator[tuple[int, Quotation]]:
    """Each way to read the marked text that comes next, with the position just past it."""
    start = source.space(at) if _PAIR.match(source.text, source.space(at)) else source.skip(at)
    return ((end, replace(text, span=(start, end))) for end, text in _delimited(source, start))


def _delimited(source: Post, start: int) -> Iterator[tuple[int, Quotation]]:
    text = source.text
    if pair := _PAIR.match(text, start):
        yield from _fenced(source, pair.end(), re.escape(pair[0].translate(_PAIR_CLOSER)))
    elif opening := _START.match(text, start):
        yield from _fenced(source, opening.end(), r"`?\[end\]`?")
    elif code := _CODE.match(text, start):
        doubt = "its text is a diff, and the reader takes no diffs" * (code[0].strip() == "```diff")
        for end, quotation in _fenced(source, code.end(), "```"):
            yield end, replace(quotation, doubt=doubt or quotation.doubt)
    elif text.startswith(">>> ", start) and ">" not in text[start + 4 : start + LONGEST_QUOTATION]:
        # As on Discord, where this quotes all the rest.
        yield len(text.rstrip()), Quotation(laid_out(text[start + 4 :]), "indented")
    elif quote := source.quote(start):
        yield quote[0], _set_off(quote[1])
    elif fence := _FENCE.match(text, start) or _named_fence(source, start):
        closer = '"""' if fence[0] == '"""' else rf"^[ \t]*{re.escape(fence[0])}[ \t]*$"
        yield from _fenced(source, fence.end(), closer)
    elif braces := _BRACES.match(text, start):
        yield from _braces(source, start, min(len(braces[0]), 4))
    elif _DOUBLE.match(text, start):
        yield from _double(source, start)
    elif text.startswith(("'", "‘", "`"), start) and not text[start - 1 : start].isalnum():
        yield from _single(source, start)


def _quoted(source: Post, at: int) -> Iterator[Parse]:
    return ((end, (("text", quotation),)) for end, quotation in delimited(source, at))


QUOTED = Parser(_quoted)
EMPHASISED = say(r"(\*\*?|__?|''')(?P<name>[^\s*_'][^*_\n]{0,100}?)\1(?![*_])")
NAME = EMPHASISED | QUOTED.gives(
    "name",
    lambda found: (
        quotation.name or None
        if (quotation := found.get("text")).style == "quotes" and not quotation.repair
        else None
    ),
)
