"""From the facts of an order on a whole rule, or on a catalogue entry, to steps."""

from __future__ import annotations

import re
from dataclasses import replace

from nomictool.proposal.model import (
    Address,
    ChangeEntry,
    Create,
    Delete,
    Enact,
    MoveRule,
    Note,
    Position,
    Reenact,
    Rename,
    Repeal,
    Retitle,
    SetAttributes,
    Step,
)
from nomictool.reader.context import EVERYWHERE, Context, addresses
from nomictool.reader.phrases import Facts
from nomictool.reader.quoting import Quotation, Unended, laid_out
from nomictool.reader.references import Ref, as_title, titled_ref
from nomictool.reader.source import Unclear
from nomictool.rulebook.model import Attribute
from nomictool.rulebook.words import singular

Built = tuple[list[Step], Context]

_HEADING = re.compile(
    r"(?:(={2}|__?)(?![=_]) *([^\n]+?) *\1|#{1,3} +([^\n]+))(?: *\{\* *"
    r"(?P<keywords>[^\n]*?) *\*\})?"
    r"[ \t]*\n+"
)
NUMBERED = re.compile(r"(?P<id>\d+(?:\.\d+)+|\d+(?= §))\.?(?: §)? +(?P<title>[^\n.:;]{1,60})\n+")
_POWER = r"Power *[=:] *(?P<power>\d{1,9}(?:\.\d{1,9})?)"
# A new rule's title and power at the head of its text, as a form or as a ruleset prints them.
_HEADERS = (
    rf"(?:Title|Name): *(?P<title>.+)\n(?: *{_POWER} *\n)?\s*(?:Text: *\n?)?(?![A-Z][a-z]+:)",
    rf"Rule [X?#]+(?:/0)? \({_POWER}\) *\n *(?P<title>.+)\n\s*\n",
    rf"(?!Rule )(?P<title>[^\n.:;]{{1,60}}?) \({_POWER}\) *\n\s*\n",
)
_UNMARKED_TITLE = re.compile(r"(?:[^\n.:;,]{1,50}|(?i:title|name) *:[^\n]+|(?i:rule) \d[^\n]*)\n")
_PROPERTY = re.compile(r"([^\W\d][\w ]{0,40}?) +[-–—](?: +(.*)|$)")
_COLON_PROPERTY = re.compile(r"([^\W\d][\w ]{0,40}?):(?: +(.*)|$)")


def new_text(quotation: Quotation) -> str:
    if quotation.ends:
        raise Unended(quotation.ends)
    if quotation.doubt:
        raise Unclear(quotation.doubt)
    return quotation.text


def split_heading(text: str) -> tuple[str, str]:
    """The title in a first line such as "== Tolls ==", and the rest."""
    heading = _HEADING.match(text)
    return (heading[2] or heading[3], text[heading.end() :]) if heading else ("", text)


def new_rule(at: Address, title: str, text: str) -> Enact:
    heading, rest = split_heading(text)
    attributes: dict[str, Attribute] = {}
    marked = _HEADING.match(text)
    if header := next(filter(None, (re.match(form, text) for form in _HEADERS)), None):
        heading, rest = header["title"], laid_out("\n" + text[header.end() :])
    if heading and title.casefold() in ("", heading.casefold()):
        title, text = title or heading, rest
        attributes = {"power": _number(header["power"])} if header and header["power"] else {}
        attributes |= {"keywords": marked["keywords"]} if marked and marked["keywords"] else {}
    elif not title and (numbered := NUMBERED.match(text)):
        above = Address(rule=numbered["id"].rpartition(".")[0] or None)
        at, rest = above if at == Address() else at, text[numbered.end() :]
        return replace(new_rule(at, numbered["title"].strip(), rest), id=numbered["id"])
    elif not title and _UNMARKED_TITLE.match(text):
        raise Unclear("the first line of its text may be the rule's title")
    if not text:
        raise Unclear("it gives the rule no text")
    return Enact(at=at, title=title, text=text, attributes=attributes)


def _number(digits: str) -> int | float:
    return int(float(digits)) if float(digits).is_integer() else float(digits)


def _attributes(found: Facts) -> dict[str, Attribute]:
    attributes: dict[str, Attribute] = {}
    if found.has("power"):
        attributes["power"] = _number(found.get("power"))
    if found.has("mutability"):
        attributes["immutable"] = found.get("mutability").lower() == "immutable"
    if found.has("attribute"):
        attributes[found.get("attribute").lower()] = _number(found.get("value"))
    if found.has("tag"):
        attributes["tag"] = found.get("tag").removeprefix("%")
    return attributes


