"""Proposals and their steps to and from the data that their YAML files hold."""

from __future__ import annotations

from dataclasses import replace

from nomictool.files.node import Node
from nomictool.files.yaml_write import LiteralText
from nomictool.problems import did_you_mean
from nomictool.proposal import model
from nomictool.proposal.addresses import (
    PART_KEYS,
    address_data,
    conditions_data,
    parts_data,
    position_data,
    read_address,
    read_conditions,
    read_parts,
    read_position,
)
from nomictool.proposal.model import STATUSES, VERBS, Proposal, Step
from nomictool.rulebook.model import MECHANICS_KEYS
from nomictool.rulebook.stored import (
    Data,
    filled,
    mechanics_data,
    read_attribute,
    read_attributes,
    read_mechanics,
    read_rulings,
)
from nomictool.times import format_time

_HEAD_KEYS = ("format", "id", "title", "author", "revision", "status", "submitted", "decided")
_MECHANICS_KEYS = (*MECHANICS_KEYS, "written_for")
_ANY_STEP_KEYS = ("if", "unless", "void", *_MECHANICS_KEYS, "rulings", "confirm")
# The keys that a verb takes beside it.
_STEP_KEYS = {
    "enact": ("text", "attributes", "before", "after"),
    "re-enact": ("text",),
    "replace": ("with",),
    "insert": ("text", "as", "copy", "take"),
    "swap": ("with",),
    "retitle": ("to",),
    "set": ("attributes", "was"),
    "move": ("to",),
    "create": ("belongs_to", "properties"),
    "change": ("properties",),
    "effect": ("says", "about"),
    "note": ("about",),
    "unread": ("why", "about", "readings"),
}
_PLACES = ("before", "after", "start", "end")


def read_proposal(node: Node) -> Proposal:
    if not node.given:
        raise node.bad("holds no proposal", 'Give it "steps", or check that it was saved.')
    node.only(*_HEAD_KEYS, "attributes", "comments", "warnings", "steps", "mends", "text")
    return Proposal(
        id=node["id"].text(""),
        title=node["title"].text(""),
        author=node["author"].text(""),
        revision=node["revision"].number(0),
        status=node["status"].choice(STATUSES, "pending"),
        submitted=node["submitted"].optional_time(),
        decided=node["decided"].optional_time(),
        attributes=read_attributes(node["attributes"]),
        text=_text(node["text"], ""),
        comments=tuple(map(_text, node["comments"].items())),
        warnings=tuple(map(_text, node["warnings"].items())),
        steps=tuple(map(read_step, node["steps"].items())),
        mends=tuple(map(_read_mend, node["mends"].items())),
        origin=node,
    )


def proposal_data(proposal: Proposal) -> Data:
    return filled(
        id=proposal.id,
        title=proposal.title,
        author=proposal.author,
        revision=proposal.revision or None,
        status=proposal.status,
        submitted=proposal.submitted and format_time(proposal.submitted),
        decided=proposal.decided and format_time(proposal.decided),
        attributes=dict(proposal.attributes),
        comments=[_written(comment) for comment in proposal.comments],
        warnings=[_written(warning) for warning in proposal.warnings],
        steps=[step_data(step) for step in proposal.steps],
        text=LiteralText(proposal.text),
        mends=[mend_data(mend) for mend in proposal.mends],
    )


def _read_mend(node: Node) -> model.Mend:
    node.only("step", "did", "why", "was", "became", "heir")
    return model.Mend(
        step=node["step"].number(),
        did=_text(node["did"]),
        why=_text(node["why"]),
        was=read_step(node["was"]) if "was" in node else None,
        became=node["became"].number(1),
        heir=node["heir"].optional_number(),
    )


def mend_data(mend: model.Mend) -> Data:
    return filled(
        step=mend.step,
        did=_written(mend.did),
        why=_written(mend.why),
        was=mend.was and step_data(mend.was),
        became=mend.became if mend.became != 1 else None,
        heir=mend.heir,
    )


