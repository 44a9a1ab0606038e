"""The lines that say what a proposal is: its number, title, author and adoption index."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from nomictool.inbox.blocks import heading_words
from nomictool.reader import moods, prose, signs
from nomictool.reader.source import Post
from nomictool.rulebook.model import Attribute

_NUMBER = r"(?P<id>\d{1,9})(?:/(?P<revision>\d{1,6}))?"
NUMBERED = re.compile(
    r"(?i:(?:(?:add )?(?:proposal|proposition|prop\.?|rule change|motion) +(?:#|p|No\.? ?)?"
    r"|ID +|#))"
    rf"{_NUMBER}(?: [a-z],[a-z,]+)?(?: *\((?P<aside>[^()]*)\))?(?: by (?P<author>[^:]{{1,60}}))?"
    r"(?: *[:.–—-] *(?P<title>.*))? *"
)
LABELLED = re.compile(
    r"(?i:(?:new )?(?:proposal|proposition|prop|motion))(?: [A-Z])? ?: *(?P<title>\S.*)"
)
FIELD = re.compile(
    r"[*_']*(?P<name>id|number|title|name|(?:co-?)?authors?(?:\(s\))?|proposer|adoption index|ai"
    r"|chamber|class|date|pended by|sponsors?|revision|type|due|status|subject|from|to|sent)"
    r"[*_']* *[:=][*_']* *(?P<value>.*)",
    re.IGNORECASE,
)
_COMMENTED = re.compile(rf"\[\[ *{_NUMBER}: *(?P<title>[^]]*?) *\]\]")
_BYLINE = re.compile(
    r"(?:An? (?:\w+ ){0,3}Proposal|Proposed|Submitted) by:? -*"
    r"(?P<author>[^.]{1,80}?\.?)(?: \d\d:\d\d.{0,40})?"
)
_DATELINE = re.compile(
    r"Last (?:modified|amended|revised) (?:on|at) .*|(?:\w{3},? )?\d{1,2} \w{3,9} \d{4}[\d:, A-Z]*"
)
_LIST_TAGS = r"(?:(?i:re|fwd?|subject):|[A-Z]{3}:|\w+(?:-\w+)+:|\[[\w -]{1,25}\])"
_SUBJECT = re.compile(rf"(?:{_LIST_TAGS}\s*)+(?P<title>.*)")
_SUBJECT_TAGS = re.compile(rf"^(?:\s*(?:{_LIST_TAGS}|(?i:prop(?:osal)?) ?:))*\s*")
_SUBHEADING = re.compile(r":$|^(?i:part|section|step) \w{1,3}\b")
_CAPITALS = r"[A-Z][\w'’-]*(?:,? (?:[a-z]{1,4} ){0,2}[A-Z0-9][\w'’-]*){1,7}"
_TITLE_CASE = re.compile(rf"{_CAPITALS}(?:: .{{1,80}}[^.:\s]|[!?]*)")
_NOUNS = re.compile(r"[A-Z]\w+(?: (?!(?:the|an?|all|each|every|it|rules?)\b)[a-z-]+){1,3}")
_TEX_TITLE = re.compile(r"\\title\{(?P<title>[^{}]*)\}")
_INDEX = re.compile(r"\b(?i:AI|adoption index)[ =:-]*(?:of )?(\d{1,9}(?:\.\d{1,9})?)")
_TRAILING = re.compile(r"(?P<title>.*?) *\((?P<aside>[^()]*\b(?:AI|ai)\b[^()]*)\)")


def subject_title(subject: str) -> str:
    return _SUBJECT_TAGS.sub("", subject)


@dataclass
class Header:
    id: str = ""
    title: str = ""
    author: str = ""
    revision: int = 0
    attributes: dict[str, Attribute] = field(default_factory=dict)
    subject: str = ""  # a title for want of a better
    title_at: int | None = None  # where the title stands in the text
    closed: bool = False  # no more lines are taken for header lines
    untitled_until: int = -1  # the end of a paragraph that opens with a bare number

    def read(self, source: Post, at: int) -> int | None:
        """Notes what the header line at `at` says, and gives its end. None if it is no header."""
        line, end = source.rest_of_line(at), source.line_end(at)
        if self.closed or (len(line) > 300 and not NUMBERED.fullmatch(line[:300])):
            return None
        if found := _COMMENTED.fullmatch(line):
            self._number(found, found["title"], at)
        elif found := _BYLINE.fullmatch(line):
            self.author = found["author"].strip()
        elif found := _TEX_TITLE.fullmatch(line):
            self.name(found["title"], at)
        elif (found := FIELD.fullmatch(line)) and not _is_instruction(found, source):
            value = found["value"].strip()
            if found["name"].lower() == "title" and (rest := _wrapped_rest(source, end)):
                value, end = f"{value} {rest}", source.line_end(source.space(end))
            self._field(found["name"].lower(), value, at)
        elif not _DATELINE.fullmatch(line):
            return self._title_line(source, at, line)
        return end

    def _title_line(self, source: Post, at: int, line: str) -> int | None:
        end, words = source.line_end(at), heading_words(line)
        first = not source.text[:at].strip()
        words = words or (line[2:] if first and line.startswith("# ") else None)
        found = NUMBERED.fullmatch(words or line) or LABELLED.fullmatch(words or line)
        numbered = found and found.re is NUMBERED
        if found and (not numbered or self.id in ("", f"p{found['id']}")):
            body = not words and _goes_on(source, at + found.start("title"), found["title"] or "")
            if numbered:
                self._number(found, "" if body else found["title"] or "", at)
                self.untitled_until = -1 if found["title"] else source.paragraph_end(at)
            elif not body:
                self.name(found["title"], at)
            return at + found.start("title") if body else end
        if words and not _SUBHEADING.search(words) and not (first and source.hashes_are_bullets):
            another = self.title_at is not None and words.casefold() != self.title.casefold()
            another = another and source.text[source.line_start(at) : at].strip() == ""
            if another or _goes_on(source, at, words):
                return None
            self.name(words, at)
            return end
        if first and (found := _SUBJECT.fullmatch(line)):
            if _goes_on(source, at + found.start("title"), found["title"]):
                return None
            self.subject = subject_title(line)
            return end
        rest = line.partition(" ")[2]
        nominal = _NOUNS.fullmatch(line) and not source.names.is_subject(rest)
        if first and (_TITLE_CASE.fullmatch(line) or nominal) and not _goes_on(source, at, line):
            if (
                prose.is_order(line, source.names)
                or moods.is_edit(line)
                or signs.is_condition(line)
            ):
                return None
            self.subject = line.rpartition(": ")[2]
            return end
        return end if at < self.untitled_until and self._fragment(source, at, line) else None

    def _fragment(self, source: Post, at: int, line: str) -> bool:
        """Under a bare number stand the title and the author, in either order."""
        if re.search(r"[.:;,{]$|^[\[{>]", line) or prose.is_order(line, source.names):
            return False
        if source.skip(source.line_end(at)) == len(source.text) or source.wraps(at + len(line)):
            return False
        if self.title_at is None:
            self.name(line, at)
        elif self.author or (" " in line and " " in self.title):
            return False
        elif " " in line:
            self.author = self.title
            self.name(line, at)
        else:
            self.author = line
        return True

    def name(self, title: str, at: int) -> None:
        if found := _TRAILING.fullmatch(title):
            title = found["title"]
            self.aside(found["aside"])
        self.title, self.title_at = title.strip(), at

    def aside(self, words: str) -> None:
        """As in "(Democratic, AI=2.0, Interest=1)"."""
        if index := _INDEX.search(words):
            self._field("ai", index[1], 0)
        for piece in map(str.strip, words.split(",")):
            name, equals, value = map(str.strip, piece.partition("="))
            if equals and name.lower() != "ai" and re.fullmatch(r"[A-Za-z ]{1,20}", name):
                self.attributes[name.lower()] = _attribute(value)
            elif piece.isalpha() and "=" in words:
                self.attributes.setdefault("class", piece)

    def _number(self, found: re.Match[str], title: str, at: int) -> None:
        self.id, self.revision = f"p{found['id']}", int(found["revision"] or 0)
        said = found.groupdict()
        self.author = said.get("author") or self.author
        aside = said.get("aside") or ""
        if len(record := title.split(" : ")) > 2:  # its date, its author and its outcome
            title, self.author = "", record[1]
        if "=" in aside or _INDEX.search(aside):
            self.aside(aside)
        elif not title:
            title = aside
        if title:
            self.name(title, at)

    def _field(self, name: str, value: str, at: int) -> None:
        if name in ("id", "number"):
            number = re.match(r"[pP#]?(\d{1,9})", value)
            self.id = f"p{number[1]}" if number else self.id
        elif name in ("title", "name"):
            self.name(value, at)
        elif name == "subject":
            self.subject = subject_title(value)
        elif name in ("author", "authors", "proposer", "from"):
            self.author = re.sub(r"\s*<.*@.*>", "", value)
        elif name == "revision" and re.fullmatch(r"[0-9]{1,6}", value):
            self.revision = int(value)
        elif value and name not in ("to", "sent"):
            name = {"ai": "adoption index"}.get(name, name)
            self.attributes["co-authors" if name.startswith("co") else name] = _attribute(value)


def _wrapped_rest(source: Post, end: int) -> str:
    rest = source.rest_of_line(source.space(end))
    ordinary = FIELD.fullmatch(rest) or rest.endswith(":") or prose.is_order(rest, source.names)
    return rest if source.wraps(end) and not ordinary else ""


def _attribute(value: str) -> Attribute:
    number = re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?", value)
    return (float(value) if number[1] else int(value)) if number else value


def _is_instruction(found: re.Match[str], source: Post) -> bool:
    """A field may say more than its name does, as in "Status: only if p6 passes"."""
    if found["name"].lower() in ("title", "name", "subject"):
        return False
    return signs.is_condition(found["value"]) or prose.is_order(found["value"], source.names)


def _goes_on(source: Post, at: int, title: str) -> bool:
    """Whether what stands where a title would is the first instruction."""
    if not title:
        return False
    if len(title) > 200:
        return True
    following = source.space(source.line_end(at))
    if following == len(source.text):
        return not source.is_cut or (title.endswith(".") and prose.is_order(title, source.names))
    if source.text[following].islower() and source.wraps(source.line_end(at)):
        return True
    ordered = prose.is_order(title, source.names) or re.match("(?i:new rule):", title)
    unfinished = source.text[following].islower() or source.text[following] in '>"“'
    return bool(ordered) and (title.endswith((":", ":-", ".", '"', "”", "{")) or unfinished)
