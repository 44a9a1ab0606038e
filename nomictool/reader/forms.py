"""Proposals that are filled-in forms: a heading such as **Addition**, the rule, and its text.

The form itself marks where a text ends: at the next heading, or the next rule under this one.
"""

from __future__ import annotations

import re
from dataclasses import replace

from nomictool.inbox.blocks import DIVIDER, heading_words
from nomictool.proposal.model import (
    Address,
    Enact,
    Insert,
    Repeal,
    Replace,
    Retitle,
    Step,
    StepReading,
)
from nomictool.reader import signs
from nomictool.reader import vocabulary as v
from nomictool.reader.account import Account, excerpt, unread
from nomictool.reader.names import Names
from nomictool.reader.quoting import UNENDED, laid_out
from nomictool.reader.source import Post, Unclear
from nomictool.reader.unmarked import chat_starts

_KINDS = {
    "enact": r"additions?|add|new|creation|enactment",
    "append": r"append\w*",
    "repeal": r"deletions?|delete|removals?|remove|repeals?",
    "edit": r"edits?|changes?|amendments?|modifications?|rewordings?|updates?|renam(?:e|ing)",
}
_HEADING = re.compile(
    rf"(?:(?:sub-?)?rules? |(?:content|text|title|name)(?: (?:&|and|\+) (?:content|title))? )?"
    rf"(?:{'|'.join(f'(?P<{kind}>{words})' for kind, words in _KINDS.items())})(?: rules?)?:?",
    re.IGNORECASE,
)
_ON_ONE_LINE = re.compile(r"(?P<heading>\*\*[^*]{3,40}\*\*|__[^_]{3,40}__):? +(?P<rule>\S.*)")
_POINTER = re.compile(r"(?:>|-+>|→) *(?P<rule>\S.*)")
_RULE = re.compile(rf"(?:(?i:rule )?\(?#?(?P<id>{v.RULE_ID})[.)]?(?: +[-–—:]? *|$))?(?P<path>.*)")
_NEW_TITLE = re.compile(r"[*_]*(?i:new (?:title|name))[*_]*:[*_]* +(?P<title>.+)\n?")


def read_form(account: Account, at: int) -> int | None:
    """Reads the entries under the heading at `at`, and gives their end. None if there is none."""
    source = account.source
    heading = _heading(source, at) if source.opens_line(at) else None
    if heading is None:
        return None
    kind, start = heading
    arrow = source.rest_of_line(start)[:3] if source.text.startswith(("-", "→"), start) else None
    while True:
        first = source.line_end(start)
        end = _entry_end(source, first, arrow)
        _read_rule(account, kind, start, first, end)
        start = source.space(end)
        if not (arrow and _POINTER.fullmatch(source.rest_of_line(start))):
            return end


def _heading(source: Post, at: int) -> tuple[str, int] | None:
    """What the heading here asks for, and where its rule is named."""
    line = source.rest_of_line(at)
    both = _ON_ONE_LINE.fullmatch(line) if len(line) < 300 else None
    words = heading_words(both["heading"] if both else line.removesuffix(":"))
    found = _HEADING.fullmatch(words or "")
    if found is None:
        return None
    start = at + both.start("rule") if both else source.space(source.line_end(at))
    rule = source.rest_of_line(start)
    if not (_POINTER.fullmatch(rule) or heading_words(rule)) or len(rule) > 300:
        return None
    return str(found.lastgroup), start


def _entry_end(source: Post, end: int, arrow: str | None) -> int:
    while (line := source.space(end)) < len(source.text):
        if _heading(source, line) or (arrow and source.text.startswith(arrow, line)):
            break
        if DIVIDER.fullmatch(source.rest_of_line(line)) or source.text.startswith("}", line):
            break
        end = source.line_end(line)
    return end


def _read_rule(account: Account, kind: str, start: int, first: int, end: int) -> None:
    source = account.source
    line = source.text[start:first].strip()
    ends = [*chat_starts(source, first, end), end]
    try:
        readings = [_steps(kind, line, source.text[first:each], source.names) for each in ends]
    except Unclear as unclear:
        account.add([unread(source.text[account.reached : end], str(unclear))], start)
        account.claim("unread", end)
        return
    if len(readings) > 1:
        choices = tuple(
            StepReading(
                f"the text ends with {excerpt(source.text[first:each], last=True)}", tuple(steps)
            )
            for each, steps in zip(ends, readings, strict=True)
        )
        account.add([unread(source.text[account.reached : end], UNENDED, choices)], start)
        account.claim("unread", end)
        return
    if kind == "edit" and isinstance(readings[0][0], Enact):
        account.warn(start, f"there is no rule {excerpt(line)} to edit, so it is enacted")
    if end >= len(source.text.rstrip()) and "\n\n" in source.text[first:end].strip():
        account.warn(start, "the text of the form's last entry was taken to run to the very end")
    account.add(readings[0], start)
    account.claim("step", first)
    account.claim("text", end)


def _steps(kind: str, line: str, body: str, names: Names) -> list[Step]:
    pointer = _POINTER.fullmatch(line)
    found = _RULE.fullmatch((pointer["rule"] if pointer else line).strip("*_ "))
    assert found
    *under, title = [name.strip("*_ ") for name in found["path"].split(" > ")]
    at = Address(rule=found["id"], title=title or None, under=tuple(under))
    text = laid_out(body)
    if kind == "repeal":
        if text:
            raise Unclear("words follow the rule that it deletes")
        return [Repeal(at=at)]
    if signs.starts_cited_order(text, 0) or re.match(rf"(?i)\W*(?:{v.EDIT}):", text):
        raise Unclear("what stands under the rule may be its new text, or an instruction")
    if kind == "append" and text:
        return [Insert(at=at, text=text)]
    missing = names.ids and under and at.rule and not names.stands_under(title, under[-1])
    if kind == "enact" or (missing and at.rule not in names.ids):
        if not (title and text):
            raise Unclear("it gives the new rule no title, or no text")
        return [Enact(at=_parent(at), title=title, text=text, id=at.rule)]
    retitled = _NEW_TITLE.match(text)
    text = text[retitled.end() :].strip() if retitled else text
    steps: list[Step] = [Replace(at=at, text=text)] if text else []
    if retitled:
        steps.append(Retitle(at=at, title=retitled["title"].strip("*_ ")))
    if not steps:
        raise Unclear("it gives the rule no text")
    return steps


def _parent(at: Address) -> Address:
    if at.under:
        return replace(at, rule=None, title=at.under[-1], under=at.under[:-1])
    return Address(rule=(at.rule or "").rpartition(".")[0] or None)
