"""Finding a quotation in a text, across line breaks and curly or straight quotes."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections import Counter
from functools import lru_cache

from nomictool.rulebook.spans import Span

_STRAIGHT = str.maketrans("‘’‚“”„", "'''\"\"\"")
_EMPHASIS = (
    r"(?:`|\*\*|(?<=\S)\*|\*(?=\S))?"  # marks that a player who copies the words does not see
)


def straightened(text: str) -> str:
    """The text on one line, with straight quotes."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_STRAIGHT).split())


@lru_cache(maxsize=16384)
def name_key(name: str) -> str:
    """What two spellings of a title or a name have in common."""
    return straightened(name).casefold().strip(" \"'.,:;") or straightened(name)


def find_quote(text: str, quote: str, within: Span | None = None) -> list[Span]:
    """Each place where the quotation stands. It never begins or ends inside a word or number."""
    words = straightened(quote)
    if not words:
        return []
    within = within or Span(0, len(text))
    start = max(within.start - 2, 0)  # with enough around it to tell where a number ends
    around = text[start : within.end + 2].translate(_STRAIGHT)
    for between in ("", _EMPHASIS)[: 1 + bool(re.search("[`*]", around))]:
        matches = re.compile(_pattern(words, between)).finditer(around, within.start - start)
        spans = (Span(start + match.start(), start + match.end()) for match in matches)
        whole = (span for span in spans if not between or _has_both_marks(span.of(text)))
        if found := [span for span in whole if within.holds(span)]:
            return found
    return []


def _has_both_marks(words: str) -> bool:
    return not any(words.count(mark) % 2 for mark in ("`", "**", "*"))


def _pattern(words: str, between: str) -> str:
    pieces = re.findall(r"(?<=\w)- ?(?=\w)|.", words)
    before = r"(?<![^\W_])" if words[0].isalnum() else ""
    before += r"(?<!\d[.,])" if words[0].isdigit() else ""
    after = r"(?![^\W_])" if words[-1].isalnum() else ""
    after += r"(?![.,]\d)" if words[-1].isdigit() else ""
    return before + between.join(map(_piece, pieces)) + after


def _piece(piece: str) -> str:
    if piece == " ":
        return r"\s+"
    if piece[0] == "-":  # a line may break after a hyphen
        return r"-\s*" if piece == "- " else r"-(?:(?<=\w-)\s+(?=\w))?"
    apart = unicodedata.normalize("NFD", piece)
    return re.escape(piece) if apart == piece else f"(?:{re.escape(piece)}|{re.escape(apart)})"


def nearest_text(text: str, quote: str) -> tuple[float, str]:
    """The run of words most like the quotation, and how alike they are, from 0 to 1."""
    tokens = list(re.finditer(r"\w+|[^\w\s]", text))
    have = [straightened(token[0]).casefold() for token in tokens]
    want = re.findall(r"\w+|[^\w\s]", straightened(quote).casefold())
    if not have or not want:
        return 0.0, ""
    wanted, best = "".join(want), (0.0, "")
    for start, end in _likely_runs(have, want):
        likeness = by_word = difflib.SequenceMatcher(None, have[start:end], want).ratio()
        if len(want) <= 12:
            by_letter = difflib.SequenceMatcher(None, "".join(have[start:end]), wanted).ratio()
            likeness = by_letter if len(want) == 1 else (by_letter + by_word) / 2
            likeness -= 0.4 * abs(end - start - len(want)) / len(want)
        if likeness > best[0]:
            best = likeness, " ".join(text[tokens[start].start() : tokens[end - 1].end()].split())
    return best


def _likely_runs(have: list[str], want: list[str]) -> list[tuple[int, int]]:
    """Runs of about the quotation's length, around those that share most words with it."""
    size = len(want)
    if size == 1:
        return [(start, start + 1) for start in range(len(have))]
    places: dict[str, list[int]] = {}
    for index, word in enumerate(want):
        places.setdefault(word, []).append(index)
    votes = Counter(at - i for at, word in enumerate(have) for i in places.get(word, ())[:5])
    starts = [start for start, _ in votes.most_common(4)]
    runs = {
        (max(start + shift, 0), min(last + size + slack, len(have)))
        for start in starts
        for last in starts
        if abs(last - start) <= size
        for shift in (0, -1, 1)
        for slack in (0, -1, 1)
    }
    return sorted((start, end) for start, end in runs if start < end)
