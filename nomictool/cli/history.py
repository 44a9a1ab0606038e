"""The commands that look back: `log`, `show`, `diff`, `blame` and `search`."""

from __future__ import annotations

import textwrap
from dataclasses import asdict
from datetime import datetime
from typing import Any

import click

from nomictool.amend.result import listed
from nomictool.cli.options import TIME, game_path, json_option, show, show_json, tell, warn
from nomictool.cli.output import show_redline
from nomictool.files.yaml_write import plain
from nomictool.history import log
from nomictool.history.blame import blame
from nomictool.history.folder import reading
from nomictool.history.search import Hit, Search
from nomictool.history.trail import State
from nomictool.history.version import Version
from nomictool.publish.wording import attribute
from nomictool.rulebook.model import Change, Entry, Rule
from nomictool.rulebook.stored import entry_data, rule_data

_version_option = click.option("--version", type=int, help="This version, not the latest.")
_at_option = click.option("--at", type=TIME, help="The version in force at this time.")


@click.command("log")
@click.argument("rule", required=False)
@click.option("--all", "superseded", is_flag=True, help="Superseded versions too.")
@click.option("-n", "most", type=click.IntRange(1), metavar="N", help="Only the last N.")
@json_option
def log_command(rule: str | None, superseded: bool, most: int | None, as_json: bool) -> None:
    """List the versions, or one rule's revisions.

    RULE is a ref, an id, a former id or a title, or names a catalogue entry.

    \b
    Example:
      nomictool log -n 10
      nomictool log roads/1-2
    """
    if rule is not None and superseded:
        raise click.UsageError("--all lists versions, and takes no RULE")
    folder = reading(game_path())
    if rule is not None:
        _show_revisions(log.log_revisions(folder, rule, most), as_json)
        return
    versions = list(log.log_versions(folder, superseded=superseded, most=most))
    if as_json:
        show_json({"versions": [logged.as_json() for logged in versions]})
        return
    for logged in versions:
        mark = " [superseded]" if logged.superseded else ""
        show(f"Version {logged.version.number}: {logged.version.summary}{mark}", bold=True)
        if logged.changed:
            show(f"  {listed(list(logged.changed), 6)}")


def _show_revisions(revisions: list[log.Revised], as_json: bool) -> None:
    if as_json:
        show_json({"revisions": [revised.as_json() for revised in revisions]})
        return
    for revised in revisions:
        version, number = revised.state.version, revised.revision
        name = revised.state.ref + ("" if number is None else f", revision {number}")
        show(f"Version {version.number}: {version.summary}", bold=True)
        show(f"  {name}: {', '.join(revised.changes) or 'its record'}")


@click.command("show")
@click.argument("rule")
@_version_option
@_at_option
@click.option("--mechanics", is_flag=True, help="Its mechanics too.")
@json_option
def show_command(
    rule: str, version: int | None, at: datetime | None, mechanics: bool, as_json: bool
) -> None:
    """Print a rule or a catalogue entry, at any version.

    \b
    Example:
      nomictool show roads/1-2 --at 2026-03-01
    """
    folder = reading(game_path())
    chosen = log.version_at(folder, version, at)
    state = log.states_until(folder, rule, chosen)[-1]
    if as_json:
        show_json(_state_json(state, chosen))
    elif isinstance(state.thing, Rule):
        _show_rule(state, state.thing, mechanics)
    elif isinstance(state.thing, Entry):
        show(state.ref, bold=True)
        for name, value in state.thing.properties.items():
            show(f"{name}: " + textwrap.indent(value, "  ").lstrip())
    if version is None:
        warn(folder.unrecorded())


def _state_json(state: State, version: Version) -> dict[str, Any]:
    head = {"ref": state.ref, "version": version.number, "changed_in": state.version.number}
    if isinstance(state.thing, Entry):
        return head | {"entry": plain(entry_data(state.thing))}
    assert state.thing is not None
    rule = plain(rule_data(state.thing)) | {"text": state.thing.text}
    return head | {"repealed": state.repealed, "rule": rule}


