"""What differs between two rulesets, word by word, as plain data."""

from __future__ import annotations

import json
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate, groupby, pairwise

from nomictool.files.yaml_read import spelling
from nomictool.rulebook.model import MECHANICS_KEYS, Attribute, Mechanics, Rule, Ruleset

_WORD = re.compile(r"\w+(?:['’.-]\w+)*|\S")
_PASSAGE = 15  # words in a row that are shown to stay, however much changes around them
_BRIEF = 8  # words of a text too short to be called rewritten

Pair = tuple[int, int]
_WINDOW = 64  # items; difflib is cubic at worst, so it never sees more


@dataclass(frozen=True)
class Run:
    kind: str  # "same", "removed" or "added"
    text: str


@dataclass(frozen=True)
class ChangedField:
    name: str  # "title", "text", "mechanics", an attribute, a property, ...
    runs: tuple[Run, ...]
    code: bool = False


@dataclass(frozen=True)
class Changed:
    kind: str  # "rulebook", "section", "rule" or "entry"
    ref: str  # "tolls", "tolls/2", "tolls/2-1", "bridge/Old Span"
    title: str
    change: str  # "added", "removed" or "changed"
    fields: tuple[ChangedField, ...]  # only those that differ


@dataclass(frozen=True)
class _Item:
    title: str
    fields: Mapping[str, str]
    place: Mapping[str, str]  # compared only where the item is in both rulesets


def redline(before: Ruleset, after: Ruleset) -> list[Changed]:
    """Each thing that was removed, and then each that was added or changed, in order."""
    old, new = dict(_items(before)), dict(_items(after))
    _follow_renumbering(old, new, before, after)
    changes = []
    for key in [*(key for key in old if key not in new), *new]:
        was, now = old.get(key), new.get(key)
        if was and now:
            change = "changed"
            fields = _fields({**was.place, **was.fields}, {**now.place, **now.fields})
        else:
            change = "added" if now else "removed"
            fields = _fields(was.fields if was else {}, now.fields if now else {})
        if fields or change != "changed":
            changes.append(Changed(*key, (now or old[key]).title, change, fields))
    return changes


def word_diff(before: str, after: str, *, code: bool = False) -> tuple[Run, ...]:
    """Without its removed runs, the result is `after`; without the added ones, `before`.

    The one exception: prose that was only wrapped afresh shows as the same, in its new wrapping,
    unless nothing else changed.
    """
    old, new = list(_WORD.finditer(before)), list(_WORD.finditer(after))
    words = [w[0] for w in old], [w[0] for w in new]
    exact = code or words[0] == words[1]
    runs: list[Run] = []
    i = j = 0
    for a, b in _pairs(_paragraphs(before), _paragraphs(after)):
        runs += _gap(before[i : old[a].start()], after[j : new[b].start()], exact)
        runs.append(Run("same", new[b][0]))
        i, j = old[a].end(), new[b].end()
    runs += _gap(before[i:], after[j:], exact)
    kept = groupby((run for run in runs if run.text), lambda run: run.kind)
    return tuple(Run(kind, "".join(run.text for run in group)) for kind, group in kept)


def abridged(
    parts: Sequence[str], keep: int, ellipsis: str, first: bool, last: bool
) -> Sequence[str]:
    """The parts of an unchanged run, cut down to those that stand next to a change."""
    head, tail = [] if first else parts[:keep], [] if last else parts[-keep:]
    return parts if len(parts) <= len(head) + len(tail) + keep else [*head, ellipsis, *tail]


def _paragraphs(text: str) -> list[tuple[str, ...]]:
    lines = groupby(map(_WORD.findall, text.split("\n")), bool)
    return [tuple(word for line in group for word in line) for filled, group in lines if filled]


def _pairs(old: list[tuple[str, ...]], new: list[tuple[str, ...]]) -> Iterator[Pair]:
    """The words that stay: whole paragraphs first, and then within those that were amended."""
    left, right = ([0, *accumulate(map(len, side))] for side in (old, new))
    for (x, y), (a, b) in pairwise([(-1, -1), *align(old, new), (len(old), len(new))]):
        pairs = _amended(old[x + 1 : a], new[y + 1 : b])
        yield from ((left[x + 1] + i, right[y + 1] + j) for i, j in pairs)
        if a < len(old):
            yield from ((left[a] + n, right[b] + n) for n in range(len(old[a])))


