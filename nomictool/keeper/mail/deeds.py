"""Actions other than votes: a clause is matched with the game's wordings, and its names checked."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from nomictool.keeper.mail import moods
from nomictool.mechanics.fields import Field
from nomictool.mechanics.matching import Phrase, same_noun
from nomictool.mechanics.tokens import Prose, find_numbers
from nomictool.mechanics.wordings import Wordings
from nomictool.problems import did_you_mean
from nomictool.reader.vocabulary import CARDINAL
from nomictool.referee.chance import RandomChance
from nomictool.referee.entry import JournalEntry
from nomictool.referee.referee import Referee
from nomictool.selfplay.search import Search

UNWORDED = "it looks like an action, and no wording of the game reads it"
_IN_RETURN = "thanks|return|payment|exchange|gratitude"
_COMMENT = re.compile(
    r"[,;]| [-(\[]| ?[:;]-?[)D]| ?[^\w\s'\"&.-]| (?:for|because|since|as|so|with"
    rf"|in (?:{_IN_RETURN})|to (?:thank|cover|settle|pay|make))\b"
)
_MORE = re.compile(
    r"(?i)\b(?:each|every|per|apiece|times|twice|thrice|again|daily|weekly|monthly)\b|^\W*(?:and|plus)\b"
    r"|^\W*\d|\d+ (?:\w+ )?to\b|^\W*then\b|(?:[,;]|and) (?-i:[A-Z])\w+ \d+(?: \w+)?$"
    # A comment that opens so may say how much is meant, or whose, or when.
    rf"|^\W*(?:{CARDINAL}|half|part|less|from|out of|over|by|at|on|via|through|starting|beginning"
    rf"|payable|due|in(?! (?:{_IN_RETURN})))\b"
)
_AND = re.compile(r",? and |, ")
_NAMES = r"(?P<names>[^\s,]+(?:, [^\s,]+)*,? and [^\s,]+)"
_EACH = (
    re.compile(rf"(?P<before>.*) (?:each to|to each of) {_NAMES}(?P<after>.*)"),
    re.compile(rf"(?P<before>.*) to {_NAMES} each(?P<after>.*)"),
    re.compile(rf"(?P<before>I \w+) {_NAMES}(?P<after> \S+ \S+) each"),
)
_LONGEST = 400  # characters in a clause


class Deed(NamedTuple):
    do: str
    fields: dict[str, Any]


class UnclearDeed(Exception):
    """Why a clause is a question."""


def read_deeds(clause: str, wordings: Wordings, referee: Referee) -> list[Deed]:
    """Such as "I pay 4 coins to Ada and 1 to Bram, with thanks". Raises UnclearDeed."""
    clause = clause.rstrip(".! ")
    failure = UnclearDeed(UNWORDED)
    cuts = [found.start() for found in _COMMENT.finditer(clause[:_LONGEST])]
    for cut in [len(clause)] * (len(clause) <= _LONGEST) + cuts[:8][::-1]:
        comment = clause[cut:]
        if moods.reserved(comment) or _MORE.search(comment) or _names_a_key(comment, referee):
            continue
        try:
            if deeds := _several(clause[:cut], wordings, referee):
                return deeds
        except UnclearDeed as unclear:
            failure = unclear
    raise failure


def _names_a_key(comment: str, referee: Referee) -> bool:
    """As in "I pay 2 coins to Ada, Bram and Cleo"."""
    word = re.match(r", (\w+)(?:$|,| and)", comment)
    parts = (part for part in referee.state.values() if isinstance(part, dict))
    return bool(word and any(word[1] in part for part in parts))


def _several(clause: str, wordings: Wordings, referee: Referee) -> list[Deed]:
    pieces = _AND.split(clause)
    pieces[1:] = [f"{' '.join(clause.split()[:2])} {piece}" for piece in pieces[1:]]
    for n, pattern in enumerate(_EACH):
        if found := pattern.fullmatch(clause):
            before = found["before"] + " to" * (n < 2)
            pieces = [f"{before} {name}{found['after']}" for name in _AND.split(found["names"])]
    try:
        if (whole := _one(clause, wordings, referee)) or len(pieces) == 1:
            return [whole] if whole else []
    except UnclearDeed:
        if len(pieces) == 1:
            raise
    deeds: list[Deed] = []
    for piece in pieces:
        if not (deed := _one(piece, wordings, referee)):
            return []
        alike = deeds[-1].fields if deeds and deeds[-1].do == deed.do else {}
        deeds.append(Deed(deed.do, alike | deed.fields))
    return deeds


def _one(clause: str, wordings: Wordings, referee: Referee) -> Deed | None:
    phrases = wordings.readings(clause) or wordings.readings(
        re.sub(r"\ban? ", "1 ", clause, count=1)
    )
    deeds, failure = [], None
    for phrase in phrases:
        try:
            deeds.append(_deed(phrase, referee))
        except UnclearDeed as unclear:
            failure = unclear
    if len(deeds) > 1:
        raise UnclearDeed("it can be read in two ways")
    if failure and not deeds:
        raise failure
    return deeds[0] if deeds else None


def _deed(phrase: Phrase, referee: Referee) -> Deed:
    if not (action := referee.actions.get(phrase.name)):
        raise UnclearDeed(f'no rule then in force defines the action "{phrase.name}"')
    fields: dict[str, Any] = {}
    for slot, value in phrase.values:
        name = slot.removesuffix("_")
        if name == "by":
            fields[name] = str(value).strip("\"'")
        elif name not in action.by_name:
            raise UnclearDeed(
                f'a wording of {action.name} has "{name}", which is none of its fields'
            )
        elif isinstance(value, tuple) and action.by_name[name].type.key:
            fields[name] = _counted(value, action.by_name[name], referee)
        elif isinstance(value, tuple):
            fields[name] = [_known(item, action.by_name[name], referee) for item in value]
        else:
            fields[name] = _known(value, action.by_name[name], referee)
    return Deed(action.name, fields)


def _counted(items: tuple[object, ...], field: Field, referee: Referee) -> dict[object, int]:
    """ "8 Basic Lasers and two Basic Shields", for a field that counts things."""
    counts, named = Counter[object](), replace(field, type=field.type.key or field.type)
    for item in map(str, items):
        prose = Prose(re.sub(r"^(\d+) ?[x×] ", r"\1 ", item))
        end, count = find_numbers(prose).get(0, (0, 0))
        if count < 1 or end == prose.size:
            raise UnclearDeed(f'it does not say how many of what in "{item}"')
        name = re.sub(r"^cop(?:y|ies) of ", "", prose.typed(end, prose.size))
        counts[_known(name, named, referee)] += count
    return dict(counts)


def _known(value: object, field: Field, referee: Referee) -> object:
    """A name as the game spells it."""
    known = _names_for(field, referee)
    if isinstance(value, str) and known is None and _COMMENT.search(value):
        raise UnclearDeed(f'it is not clear where the {field.name} ends in "{value}"')
    if not isinstance(value, str) or known is None:
        return value
    if (value := value.strip("\"'")) in known:
        return value
    lower = value.casefold()
    alike = [name for name in known if name.casefold() == lower]
    if not alike and (field.type.item or field.type).kind != "key":
        alike = [name for name in known if same_noun(name.casefold(), lower)]
    if len(alike) != 1:
        hint = did_you_mean(value, known)
        raise UnclearDeed(f'the game knows no "{value}"' + f". {hint}" * bool(hint))
    return alike[0]


def the_one_legal(referee: Referee, entry: JournalEntry, field: Field) -> str:
    """The value that makes an action legal, for a field that it leaves out."""
    known, legal, refused = _names_for(field, referee), list[str](), {}
    for value in known if isinstance(known, dict) and field.type.kind != "key" else ():
        tried = entry._replace(fields={field.name: value, **entry.fields})
        with referee.attempt(tried, RandomChance({})) as attempt:
            if attempt.verdict.kind == "legal":
                legal.append(value)
            refused[value] = attempt.verdict.message
    if len(legal) == 1:
        return legal[0]
    doubt, search = f"it does not say which {field.name}", Search(referee)
    if not legal and search.lists(action := referee.actions[entry.do], field):
        own = [value for value in search.choices(entry.by, action, field) if value in refused]
        doubt += "".join(f", and in {value} it fails: {refused[value]}" for value in own[:3])
    raise UnclearDeed(doubt)


def _names_for(field: Field, referee: Referee) -> Collection[str] | None:
    """What a field may hold: by its type, or else the part of the state named by its plural."""
    kind = field.type.item or field.type
    if kind.kind == "entry":
        return [e.name for e in referee.era.ruleset.catalogue if e.kind == kind.of.lower()]
    if kind.kind in ("number", "count"):
        return None
    plural = (key for key in referee.state if key != field.name and same_noun(key, field.name))
    part = referee.state.get(kind.of or next(plural, ""))
    if isinstance(part, Mapping):
        return part
    return [name for name in part if isinstance(name, str)] if isinstance(part, list) else None