def _show_rule(state: State, rule: Rule, with_mechanics: bool) -> None:
    title = f" ({rule.title})" if rule.title else ""
    status = ", repealed" if state.repealed else ""
    show(f"Rule {state.ref}{title}, revision {rule.revision}{status}", bold=True)
    show(f"\n{rule.text.rstrip()}\n")
    for name, value in rule.attributes.items():
        show(f"{name}: {attribute(value)}")
    for ruling in rule.rulings:
        show(f"Ruling: {ruling}")
    for change in rule.history:
        show(_change_line(change), dim=True)
    show(f"Since version {state.version.number}: {state.version.summary}", dim=True)
    if rule.mechanics and rule.mechanics.stale:
        show("Its mechanics are stale: they were written for other prose.", fg="yellow")
    if with_mechanics and rule.mechanics is None:
        show("It has no mechanics.")
    elif with_mechanics and rule.mechanics:
        for pattern in rule.mechanics.reads:
            show(f"Reads: {pattern}")
        for group, patterns in rule.mechanics.phrases.items():
            for pattern, name in patterns.items():
                show(f"Phrase ({group}): {pattern} -> {name}")
        show(f"\n{rule.mechanics.code}")


def _change_line(change: Change) -> str:
    what = " by ".join(filter(None, [change.kind.capitalize(), change.by]))
    return ", ".join(filter(None, [what, change.date])) + (
        f" ({change.note})" if change.note else ""
    )


@click.command("diff")
@click.argument("versions", metavar="[[OLD] NEW]", nargs=-1, type=int)
@click.option("--rule", metavar="RULE", help="Only this rule or catalogue entry.")
@json_option
def diff_command(versions: tuple[int, ...], rule: str | None, as_json: bool) -> None:
    """Compare two versions, word by word.

    With one version, it shows what that version changed; with none, what the latest did.

    \b
    Example:
      nomictool diff 1 2
    """
    if len(versions) > 2:
        raise click.UsageError("give at most two versions")
    folder = reading(game_path())
    new = log.version_at(folder, versions[-1] if versions else None, None)
    old = folder.versions.get(versions[0] if len(versions) == 2 else new.follows or new.number)
    changes = log.diff(folder, old, new, rule)
    if as_json:
        show_json({"from": old.number, "to": new.number, "changes": list(map(asdict, changes))})
        return
    show(f"From version {old.number} to {new.number}" + (":" if changes else ", nothing differs."))
    show_redline(changes)


@click.command("blame")
@click.argument("rule")
@_version_option
@_at_option
@json_option
def blame_command(rule: str, version: int | None, at: datetime | None, as_json: bool) -> None:
    """Name the proposal behind each sentence of a rule.

    \b
    Example:
      nomictool blame roads/1-2
    """
    folder = reading(game_path())
    chosen = log.version_at(folder, version, at)
    states = log.states_until(folder, rule, chosen)
    blamed = blame(states)
    if as_json:
        head = {"ref": states[-1].ref, "version": chosen.number, "repealed": states[-1].repealed}
        show_json(head | {"sentences": [piece.as_json() for piece in blamed]})
        return
    causes = [
        _cause(piece.changed)
        + (f", after {_cause(piece.written)}" * (piece.written != piece.changed))
        for piece in blamed
    ]
    width = max(map(len, causes), default=0)
    for cause, piece in zip(causes, blamed, strict=True):
        show(f"{cause:{width}}  {piece.text}")
    if states[-1].repealed:
        warn([f"{states[-1].ref} has been repealed"])


def _cause(version: Version) -> str:
    return f"{version.proposal or version.cause} (v{version.number})"


@click.command("search")
@click.argument("words", nargs=-1, required=True)
@click.option("--all", "everywhere", is_flag=True, help="In every version there has been.")
@_version_option
@_at_option
@click.option("--mechanics", is_flag=True, help="In mechanics too.")
@json_option
def search_command(
    words: tuple[str, ...],
    everywhere: bool,
    version: int | None,
    at: datetime | None,
    mechanics: bool,
    as_json: bool,
) -> None:
    """Find words in the rules and the catalogue, or in their history.

    Letter case, line breaks and the style of quotes do not count.

    \b
    Example:
      nomictool search "5 coins" --all
    """
    if everywhere and (version is not None or at):
        raise click.UsageError("--all searches every version: leave out --version and --at")
    search, folder = Search(" ".join(words), mechanics), reading(game_path())
    if everywhere:
        hits = search.in_history(folder)
    else:
        hits = search.in_version(folder, log.version_at(folder, version, at))
    if as_json:
        show_json({"hits": list(map(asdict, hits))})
    elif not hits:
        tell("Nothing found.")
    else:
        for hit in hits:
            title = f" ({hit.title})" if hit.title else ""
            show(f"{hit.ref}{title}, {hit.field}{_period(hit) if everywhere else ''}", bold=True)
            show(f"  {hit.text}")


def _period(hit: Hit) -> str:
    if hit.superseded:
        return f", in superseded version {hit.first}"
    return f", from version {hit.first}" + (f" until {hit.until}" if hit.until else " and in force")
