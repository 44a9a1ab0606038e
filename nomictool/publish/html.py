"""The templates of the product's own web pages, in which users' text stays text."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from nomictool.publish.dialects.base import printable


def html_safe(value: object) -> object:
    return printable(value) if type(value) is str else value


def html_templates(folder: Path, finalize: Callable[[object], object] = html_safe) -> Environment:
    return Environment(
        loader=FileSystemLoader(folder),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=finalize,
        trim_blocks=True,
        lstrip_blocks=True,
        optimized=False,  # folding constants takes longer than it saves
    )