def _amended(old: list[tuple[str, ...]], new: list[tuple[str, ...]]) -> Iterator[Pair]:
    """The words that stay. Those that a rewritten paragraph shares by chance do not count."""
    words = [[word for paragraph in side for word in paragraph] for side in (old, new)]
    left, right = ([n for n, each in enumerate(side) for _ in each] for side in (old, new))
    alone = len(old) == len(new) == 1
    kept = {}
    for (a, b), pairs in groupby(align(*words), lambda pair: (left[pair[0]], right[pair[1]])):
        if staying := _staying(pairs, words[0], (len(old[a]), len(new[b])), alone):
            kept[a, b] = staying
    sources, heirs = Counter(a for a, _ in kept), Counter(b for _, b in kept)
    for (a, b), staying in kept.items():
        if not alone and sources[a] == heirs[b] == 1:  # a neighbour may have taken some words
            i, j = bisect_left(left, a), bisect_left(right, b)
            again = ((i + x, j + y) for x, y in align(old[a], new[b]))
            staying = _staying(again, words[0], (len(old[a]), len(new[b])), alone) or staying
        yield from staying


def _staying(pairs: Iterable[Pair], words: list[str], sizes: Pair, alone: bool) -> list[Pair]:
    """Of the words that two paragraphs of these sizes share, those worth showing as the same."""
    rows = groupby(enumerate(pairs), lambda at: (at[1][0] - at[0], at[1][1] - at[0]))
    blocks = list(_without_strays([[pair for _, pair in row] for _, row in rows], words))
    shared = sum(map(len, blocks))
    edited = 2 * shared > max(sizes) or (alone and max(sizes) <= _BRIEF)
    extended = shared >= 0.75 * min(sizes) and (shared >= 4 * len(blocks) or alone)
    least = 1 if edited or extended else _PASSAGE
    return [pair for block in blocks if len(block) >= least for pair in block]


def _without_strays(blocks: list[list[Pair]], words: list[str]) -> Iterator[list[Pair]]:
    """Leave out a short word that stands between two longer changes."""
    gaps = [max(b[0][0] - a[-1][0], b[0][1] - a[-1][1]) - 1 for a, b in pairwise(blocks)]
    for block, around in zip(blocks, pairwise([0, *gaps, 0]), strict=True):
        if min(around) <= 2 or sum(len(words[at]) for at, _ in block) >= 5:
            yield block


def _gap(old: str, new: str, exact: bool) -> list[Run]:
    """What lies between two words that stay."""

    def same(a: str, b: str) -> bool:
        return a == b or bool(not exact and a and b and (a.count("\n") > 1) == (b.count("\n") > 1))

    if old == new and old.isspace():
        return [Run("same", new)]
    head = tail = ""
    spaces = [text[: len(text) - len(text.lstrip())] for text in (old, new)]
    if same(*spaces):
        head, old, new = spaces[1], old.lstrip(), new.lstrip()
    spaces = [text[len(text.rstrip()) :] for text in (old, new)]
    if same(*spaces):
        tail, old, new = spaces[1], old.rstrip(), new.rstrip()
    return [Run("same", head), Run("removed", old), Run("added", new), Run("same", tail)]


def _fields(old: Mapping[str, str], new: Mapping[str, str]) -> tuple[ChangedField, ...]:
    fields = []
    for name in {**new, **old}:
        if (was := old.get(name, "")) != (now := new.get(name, "")):
            code = name in MECHANICS_KEYS
            fields.append(ChangedField(name.strip(), word_diff(was, now, code=code), code))
    return tuple(fields)


def _items(ruleset: Ruleset) -> Iterator[tuple[tuple[str, str], _Item]]:
    for book in ruleset.books:
        yield ("rulebook", book.id), _Item(book.title, {"title": book.title, "text": book.text}, {})
        for number, section in enumerate(book.sections, 1):
            name = section.id or f"({number})"
            if section.id or section.title or section.text:
                fields = {"title": section.title, "text": section.text}
                yield ("section", f"{book.id}/{name}"), _Item(section.title, fields, {})
            for rule in section.rules:
                place = {"id": rule.id, "section": name, "parent": rule.parent or ""}
                yield ("rule", f"{book.id}/{rule.id}"), _Item(rule.title, _rule_fields(rule), place)
    for entry in ruleset.catalogue:
        place = {"belongs to": entry.belongs_to or ""}
        yield ("entry", entry.ref), _Item(entry.name, _own(entry.properties), place)


