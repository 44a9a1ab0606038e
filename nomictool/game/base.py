"""What the methods of `Game` share."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec

from nomictool.problems import Problem
from nomictool.rulebook.words import counted

if TYPE_CHECKING:
    from nomictool.history.folder import Folder

Json = dict[str, Any]
_P = ParamSpec("_P")


@dataclass(frozen=True)
class Base:
    folder: Path

    def __post_init__(self) -> None:
        object.__setattr__(self, "folder", Path(self.folder))  # it may be given as text

    def _reading(self) -> Folder:
        from nomictool.history.folder import reading

        return reading(self.folder)

    def _changing(self) -> AbstractContextManager[Folder]:
        from nomictool.history.folder import changing

        return changing(self.folder)

    def _change(
        self, job: Callable[Concatenate[Folder, _P], Any], /, *args: _P.args, **named: _P.kwargs
    ) -> Json:
        with self._changing() as folder:
            result = job(folder, *args, **named)
        return self._done(result)

    def _done(
        self,
        result: Any,
        data: Json | None = None,
        *,
        warnings: Iterable[Problem | str] | None = None,
        problems: Iterable[Problem] = (),
        found: bool = False,
    ) -> Json:
        """Every job ends here. The command line prints `result`, and exits 1 if it `found` any.

        `data` and `warnings` are the result's own, unless they are given.
        """
        return dict(json.loads(json.dumps(result.as_json() if data is None else data)))

    def _written(self, text: str, warnings: Iterable[Problem | str]) -> str:
        """The same for a job whose result is a text."""
        return text


def not_judged(count: int) -> list[str]:
    return [f"{counted(count, 'entry')} could not be judged: run audit"] if count else []
