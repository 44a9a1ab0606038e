"""Which items of two sequences stay, found with a bounded amount of work for each item."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher

Pair = tuple[int, int]
_WINDOW = 64  # items; difflib is cubic at worst, so it never sees more


def align(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[Pair]:
    """The positions of equal items, rising in both sequences."""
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
