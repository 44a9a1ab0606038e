"""Redlines on a terminal."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from nomictool.cli.common import printable, show, styled

if TYPE_CHECKING:
    from nomictool.publish.redline import Changed, Field

_MARKS = {"removed": ("[-", "-]", "red"), "added": ("{+", "+}", "green")}
_CONTEXT = 12  # words kept on each side of a change


def show_redline(changes: Sequence[Changed]) -> None:
    """Removed words are red and in [- -], added ones green and in {+ +}."""
    for changed in changes:
        title = f" ({changed.title})" if changed.title and changed.title not in changed.ref else ""
        show(f"\n{changed.kind} {changed.ref}{title}: {changed.change}", bold=True)
        for field in changed.fields:
            marked = _marked(field)
            if "\n" in marked or len(click.unstyle(marked)) > 70:
                show(f"  {field.name}:", dim=True)
                click.echo(textwrap.indent(marked, "    "))
            else:
                click.echo(f"  {styled(field.name + ':', dim=True)} {marked}")


def _marked(field: Field) -> str:
    pieces = []
    for index, run in enumerate(field.runs):
        if run.kind in _MARKS:
            opening, closing, colour = _MARKS[run.kind]
            lines = f"{opening}{run.text}{closing}".split("\n")
            pieces.append("\n".join(styled(line, fg=colour) if line else "" for line in lines))
        else:
            first, last = index == 0, index == len(field.runs) - 1
            pieces.append(printable(_shortened(run.text, field.code, first, last)))
    return "".join(pieces)


def _shortened(text: str, code: bool, first: bool, last: bool) -> str:
    """Unchanged text, cut down to what stands next to a change."""
    gap, keep = ("\n", 3) if code else (" ", _CONTEXT)
    parts = text.split(gap)
    head, tail = [] if first else parts[:keep], [] if last else parts[-keep:]
    if len(parts) <= len(head) + len(tail) + keep:
        return text
    return gap.join([*head, "…", *tail])