def _rules(ref: Ref | None, context: Context) -> Ref:
    """The whole rules or sections that an order names."""
    if ref is None:
        ref = Ref(back="rule") if context.scope is None else context.scope
    ref = as_title(ref) if ref.maybe_title else context.resolve(ref)
    if (
        ref.parts
        or ref.each_rule
        or not all(at.rule or at.title or at.section or at.book for at in ref.targets)
    ):
        raise Unclear("it does not name a whole rule")
    return ref


def enacting(found: Facts, context: Context) -> Built:
    if len(found.all("name")) > 1 or len(found.all("home")) > 1 or len(found.all("power")) > 1:
        raise Unclear("it says the same thing of the new rule twice")
    at, home = _home(found, context)
    step = new_rule(at, found.get("name", ""), new_text(found.get("text")))
    if found.has("subrule") and not (step.at.rule or step.at.title or step.at.section):
        raise Unclear("it does not say which rule the sub-rule belongs to")
    attributes = _attributes(found)
    if any(attributes.get(name, value) != value for name, value in step.attributes.items()):
        raise Unclear("it gives the rule two powers")
    position, *others = _positions(found, context) or [None]
    attributes = {**step.attributes, **attributes}
    step = replace(step, id=found.get("id", step.id), attributes=attributes, position=position)
    steps: list[Step] = [step, *(_also_beside(other) for other in others if other)]
    named = titled_ref(step.title) if step.title else None
    scope = None if at != home.targets[0] else context.scope
    return steps, Context(rule=named, it=named, scope=scope, names=context.names)


def _home(found: Facts, context: Context) -> tuple[Address, Ref]:
    """The book, section or rule that a new rule goes in, and the words that name it."""
    home = found.get("home") or found.get("into")
    if home is None and found.has("category"):
        home = Ref((Address(section=f"{found.get('category').title()} Rules"),))
    home = context.subject(home) if home else context.scope or EVERYWHERE
    at = home.targets[0]
    if found.has("section") and not context.names.nested:
        raise Unclear("the new section may be a rule, a part of one, or a heading over rules")
    if (at.rule or at.title) and not found.has("subrule") and context.scope == home:
        if not context.joined:
            raise Unclear("it does not say whether the new rule is a sub-rule")
        at = Address(book=at.book)
    if home.parts or len(home.targets) > 1 or any(map(found.has, ("before", "after", "between"))):
        raise Unclear("it does not say plainly where the new rule goes")
    return at, home


def _positions(found: Facts, context: Context) -> list[Position | None]:
    """A side with no neighbour, as in "the first sub-rule", says the most and comes first."""
    positions: list[Position | None] = []
    facts = [fact for fact in found if fact[0] in ("side", "neighbour")]
    for (name, side), (_, ref) in zip(facts, [*facts[1:], ("", None)], strict=False):
        if name == "side" and isinstance(ref, Ref) and not ref.each_rule:
            positions.append(Position(side, _rules(ref, context).targets[0]))
        elif name == "side":
            positions.insert(0, Position(side))
    return positions


def _also_beside(position: Position) -> Note:
    at = position.rule
    name = f"rule {at.rule or at.title or at.section}" if at else "all the others"
    return Note(text=f"The new rule is also to stand {position.side} {name}.")


def repealing(found: Facts, context: Context) -> Built:
    said = found.all("ref")
    if len(said) == 1 and said[0].parts and not said[0].maybe_title:
        ref = context.resolve(said[0])  # "repeal the last paragraph"
        return [Delete(at=at) for at in addresses(ref)], context.after(ref)
    refs = [_rules(ref, context) for ref in said]
    return [Repeal(at=at) for ref in refs for at in ref.targets], context.after(refs[-1])


def reenacting(found: Facts, context: Context) -> Built:
    ref = _rules(found.get("ref"), context)
    text = new_text(found.get("text")) if found.has("text") else None
    if len(ref.targets) > 1 and (text or found.has("title")):
        raise Unclear("it gives one text for several rules")
    steps: list[Step] = []
    for at in ref.targets:
        steps.append(Reenact(at=at, text=text))
        if found.has("power"):
            steps.append(SetAttributes(at=at, attributes=_attributes(found)))
        if found.has("title"):
            steps.append(Retitle(at=at, title=found.get("title")))
    return steps, context.after(ref)


