"""A sender's own words, cut into sentences and items, each with the quotation that it answers."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from nomictool.inbox.blocks import DIVIDER, read_blocks
from nomictool.inbox.markup import Line
from nomictool.keeper.mail import moods
from nomictool.reader.envelope import HISTORY
from nomictool.rulebook.labels import BULLET
from nomictool.rulebook.sentences import SHORTENED

_QUOTED = re.compile(r"\s*>[>\s]*")
_ROW = re.compile(
    r"[\s*_=#|-]*(?:(?P<label>(?:ID|number|proposal|prop\.?)[:\s]*(?:#|No\.? ?)?p?)|p|#)?"
    r"(?P<number>\d{1,9})(?![.,:]?\d|\w\w|-\d)(?P<rest>.*)",
    re.I,
)
_ATTRIBUTION = re.compile(
    rf"(?i)(?:\b(?:wrote|writes|said|écrit|escribió)\s*|schrieb.*|@.*>\s*):\s*$|^{HISTORY}$"
)
_BULLET = re.compile(rf"\s*(?:{BULLET}|\(?\d{{1,2}}[.)](?=\s+(?:I |[pP#]?\d|Prop)))\s+")
_CHOICE = r"(?:for|against|abstain|present|endorse)"
_ITEM = re.compile(rf"(?i)I |(?:on )?(?:prop\w* |p|#)?\d+\b|{_CHOICE}\b")
_UNFINISHED = re.compile(
    r"(?i)(?:[,&]|\b(?:and|or|on|to|of|the|an?|my|if|that|unless|but|so|I|proposals?|except"
    rf"|from|when|said|says|think|would|not|endorse)|(?:^|[.!?] )\D*\bI vote(?: {_CHOICE})?)$"
)
_ENCLOSED = r'\([^()]*\)|\[[^\[\]]*\]|"[^"]*"'
_STOP = re.compile(
    rf"{_ENCLOSED}|\b(?:{SHORTENED}|(?i:p\.s|no(?=\. \d)|prop|mrs?|dr))\.|([.!?]+\s+)"
)
_PLAIN = str.maketrans("“”„‘’–—\xa0", '"""\'\'-- ')
_ON_ITS_ROW = re.compile(
    r" *> ?\d+\S*(?: [ |]+\S+(?: \S+)*){2,6} [ |]+(?:FOR|AGAINST|ABSTAIN|PRESENT) *"
)
_ACT = re.compile(
    r"> ?(?:\S*\d\S* (?:- )?)?(?:FOR|AGAINST|ABSTAIN|ENDORSE)\b|[>.:!] ?(I (?!.*distribute).*)"
)
_LOUD = rf"{_CHOICE.upper()}\b(?! ?\(\d|:| and | or )"  # and not a tally, or the options
_TYPED = re.compile(
    rf"(?:\[.{{1,20}}\]:? |\w+: |\W+)?(?P<vote>(?:{_LOUD}|(?i:I (?:vote|endorse|abstain)\b)).*"
    rf"|(?i:{_CHOICE}|endorse \w+|yes|no|aye|nay)[.!]?)|\d\S*(?: \S*\w\S*){{2,}}\W+{_LOUD}.*"
)
_POINTS_BELOW = re.compile(r"(?i)\b(?:below|in-?line|in (?:red|blue|green|bold|caps))\b")
_POSTSCRIPT = re.compile(r"(?i)\s*P\.?P?\.?S\b")
MUSING = "it comes after what its sender would do"
_WRAPPED = 58  # characters, from which a line may have been broken by a mail program


class Quote(NamedTuple):
    """What a quotation says of proposals."""

    numbers: tuple[str, ...]  # of all those that it lists
    number: str  # of the one that it ends with, if it does
    words: str  # the line of that one, or else its last line
    sure: bool = True  # that an answer below is to that one alone


@dataclass(frozen=True, slots=True)
class Statement:
    text: str
    line: int
    under: Quote | None = None
    first: bool = False  # of those under its quotation
    doubt: str = ""  # why it may not mean what it says


