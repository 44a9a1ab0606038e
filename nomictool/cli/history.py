"""The commands that look back: `log`, `show`, `diff`, `blame` and `search`."""

from __future__ import annotations

import textwrap
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from nomictool.cli.options import (
    command,
    in_force_option,
    version_option,
)
from nomictool.cli.output import (
    game,
    show,
    show_redline,
    tell,
)
from nomictool.rulebook.words import listed

if TYPE_CHECKING:
    from nomictool.history.log import Logged, Revised
    from nomictool.history.search import Hit
    from nomictool.history.trail import Blamed, State
    from nomictool.history.version import Version
    from nomictool.rulebook.model import Rule
    from nomictool.rulebook.redline import Changed


@command("log")
@click.argument("rule", required=False)
@click.option("--all", "superseded", is_flag=True, help="Superseded versions too.")
@click.option("-n", "most", type=click.IntRange(1), metavar="N", help="Only the last N.")
def log_command(**given: Any) -> None:
    """List the versions, or one rule's revisions.

    RULE is a ref, an id, a former id or a title, or names a catalogue entry.

    \b
    Example:
      nomictool log -n 10
      nomictool log roads/1-2
    """
    game(_show_revisions if given["rule"] is not None else _show_versions).log(**given)


def _show_versions(versions: list[Logged]) -> None:
    for logged in versions:
        mark = " [superseded]" if logged.superseded else ""
        show(f"Version {logged.version.number}: {logged.version.summary}{mark}", bold=True)
        if logged.changed:
            show(f"  {listed(list(logged.changed), 6)}")


def _show_revisions(revisions: list[Revised]) -> None:
    for revised in revisions:
        version, number = revised.state.version, revised.revision
        name = revised.state.ref + ("" if number is None else f", revision {number}")
        show(f"Version {version.number}: {version.summary}", bold=True)
        show(f"  {name}: {', '.join(revised.changes) or 'its record'}")


@command("show")
@click.argument("rule")
@version_option
@in_force_option
@click.option("--mechanics", is_flag=True, help="Its mechanics too.")
def show_command(mechanics: bool, **given: Any) -> None:
    """Print a rule or a catalogue entry, at any version.

    \b
    Example:
      nomictool show roads/1-2 --at 2026-03-01
    """
    game(partial(_show_state, mechanics)).show(**given)


def _show_state(mechanics: bool, state: State) -> None:
    from nomictool.rulebook.model import Entry, Rule

    if isinstance(state.thing, Rule):
        _show_rule(state, state.thing, mechanics)
    elif isinstance(state.thing, Entry):
        show(state.ref, bold=True)
        for name, value in state.thing.properties.items():
            show(f"{name}: " + textwrap.indent(value, "  ").lstrip())


def _show_rule(state: State, rule: Rule, with_mechanics: bool) -> None:
    from nomictool.files.yaml_read import spelling
    from nomictool.rulebook.wording import deed

    title = f" ({rule.title})" if rule.title else ""
    status = ", repealed" if state.repealed else ""
    show(f"Rule {state.ref}{title}, revision {rule.revision}{status}", bold=True)
    show(f"\n{rule.text.rstrip()}\n")
    for name, value in rule.attributes.items():
        show(f"{name}: {spelling(value)}")
    for ruling in rule.rulings:
        show(f"Ruling: {ruling}")
    for change in rule.history:
        show(deed(change.kind.capitalize(), change.by, change.date, change.note), dim=True)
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


@command("diff")
@click.argument("versions", metavar="[[OLD] NEW]", nargs=-1, type=int)
@click.option("--rule", metavar="RULE", help="Only this rule or catalogue entry.")
def diff_command(versions: tuple[int, ...], rule: str | None) -> None:
    """Compare two versions, word by word.

    With one version, it shows what that version changed; with none, what the latest did.

    \b
    Example:
      nomictool diff 1 2
    """
    game(lambda done: _show_diff(*done)).diff(*versions, rule=rule)


def _show_diff(old: int, new: int, changes: list[Changed]) -> None:
    show(f"From version {old} to {new}" + (":" if changes else ", nothing differs."))
    show_redline(changes)


@command("blame")
@click.argument("rule")
@version_option
@in_force_option
def blame_command(**given: Any) -> None:
    """Name the proposal behind each sentence of a rule.

    \b
    Example:
      nomictool blame roads/1-2
    """
    game(_show_blame).blame(**given)


def _show_blame(blamed: list[Blamed]) -> None:
    causes = [
        _cause(piece.changed)
        + (f", after {_cause(piece.written)}" * (piece.written != piece.changed))
        for piece in blamed
    ]
    width = max(map(len, causes), default=0)
    for cause, piece in zip(causes, blamed, strict=True):
        show(f"{cause:{width}}  {piece.text}")


def _cause(version: Version) -> str:
    return f"{version.proposal or version.cause} (v{version.number})"


@command("search")
@click.argument("words", nargs=-1, required=True)
@click.option("--all", "everywhere", is_flag=True, help="In every version there has been.")
@version_option
@in_force_option
@click.option("--mechanics", is_flag=True, help="In mechanics too.")
def search_command(words: tuple[str, ...], **given: Any) -> None:
    """Find words in the rules and the catalogue, or in their history.

    Letter case, line breaks and the style of quotes do not count.

    \b
    Example:
      nomictool search "5 coins" --all
    """
    game(partial(_show_hits, given["everywhere"])).search(" ".join(words), **given)


def _show_hits(everywhere: bool, hits: list[Hit]) -> None:
    if not hits:
        tell("Nothing found.")
    for hit in hits:
        title = f" ({hit.title})" if hit.title else ""
        show(f"{hit.ref}{title}, {hit.field}{_period(hit) if everywhere else ''}", bold=True)
        show(f"  {hit.text}")


def _period(hit: Hit) -> str:
    if hit.superseded:
        return f", in superseded version {hit.first}"
    return f", from version {hit.first}" + (f" until {hit.until}" if hit.until else " and in force")