def _text(node: Node, default: str | None = None) -> str:
    """Text without the one newline that a YAML block adds."""
    return node.text(default).removesuffix("\n")


def _written(text: str) -> str:
    return LiteralText(text) if "\n" in text or len(text) > 80 else text


def read_step(node: Node) -> Step:
    verb = _verb(node)
    node.only(verb, *_STEP_KEYS.get(verb, ()), *_ANY_STEP_KEYS)
    void = node["void"]
    if "void" in node and (isinstance(void.value, bool) or not void.text("").strip()):
        raise void.bad('"void" needs a reason', "Write why the step is skipped, or take it out.")
    return replace(
        _read_order(verb, node),
        conditions=read_conditions(node),
        void=void.optional_text(),
        mechanics=read_mechanics(node),
        rulings=read_rulings(node["rulings"]) if "rulings" in node else None,
        confirm=node["confirm"].flag(),
        origin=node,
    )


def _verb(node: Node) -> str:
    keys = [key for key, _ in node.pairs()]
    verbs = [key for key in keys if key in VERBS]
    if len(verbs) > 1:
        message = f'this step has two verbs, "{verbs[0]}" and "{verbs[1]}"'
        raise node[verbs[1]].bad(message, 'Begin each step with "- ".')
    if not verbs:
        guess = did_you_mean(keys[0], VERBS) if keys else ""
        raise node.bad("this step has no verb", guess or f"The verbs are: {', '.join(VERBS)}.")
    return verbs[0]


def _read_order(verb: str, node: Node) -> Step:
    """A step with only what is particular to its verb."""
    target = node[verb]
    match verb:
        case "enact":
            at = read_address(target, "title", "id")
            return model.Enact(
                at=at,
                title=target["title"].text(""),
                id=target["id"].optional_text(),
                text=_text(node["text"]),
                attributes=read_attributes(node["attributes"]),
                position=read_position(node),
            )
        case "insert":
            return _read_insert(node)
        case "rename":
            at = read_address(target, "words")
            words = {old: new.text() for old, new in target["words"].pairs()}
            return model.Rename(at=at, words=words)
        case "effect":
            at, says = read_address(node["about"]), _text(node["says"], "")
            return model.RunEffect(at=at, code=_text(target), says=says, code_origin=target)
        case "note":
            return model.Note(at=read_address(node["about"]), text=_text(target))
        case "unread":
            at, why = read_address(node["about"]), _text(node["why"], "")
            readings = tuple(map(_read_reading, node["readings"].items()))
            return model.Unread(at=at, text=_text(target), why=why, readings=readings)
    at = read_address(target)
    match verb:
        case "re-enact":
            return model.Reenact(at=at, text=_text(node["text"]) if "text" in node else None)
        case "replace":
            return model.Replace(at=at, text=_text(node["with"]))
        case "swap":
            return model.Exchange(at=at, other=read_address(node["with"]))
        case "retitle":
            return model.Retitle(at=at, title=node["to"].text())
        case "set":
            new = {k: read_attribute(v) if v.given else None for k, v in node["attributes"].pairs()}
            return model.SetAttributes(at=at, attributes=new, was=read_attributes(node["was"]))
        case "move":
            to = node["to"].only("section", "id")
            section, new_id = to["section"].optional_text(), to["id"].optional_text()
            return model.MoveRule(at=at, section=section, id=new_id)
        case "create":
            given = {name: _text(value, "") for name, value in node["properties"].pairs()}
            owner = node["belongs_to"].optional_text()
            return model.Create(at=at, belongs_to=owner, properties=given)
        case "change":
            changes = {k: _text(v) if v.given else None for k, v in node["properties"].pairs()}
            return model.ChangeEntry(at=at, properties=changes)
    return VERBS[verb](at=at)