def statements(lines: Sequence[Line]) -> tuple[list[Statement], tuple[str, ...]]:
    """Also the numbers of the proposals that the message quotes."""
    runs = [(q, list(run)) for q, run in groupby(_unsigned(lines), lambda x: _is_quoted(x.text))]
    runs = [(q, run) for q, run in runs if any(line.text.strip() for line in run)]
    runs = [(q, [x for _, run in same for x in run]) for q, same in groupby(runs, lambda r: r[0])]
    quotes = {n: _quote(run) for n, (quoted, run) in enumerate(runs) if quoted}
    lists = [n for n, quote in quotes.items() if quote.numbers]
    found: list[Statement] = []
    lasting = ""
    for n, (quoted, run) in enumerate(runs):
        if quoted:
            rows = (line for line in run if _ON_ITS_ROW.fullmatch(line.text[:200]))
            doubt = "it stands on a quoted line"
            found += [Statement(_plain(x.text.lstrip("> ")), x.number, doubt=doubt) for x in rows]
            continue
        under = quotes.get(n - 1)
        if under and len(under.numbers) > 1 and len(lists) == 1:
            under = under._replace(sure=False)
        own = list(_own(_without_attribution(run) if n + 1 in quotes else run))
        for place, one in enumerate(own):
            if moods.TAKES_BACK.match(one.text) and place:
                found[-1] = replace(found[-1], doubt=f'it goes on "{one.text[:80]}"')
            found.append(replace(one, under=under, first=not place, doubt=one.doubt or lasting))
            if re.search(r"(?i)\bvot(?:e|es|ing)\b.*(?::|follows\.|below\.)$", one.text):
                lasting = _governs(one.text) if place == len(own) - 1 else ""
    found += _typed_into_history(lines)
    if whole := next((one.text for one in found if moods.QUALIFIES_ALL.match(one.text)), ""):
        found = [replace(one, doubt=f'the message says "{whole[:80]}"') for one in found]
    return found, tuple(dict.fromkeys(x for quote in quotes.values() for x in quote.numbers))


def reworded(statement: Statement, words: str) -> Statement:
    under = statement.under and statement.under._replace(sure=True)
    return replace(statement, text=_plain(words), under=under, first=True, doubt="")


def is_quoted_action(line: Line) -> bool:
    act = _is_quoted(line.text) and _ACT.search(line.text[:300])
    return bool(act and (not act[1] or moods.performs(act[1])))


def _typed_into_history(lines: Sequence[Line]) -> Iterator[Statement]:
    """What a sender may have added to an earlier message, whose own lines had no marks."""
    start = next((n for n, line in enumerate(lines) if line.text == HISTORY), None)
    if start is None:
        return
    reply = " ".join(line.text for line in lines[:start]).strip("_- ")
    pointed, row = not reply or _POINTS_BELOW.search(reply), None
    for line in lines[start + 1 :]:
        text = _plain(line.text[2:300])
        if _is_quoted(text) or _ON_ITS_ROW.fullmatch(line.text[:200]):
            continue
        typed = _TYPED.fullmatch(text)
        acts = typed or (is_quoted_action(line) and not re.match(_CHOICE.upper(), text))
        if (typed and not typed["vote"]) or (acts and (row or pointed)):  # the first is on its row
            doubt = "it stands in the earlier message, where the sender may have typed it"
            yield Statement((typed and typed["vote"]) or text, line.number, row, True, doubt)
        elif not re.search(_LOUD, text) and (quote := _quote([line])).number:
            row = quote


def _is_quoted(text: str) -> bool:
    return text.lstrip().startswith(">")


def _unsigned(lines: Sequence[Line]) -> list[Line]:
    """A signature ends at a quotation or a P.S. What follows a bare "--", a mere dash, is kept."""
    last = read_blocks(lines)[-1:]
    if not last or last[0].kind != "signature":
        return list(lines)
    start, signed = last[0].index, last[0].lines
    if signed[0].text == "--":
        return [*lines[:start], Line("", 0), signed[0], *_unsigned(signed[1:])]
    ends = (n for n, x in enumerate(signed) if _is_quoted(x.text) or _POSTSCRIPT.match(x.text))
    rest = signed[next(ends, len(signed)) :]
    dash = [Line("", 0), Line("--", 0)] if rest and not _is_quoted(rest[0].text) else []
    return [*lines[:start], *dash, *_unsigned(rest)]


def _without_attribution(run: list[Line]) -> list[Line]:
    end = max(n for n, line in enumerate(run) if line.text.strip())
    if not _ATTRIBUTION.search(run[end].text[-300:]):
        return run
    wrapped = end and re.match(r"On \w+,? .*\d\d:\d\d", run[end - 1].text)
    return run[: end - bool(wrapped)]


