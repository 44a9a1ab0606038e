"""The sentence of a rule on which a refusal rests, as far as their words show it."""

from __future__ import annotations

import re
from collections import Counter

from nomictool.rulebook.model import Rule
from nomictool.rulebook.sentences import sentences

_WORD = re.compile(r"[^\W_]+")
_STEM = 4


def grounds(rule: Rule, message: str, line: int = 0) -> tuple[str, bool]:
    """The sentence nearest to the message and to its `require`, and whether it is a ruling's."""
    texts = [(rule.text, False), *((ruling, True) for ruling in rule.rulings)]
    found = [
        (" ".join(text[span.start : span.end].split()), ruled)
        for text, ruled in texts
        for span in sentences(text)
    ]
    if not found:
        return "", False
    code = ""
    if line and rule.mechanics:
        lines = rule.mechanics.code.split("\n")[line - 1 :]
        code = " ".join(lines[: 3 if lines and lines[0].endswith("(") else 1])
        above = rule.mechanics.code.split("\n")[:line]
        code += next(
            (f" {text[4:].partition('(')[0]} " for text in above[::-1] if text[:4] == "def "), " "
        )
        # A number that the test takes from the prose leads straight to its sentence.
        names = set(re.findall(r"\w+", code))
        reads = (p for p in rule.mechanics.reads if names & set(re.findall(r"\{(\w+)", p)))
        code += " ".join(re.sub(r"\{.*?\}", " ", pattern) for pattern in reads)
    said, tested = _stems(message), _stems(code)
    stems = [_stems(sentence) for sentence, _ in found]
    uses = Counter(stem for each in stems for stem in each)

    def nearness(place: int) -> float:
        shared = sum((2 * (s in said) + (s in tested)) / uses[s] for s in sorted(stems[place]))
        return shared * (0.7 if found[place][1] else 1)

    return found[max(range(len(found)), key=nearness)]


def _stems(text: str) -> set[str]:
    return {word[:_STEM].rstrip("s") for word in _WORD.findall(text.lower())} - _COMMON


_COMMON = {"", "a", "an", "the", "i", "it", "of", "to", "in", "and", "or", "f", "by", "thi"}
