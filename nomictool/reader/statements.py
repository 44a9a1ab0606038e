"""Reads a proposal from its first word to its last, and gives each piece of it a role."""

from __future__ import annotations

import re
from dataclasses import replace

from nomictool.inbox.blocks import Block, heading_words
from nomictool.inbox.markup import Line
from nomictool.proposal.model import Note, Step, StepReading, Unread
from nomictool.reader import forms, moods, prose, signs
from nomictool.reader import vocabulary as v
from nomictool.reader.account import Account, excerpt, tidy, unread
from nomictool.reader.envelope import ATTRIBUTION, stretches
from nomictool.reader.headers import Header
from nomictool.reader.instructions import Failure, Instructions, carries_on
from nomictool.reader.names import Names
from nomictool.reader.sentences import is_sign_off, remark_end, sentence_end, unclosed_comment_end
from nomictool.reader.source import Post

_ORNAMENT = re.compile(
    r"(?i:[-=_*~<]{2,} *(?:begin|start|end)(?: of)? proposal *[-=_*~>]{2,})|"
    r"\.\.\.|…|[.;](?=\s|\Z)|([-=_*~#])(?: ?\1)+(?=[ \t]*(?:\n|\Z))|\}+(?=[ \t]*(?:\n|\Z))"
)


class Reader:
    def __init__(self, lines: list[Line], file: str, names: Names) -> None:
        self.lines, self.names = lines, names
        self.source = Post(lines, names)
        self.account = Account(file, self.source)
        self.header = Header()
        self.instructions = Instructions(self.account)
        self.chat = False  # the words stand outside the proposal's own marks
        self.closers: set[int] = set()  # of braces that hold instructions
        self.quoted: list[tuple[int, Block]] = []  # from other messages, and holding orders

    def read(self) -> Account:
        whole, account = self.source, self.account
        for kind, end in stretches(whole, self.lines, self.header):
            if kind == "wrapping":
                account.claim("header", end)
            elif kind == "signature":
                at = min(whole.space(account.reached), end)
                self._vet(at, whole.text[at:end], "the signature")
                account.claim("comment", end)
            elif whole.text[account.reached : end].strip():
                cut = whole if end == len(whole.text) else Post(self.lines, self.names, end)
                self.source = account.source = cut
                self.chat = kind == "chat"
                self._read_stretch()
                account.source = whole
        account.reach(len(whole.text))
        self._find_lost_orders()
        return account

    def _read_stretch(self) -> None:
        source, account = self.source, self.account
        while (at := source.space(account.reached)) < len(source.text):
            account.reach(at)
            if not source.comment_end(at):
                self.instructions.leave_groups(at)
            self._statement(at)
            assert account.reached > at, "a statement took no words"
        self.instructions.leave_groups(len(source.text) + 1)

    def _statement(self, at: int) -> int:
        source, account, text = self.source, self.account, self.source.text
        if end := self.instructions.lent.get(at):
            return account.claim("text", end)
        if end := forms.read_form(account, at):
            return end
        if self._is_aside(at):
            why = "It may mean that the instructions under it are not to be carried out."
            return self._unread(at, source.line_end(at), why)
        opens = source.opens_line(at) or (account.pieces and account.pieces[-1][0] == "header")
        heads = opens and not (account.changes_rules() or self.instructions.groups)
        if heads and (end := self.header.read(source, at)):
            return account.claim("header", end)
        if end := source.comment_end(at):
            return self._comment(at, end)
        if at in self.closers:
            return account.claim("step", at + 1)
        if ornament := _ORNAMENT.match(text, at):
            return account.claim("comment", ornament.end())
        if text[at] == "[" and (end := unclosed_comment_end(source, at)):
            account.warn(at, "a comment is never closed; it was taken to end with its paragraph")
            return self._comment(at, end)
        if end := remark_end(source, at):
            return self._remark(at, end)
        if end := self._quoted_message(at):
            return account.claim("comment", end)
        if text[at] == "{" and (end := source.closer(at)) and self._holds_instructions(at):
            self.closers.add(end - 1)
            return account.claim("step", at + 1)
        return self._sentence(at)

    def _is_aside(self, at: int) -> bool:
        """Whether a line such as "## Old version" or "OR" stands over further instructions."""
        source, line = self.source, self.source.rest_of_line(at)
        if len(line) > 50 or not source.opens_line(at) or not signs.sets_aside(line):
            return False
        heading = heading_words(line) or line.startswith(("#", "["))
        if not heading and (line.lower().startswith(("if", "unless")) or line[-1] in ".,;"):
            return False  # a sentence, for the grammar to read
        return signs.gives_orders(source.text[at + len(line) : at + 2000])

    def _sentence(self, at: int) -> int:
        source, account = self.source, self.account
        bullet = v.ITEM.match(source.text, at)
        start = source.skip(bullet.end()) if bullet else at
        failure = self.instructions.read(at, start)
        if failure is None:
            for first, last in self.instructions.comments:
                self._comment_within(first, last)
            return account.reached
        if failure.readings:
            readings = tuple(self._with_rest(*each, failure.end) for each in failure.readings)
            return self._unread(at, failure.end, failure.why, readings)
        if is_sign_off(source, at) and account.steps:
            return account.claim("comment", len(source.text))
        return self._prose(at, failure)

    def _holds_instructions(self, at: int) -> bool:
        source, inside = self.source, at
        while source.text.startswith("{", inside):
            inside = source.skip(inside + 1)
        return self.instructions.awaited or signs.starts_order(source.text, inside)

    def _comment(self, at: int, end: int) -> int:
        self._comment_within(at, end, alone=True)
        return self.account.claim("comment", end)

    def _comment_within(self, at: int, end: int, *, alone: bool = False) -> None:
        comment = self.source.text[at:end].strip()
        self.account.comments.append(comment)
        words = comment.strip("[]/*#<!->() \n")
        goes_on = v.worded(rf"(?-i:{v.CARRIES_ON}|not)\b|{signs.CITED}.?\w*").match(words)
        limits = goes_on and re.search(r'\d|["“]|\bif\b|\bunless\b', words)
        narrows = v.worded(rf"(?:\w+ ){{0,2}}(?:{v.TEXT_UNITS})(?: \w+)?|\d+").fullmatch(words)
        if (limits or narrows) and not alone:
            self.account.warn(at, f"{excerpt(comment)} was taken for a comment, and does nothing")
        else:
            self._vet(at, words, "a comment")

    def _remark(self, at: int, end: int) -> int:
        """Nothing marks the end of "Reason: ...", so an order there may be meant after all."""
        remark = self.source.text[at:end]
        if "\n\n" not in remark and not v.worded("for|whereas|and").match(remark):
            for sentence in prose.split_passage(remark.partition(":")[2]):
                if prose.is_order(sentence.strip(), self.names) or _is_condition(sentence):
                    why = "It may be part of the remark, or an instruction that follows it."
                    return self._unread(at, end, why, self._or_nothing(sentence, at))
        return self._comment(at, end)

    def _vet(self, at: int, words: str, what: str) -> None:
        """Nothing that looks like an order or a condition is passed over in silence."""
        account, first = self.account, signs.order_within(words)
        order = None if first is None else words[first:].partition("\n\n")[0]
        for sentence in prose.split_passage(words.lstrip("-_ \n")):
            if _is_condition(sentence) and what == "the signature":
                account.add([unread(sentence, prose.CONDITION.why)], at)
            elif _is_condition(sentence) and not moods.is_talk(sentence):
                account.warn(
                    at, f"{what} may set a condition, which is not applied: {excerpt(sentence)}"
                )
            elif order is None and prose.is_order(sentence.strip(), self.names):
                order = sentence
        if order:
            account.warn(at, f"{what} holds an order, which is not carried out: {excerpt(order)}")

    def _quoted_message(self, at: int) -> int | None:
        """The end of "Ada wrote:" and what is quoted under it, if that starts here."""
        source, end = self.source, at
        for _ in range(2):  # the attribution may be wrapped
            end = source.line_end(source.space(end))
            quote = source.quote(source.space(end))
            if quote and ATTRIBUTION.fullmatch(source.text[at:end].strip()):
                break
        else:
            quote = source.quote(at) if self.quoted else None  # more of it, below an answer
        if quote is None or not source.opens_line(at) or signs.starts_order(source.text, at):
            return None
        self.quoted.append((at, quote[1]))
        return quote[0]

    def _find_lost_orders(self) -> None:
        """An order that stands as a title, or is quoted, may be all that the author meant."""
        account, header = self.account, self.header
        idle = not account.changes_rules()
        for at, block in self.quoted:
            words = "\n".join(line.text for line in block.inner)
            if idle and signs.gives_orders(words):
                why = "It is quoted from another message, so it is not the sender's own."
                account.add([unread(words, why, self._or_nothing(words, at))], at)
            else:
                self._vet(at, words, "the quoted message")
        title = header.title or header.subject
        settled = account.changes_rules() or header.closed
        if title and not settled and prose.is_order(title, self.names):
            at, why = header.title_at or 0, "It may be the title, or the only instruction."
            account.add([unread(title, why, self._or_nothing(title, at))], at)

    def _or_nothing(self, words: str, at: int) -> tuple[StepReading, ...]:
        """The choice between carrying the words out and passing over them."""
        if self.header.closed:  # this is such a reading already
            return ()
        lines = [Line(row, self.account.source.line(at)) for row in words.strip().split("\n")]
        inner = Reader(lines, self.account.file, self.names)
        inner.header.closed = words.count("\n") == 0 or words.count("wrote:") > 0
        steps = tuple(inner.read().steps)
        if not steps or any(isinstance(step, Unread) for step in steps):
            return ()
        note = Note(text=tidy(words))
        return StepReading("it is carried out", steps), StepReading("it is a note", (note,))

    def _with_rest(self, reading: StepReading, start: int, end: int) -> StepReading:
        """The reading, with the words that it leaves over as a note, or as unread."""
        rest = self.source.text[start:end]
        if not rest.strip():
            return reading
        doubt = prose.doubt_about(rest, self.names)
        step: Step = unread(rest, doubt.why) if doubt and doubt.firm else Note(text=tidy(rest))
        return replace(reading, steps=(*reading.steps, step))

    def _prose(self, at: int, failure: Failure) -> int:
        source, account = self.source, self.account
        end, doubt = self._doubt(at)
        words = source.text[at:end].strip()
        if failure.why and (
            doubt or not (prose.orders_play(words, self.names) or moods.is_talk(words))
        ):
            return self._unread(at, max(end, failure.end), failure.why)
        if doubt and (doubt.firm or not self.chat):
            return self._unread(at, end, doubt.why)
        if self.chat and not prose.orders_play(words, self.names):
            if doubt is prose.NAMES_A_RULE and not moods.is_talk(words):
                account.warn(at, f"{excerpt(words)} stands outside the proposal, and does nothing")
            account.comments.append(tidy(words))
            return account.claim("comment", end)
        bare = re.sub(r"^(?:and|then),?\s+", "", words)
        self.instructions.add_prose(Note(text=tidy(bare)), at, joined=bare != words)
        return account.claim("note", end)

    def _doubt(self, at: int) -> tuple[int, prose.Doubt | None]:
        """Where the prose at `at` ends, and what speaks against taking it for a note."""
        source, account, text = self.source, self.account, self.source.text
        quote = source.quote(at)
        end = quote[0] if quote else source.closer(at) if text[at] == "{" else None
        if end:
            inner = "\n".join(row.text for row in quote[1].inner) if quote else text[at:end]
            inner = inner.strip("{} \n")
            more_text = any(role in ("text", "unread") for role, _ in account.pieces[-1:])
            if more_text or self.instructions.awaited or heading_words(inner.partition("\n")[0]):
                return end, prose.STRAY_TEXT
            return end, prose.doubt_about(inner, self.names)
        end = _before_joined_order(source, at, max(sentence_end(source, at), at + 1))
        words = text[at:end].strip()
        noted = bool(account.steps) and isinstance(account.steps[-1], Note)
        doubt = prose.doubt_about(words, self.names, after_note=noted)
        if doubt and doubt.firm:
            return end, doubt
        play, following = prose.orders_play(words, self.names), source.skip(end)
        if self.instructions.within_rule:
            return end, prose.UNKNOWN
        if self.instructions.previous and carries_on(text, at) and not play:
            return end, prose.UNKNOWN
        if words.endswith(":") and signs.starts_order(text, following) and not self.chat:
            if moods.is_talk(words) or not moods.main_clauses(words)[0]:
                return end, doubt
            return end, prose.Doubt("It may limit or alter the instructions after it.")
        if not play and (
            re.search(r":-?\s*\n\s*[>{\"“]", words) or text.startswith("{", following)
        ):
            return end, doubt or (None if self.chat else prose.STRAY_TEXT)
        if self.instructions.previous and v.worded(rf"[,;.\s]*(?-i:{v.CARRIES_ON})").match(words):
            return end, doubt or (None if play else prose.QUALIFIER)
        return end, doubt

    def _unread(self, at: int, end: int, why: str, readings: tuple[StepReading, ...] = ()) -> int:
        step = unread(self.source.text[at:end], why, readings)
        self.instructions.add_prose(step, at, joined=carries_on(self.source.text, at))
        return self.account.claim("unread", end)


def _is_condition(sentence: str) -> bool:
    return signs.is_condition(prose.without_quotations(sentence)[: prose.LONGEST_NOTE])


def _before_joined_order(source: Post, at: int, end: int) -> int:
    """An order in play may share its sentence with an instruction: "Pay Ada and repeal ..."."""
    joint = re.compile(r",?\s+(?=(?:and|then)\s)").search(source.text, at, min(end, at + 300))
    if not joint or not signs.starts_order(source.text, joint.end()):
        return end
    first = source.text[at : joint.start()]
    plain = moods.is_play(prose.with_names(prose.without_quotations(first)), source.names)
    closed = first.count('"') % 2 == 0 and first.count("“") == first.count("”")
    return joint.end() if plain and closed else end
