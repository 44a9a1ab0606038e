"""Plain text that was wrapped by hand, as lines that fit any screen."""

from __future__ import annotations

from collections.abc import Iterator

from nomictool.publish.blocks import ITEM, Heading, blocks

_WRAPPED = range(44, 101)  # the widths of wrapped text, once its margin is taken off
_SLACK = 8  # characters by which a full line may fall short of the longest
_CUT = 55  # a longer line that stops in mid-sentence was wrapped


def reflowed(text: str) -> Iterator[Heading | list[str]]:
    """Headings and paragraphs. A line that was only wrapped keeps its newlines."""
    width = max(
        (n for line in text.split("\n") if (n := len(line.rstrip())) in _WRAPPED), default=0
    )
    for block in blocks(text):
        if isinstance(block, Heading):
            yield block
            continue
        lines: list[list[str]] = []
        wrapped = any("\n" in line for line in block.lines)
        for line in block.lines:
            if lines and _runs_on(lines[-1], line, width, wrapped):
                lines[-1] += line.split("\n")
            else:
                lines.append(line.split("\n"))
        yield ["\n".join(rows) for rows in lines]


def indent(line: str) -> int:
    return len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())


def _runs_on(rows: list[str], line: str, width: int, wrapped: bool) -> bool:
    """Whether a line only continues the last. `wrapped`: another in its paragraph does."""
    first, last, words = rows[0], rows[-1], line.lstrip()
    item = ITEM.match(first.lstrip())
    full = 0 < width - _SLACK < len(last) + 1 + len(words.split()[0]) and len(last) <= width
    if ITEM.match(words):  # as where a line happens to begin "(a) the"
        hangs = item and indent(line) == indent(first) + item.end()
        return bool(full and hangs and len(rows) > 1 and last[-1] not in ".;")
    if item and indent(line) > indent(first):
        return full or words[0].islower()
    prose = wrapped or bool(indent(line)) or (len(last) > _CUT and last[-1].isalnum())
    return full and prose and indent(line) == indent(last) and "   " not in words