def retitling(found: Facts, context: Context) -> Built:
    ref = _rules(found.get("ref"), context)
    if len(ref.targets) > 1:
        raise Unclear("it gives one title to several rules")
    if ref.unmarked and found.has("renames"):
        raise Unclear("it may give the rule a new title, or change a word throughout")
    at, title = ref.targets[0], found.get("title")
    if found.has("former") and at.rule:
        at = replace(at, title=found.get("former"))
    # From here on, the rule goes by its new title.
    renamed = Ref((replace(at, title=title if at.title else None),))
    if context.scope and context.scope.targets == ref.targets:
        context = replace(context, scope=replace(context.scope, targets=renamed.targets))
    return [Retitle(at=at, title=title)], context.after(renamed)


def setting(found: Facts, context: Context) -> Built:
    ref, name = _rules(found.get("ref"), context), found.get("attribute", "power").lower()
    value = _number(found.get("value") or found.get("power"))
    was = {name: _number(found.get("was"))} if found.has("was") else {}
    steps: list[Step] = [
        SetAttributes(at=at, attributes={name: value}, was=was) for at in ref.targets
    ]
    return steps, context.after(ref)


def transmuting(found: Facts, context: Context) -> Built:
    ref, attributes = _rules(found.get("ref"), context), _attributes(found)
    if not attributes and found.has("was"):
        attributes = {"immutable": found.get("was").lower() == "mutable"}
    steps: list[Step] = [
        SetAttributes(at=at, attributes=attributes or _other_status(at, context))
        for at in ref.targets
    ]
    return steps, context.after(ref)


def _other_status(at: Address, context: Context) -> dict[str, Attribute]:
    """With no direction given, a rule takes the status that it does not have now."""
    names = context.names
    rules = [names.ids[at.rule]] if at.rule in names.ids else names.titled(at.title or "")
    if len(rules) != 1 or "immutable" not in names.attributes:
        raise Unclear("it does not say whether the rule becomes mutable or immutable")
    return {"immutable": not rules[0].immutable}


def moving(found: Facts, context: Context) -> Built:
    ref, home = _rules(found.get("ref"), context), _rules(found.get("home"), context).targets[0]
    renumbered = found.has("renumbered") and home.rule and len(ref.targets) == 1
    if not (renumbered or (home.section and not home.rule)):
        raise Unclear("a rule can be moved only to a section, or to a new number")
    steps: list[Step] = [MoveRule(at=at, section=home.section, id=home.rule) for at in ref.targets]
    return steps, context.after(Ref((home,)) if renumbered else ref)


def renaming(found: Facts, context: Context) -> Built:
    old, new = found.all("old"), found.all("new")
    ref = context.subject(found.get("ref")) if found.has("ref") else context.scope or EVERYWHERE
    if len(old) != len(new) or ref.parts:
        raise Unclear("it does not pair each old word with a new one")
    return [Rename(at=at, words=dict(zip(old, new, strict=True))) for at in ref.targets], context


def read_properties(text: str) -> dict[str, str]:
    """Lines of "Name - value". An indented line is a further line of the same value."""
    lines = text.splitlines()
    pattern = _PROPERTY if lines and _PROPERTY.match(lines[0]) else _COLON_PROPERTY
    properties: dict[str, str] = {}
    name = None
    for line in filter(str.strip, lines):
        if found := pattern.match(line):
            name = found[1]
            if name in properties:
                raise Unclear(f'it gives the property "{name}" twice')
            properties[name] = found[2] or ""
        elif name is None:
            raise Unclear('its properties are not written as "Name - value"')
        else:
            wrapped = line[0].islower()
            properties[name] += (" " if wrapped else "\n") + line.strip()
    return {name: value.strip() for name, value in properties.items()}


def creating(found: Facts, context: Context) -> Built:
    kind = (found.get("kind") or singular(found.get("kinds"))).lower()
    if found.has("only_properties") and not found.has("text"):
        raise Unclear("the item may be a thing in play, or one of a list in a rule")
    entries = found.all("entry") or [(found.get("name"), found.get("text", Quotation("")))]
    steps: list[Step] = [
        Create(
            at=Address(kind=kind, name=name),
            belongs_to=found.get("owner"),
            properties=read_properties(new_text(text)),
        )
        for name, text in entries
    ]
    return steps, context.after(Ref((steps[-1].at,)))


def changing_entry(found: Facts, context: Context) -> Built:
    ref = found.get("ref") or context.scope or context.it
    if ref is None or ref.parts or not ref.targets[0].kind:
        raise Unclear("it does not say what has the property")
    if found.has("properties"):
        properties = read_properties(new_text(found.get("properties")))
    else:
        properties = {found.get("property"): found.get("value") or new_text(found.get("text"))}
    return [ChangeEntry(at=ref.targets[0], properties=properties)], context.after(ref)