def _read_reading(node: Node) -> model.StepReading:
    node.only("says", "steps")
    return model.StepReading(_text(node["says"]), tuple(map(read_step, node["steps"].items())))


def _read_insert(node: Node) -> Step:
    target = node["insert"]
    at, where = read_address(target, "before", "after", "where"), "end"
    if isinstance(target.value, dict):
        places = [key for key in ("before", "after", "where") if key in target]
        if len(places) > 1:
            message = f'"{places[0]}" and "{places[1]}" both say where the text goes'
            raise target[places[1]].bad(message, "Keep one of them.")
        where = target["where"].choice(_PLACES, "end")
        if places and places != ["where"]:
            where = places[0]
            at = replace(at, parts=at.parts + read_parts(target[where].only(*PART_KEYS)))
    unit = node["as"].choice(model.UNITS) if "as" in node else None
    given = [key for key in ("text", "copy", "take") if key in node]
    if len(given) > 1:
        raise node[given[1]].bad(f'"{given[0]}" and "{given[1]}" both give the text', "Keep one.")
    if given and given != ["text"]:
        source, moves = read_address(node[given[0]]), given == ["take"]
        return model.Insert(at=at, text="", where=where, unit=unit, source=source, moves=moves)
    return model.Insert(at=at, text=_text(node["text"]), where=where, unit=unit)


def step_data(step: Step) -> Data:
    target, beside = _order_data(step)
    data = {step.verb: target} | beside | conditions_data(step.conditions) | filled(void=step.void)
    if step.rulings is not None:
        data["rulings"] = list(step.rulings)
    mechanics = mechanics_data(step.mechanics)
    data |= {key: mechanics[key] for key in _MECHANICS_KEYS if key in mechanics}
    return data | filled(confirm=step.confirm or None)


def _order_data(step: Step) -> tuple[Data | str, Data]:
    """What follows a step's verb, and the keys beside it."""
    at = address_data(step.at)
    match step:
        case model.Enact():
            at = address_data(step.at, title_key="titled") | filled(id=step.id, title=step.title)
            beside = filled(attributes=dict(step.attributes)) | position_data(step.position)
            return at, beside | {"text": LiteralText(step.text)}
        case model.Reenact():
            return at, {} if step.text is None else {"text": LiteralText(step.text)}
        case model.Replace():
            return at, {"with": _written(step.text)}
        case model.Insert():
            if step.where in ("before", "after") and step.at.parts:
                at = address_data(replace(step.at, parts=step.at.parts[:-1]))
                at[step.where] = parts_data(step.at.parts[-1:])
            elif step.where != "end":
                at["where"] = step.where
            text: Data = {"text": _written(step.text)}
            if step.source:
                text = {"take" if step.moves else "copy": address_data(step.source)}
            return at, filled(**{"as": step.unit}) | text
        case model.Exchange():
            return at, {"with": address_data(step.other)}
        case model.Retitle():
            return at, {"to": step.title}
        case model.SetAttributes():
            return at, {"attributes": dict(step.attributes)} | filled(was=dict(step.was))
        case model.MoveRule():
            return at, {"to": filled(section=step.section, id=step.id)}
        case model.Rename():
            return address_data(step.at, book_key="in") | {"words": dict(step.words)}, {}
        case model.Create() | model.ChangeEntry():
            owner = step.belongs_to if isinstance(step, model.Create) else None
            properties = {name: text and _written(text) for name, text in step.properties.items()}
            return at, filled(belongs_to=owner, properties=properties)
        case model.RunEffect():
            return LiteralText(step.code), filled(says=_written(step.says), about=at)
        case model.Note():
            return _written(step.text), filled(about=at)
        case model.Unread():
            readings = [
                {"says": _written(reading.says), "steps": list(map(step_data, reading.steps))}
                for reading in step.readings
            ]
            return _written(step.text), filled(why=_written(step.why), about=at, readings=readings)
    return at, {}