def _quote(run: list[Line]) -> Quote:
    rows = [_plain(_QUOTED.sub("", line.text, count=1))[:300] for line in run]
    rows = [row for row in rows if row and not DIVIDER.fullmatch(row)]
    found = [(n, row) for n, text in enumerate(rows) if (row := _ROW.fullmatch(text))]
    # In a proposal's own text, a line that begins with a number is no row of a table.
    heads = [(n, row) for n, row in found if row["label"]]
    found = [
        (n, row)
        for n, row in found
        if row["label"]
        or not ((heads and n > heads[0][0]) or re.match(r"[.)] | [a-z]+ [a-z]", row["rest"]))
    ]
    numbers = tuple(dict.fromkeys(row["number"] for _, row in found))
    if found:
        n, row = found[-1]
        below = rows[n + 1 :]
        if row["label"] or (len(below) < 3 and not any(x.endswith((".", ":")) for x in below)):
            titled = [text for text in below[:3] if not row["label"] or text.startswith("Title")]
            return Quote(numbers, row["number"], " ".join([rows[n], *titled]))
    return Quote(numbers, "", rows[-1] if rows else "")


def _plain(text: str) -> str:
    text = re.sub(r"(?<!\w)(\*{1,2}|_)(?=\w)([^*_]{1,200})\1(?!\w)", r"\2", text)
    return " ".join(text.replace("—", " - ").translate(_PLAIN).split())


def _governs(lead: str) -> str:
    """Why the words that a colon introduces may not be the sender's deeds."""
    if moods.muses(lead):
        return MUSING
    doubtful = moods.reserved(lead) or moods.reports(lead)
    return f'it comes after "{lead[-80:]}"' if doubtful else ""


def _own(run: list[Line]) -> Iterator[Statement]:
    carried, doubt, depth, fenced, dashed = "", "", 0, False, False
    above: set[str] = set()
    for filled, lines in groupby(run, lambda line: bool(line.text.strip())):
        if not filled:
            continue
        paragraph = list(lines)
        # What a colon introduces goes on past a blank line, while its lines begin alike.
        if carried or _opening(paragraph[0]) not in above:
            doubt = carried
        elif doubt == MUSING:
            doubt = "it may be only what its sender would do"
        carried, above = "", {_opening(x) for x in paragraph if not x.text.rstrip().endswith(":")}
        for text, number in _items(paragraph):
            dashed = dashed or text == "--"
            fenced ^= text.count("```") % 2 == 1
            for sentence in _sentences(re.sub(r"~~[^~]*~~", "", text).strip()):
                depth = max(depth + sentence.count("{"), 0)
                apart = "it is set apart, as an example would be" if depth or fenced else ""
                apart = apart or "it may be struck out" * ("~~" in sentence)
                apart = apart or "it may be part of a signature" * dashed
                yield Statement(sentence, number, doubt=doubt or apart)
                depth = max(depth - sentence.count("}"), 0)
                carried = _governs(sentence) if sentence.endswith(":") else ""
                doubt = "" if sentence == "}" else doubt or carried


def _opening(line: Line) -> str:
    return re.sub(r"\d+", "0", re.split(r"(?<=\w)\b", line.text, maxsplit=1)[0])


def _items(paragraph: list[Line]) -> Iterator[Line]:
    """Lines that were wrapped are joined, and the items of a list are kept apart."""
    parts: list[str] = []
    first = width = unclosed = 0
    for raw, number in paragraph:
        bullet = _BULLET.match(raw)
        text = _plain(raw[bullet.end() :] if bullet else raw).strip("| ")
        if parts and (
            bullet or not (unclosed > 0 or _goes_on(" ".join(parts[-3:])[-200:], width, text))
        ):
            yield Line(" ".join(parts), first)
            parts, unclosed = [], 0
        first, width = first if parts else number, len(raw)
        unclosed += text.count("(") - text.count(")")
        parts.append(text)
    if parts:
        yield Line(" ".join(parts), first)


def _goes_on(last: str, width: int, text: str) -> bool:
    if last.endswith(":") or DIVIDER.fullmatch(last) or last == "--":
        return False
    if _UNFINISHED.search(last) or text.startswith("("):
        return True
    if width >= _WRAPPED and not re.search(rf"(?i)\b{_CHOICE}\b", text.partition(".")[0]):
        return not text.startswith("I ")
    return text[:1].islower() and not _ITEM.match(text.removeprefix("and "))


def _sentences(text: str) -> Iterator[str]:
    start = 0
    for stop in _STOP.finditer(text):
        if stop[1] and not re.fullmatch(r"[pP#]?\d+", text[start : stop.start()]):
            yield text[start : stop.end()].strip()
            start = stop.end()
    if text[start:]:
        yield text[start:]