def _follow_renumbering(
    old: dict[tuple[str, str], _Item],
    new: Mapping[tuple[str, str], _Item],
    before: Ruleset,
    after: Ruleset,
) -> None:
    """File each renumbered rule under its new id, so that it shows as changed."""
    undone = ((ref, former) for former, ref in _renumberings(before))  # as by a revocation
    for former, ref in (*_renumberings(after), *undone):
        was, now = ("rule", former), ("rule", ref)
        if was in old and was not in new and now in new and now not in old:
            old[now] = old.pop(was)


def _renumberings(ruleset: Ruleset) -> Iterator[tuple[str, str]]:
    for ref, rule in ruleset.rules():
        yield from ((f"{ref.partition('/')[0]}/{former}", ref) for former in rule.formerly)


def _own(values: Mapping[str, Attribute]) -> dict[str, str]:
    # The trailing space keeps an attribute called "text" apart from the rule's text.
    return {f"{name} ": spelling(value) for name, value in values.items()}


def _rule_fields(rule: Rule) -> dict[str, str]:
    mechanics = rule.mechanics or Mechanics()
    phrases = mechanics.phrases.items()
    return {
        "title": rule.title,
        **_own(rule.attributes),
        "text": rule.text,
        "rulings": "\n\n".join(rule.rulings),
        "reads": "\n".join(mechanics.reads),
        "phrases": "\n".join(f"{g}: {p} -> {n}" for g, group in phrases for p, n in group.items()),
        "mechanics": mechanics.code,
        "examples": "\n".join(
            json.dumps(example, ensure_ascii=False, default=str) for example in mechanics.examples
        ),
    }


def align(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[Pair]:
    """The positions of equal items, rising in both sequences. The work for each is bounded."""
    return _align(old, new, 0, 0, (4, 1))


def _align(
    old: Sequence[Hashable], new: Sequence[Hashable], i: int, j: int, sizes: tuple[int, ...]
) -> Iterator[Pair]:
    """Match both ends, then cut the rest at runs that each side has once, of each size in turn."""
    head, tail, most = 0, 0, min(len(old), len(new))
    while head < most and old[head] == new[head]:
        head += 1
    while head + tail < most and old[-1 - tail] == new[-1 - tail]:
        tail += 1
    yield from ((i + n, j + n) for n in range(head))
    old, new, i, j = old[head : len(old) - tail], new[head : len(new) - tail], i + head, j + head
    if head + tail == most:
        pass
    elif not sizes or max(len(old), len(new)) <= _WINDOW:
        yield from ((i + a, j + b) for a, b in _by_windows(old, new))
    else:
        x = y = 0
        for a, b in _anchors(old, new, sizes[0]):
            yield from _align(old[x:a], new[y:b], i + x, j + y, sizes[1:])
            yield i + a, j + b
            x, y = a + 1, b + 1
        yield from _align(old[x:], new[y:], i + x, j + y, sizes[1:])
    yield from ((i + len(old) + n, j + len(new) + n) for n in range(tail))


def _anchors(old: Sequence[Hashable], new: Sequence[Hashable], size: int) -> list[Pair]:
    """The longest chain of runs that each side has once, as in patience diff."""
    there = _once(new, size)
    ends: list[int] = []
    before: dict[int, int] = {}
    starts: dict[int, int] = {}
    for run, a in _once(old, size).items():
        if (b := there.get(run)) is not None:
            length = bisect_left(ends, b)
            starts[b], before[b] = a, ends[length - 1] if length else -1
            ends[length : length + 1] = [b]
    chain, b = [], ends[-1] if ends else -1
    while b >= 0:
        chain.append((starts[b], b))
        b = before[b]
    return chain[::-1]


def _once(items: Sequence[Hashable], size: int) -> dict[Hashable, int]:
    places: dict[Hashable, int] = {}
    for at in range(len(items) - size + 1):
        run = tuple(items[at : at + size])
        places[run] = -1 if run in places else at
    return {run: at for run, at in places.items() if at >= 0}


def _by_windows(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[Pair]:
    i = j = 0
    while i < len(old) and j < len(new):
        matcher = SequenceMatcher(None, old[i : i + _WINDOW], new[j : j + _WINDOW], autojunk=False)
        pairs = [
            (a + n, b + n) for a, b, size in matcher.get_matching_blocks() for n in range(size)
        ]
        last = max(len(old) - i, len(new) - j) <= _WINDOW
        if not last:  # near the window's edge, a better match may lie just beyond it
            pairs = [pair for pair in pairs if max(pair) < _WINDOW * 3 // 4] or pairs[:1]
        yield from ((i + a, j + b) for a, b in pairs)
        if last:
            return
        a, b = pairs[-1] if pairs else (_WINDOW - 1, _WINDOW - 1)
        i, j = i + a + 1, j + b + 1
