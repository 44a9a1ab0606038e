"""The methods of `Game` that record play, judge it and overrule it."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from nomictool.arguments import File, Time, path, reason, time
from nomictool.game.base import Base, Json, not_judged
from nomictool.problems import Problem

_MOST_WARNINGS = 50  # that an audit prints


class Playing(Base):
    def record(
        self,
        action: str,
        fields: Mapping[str, Any] | None = None,
        *,
        by: str,
        at: Time | None = None,
        anyway: bool = False,
        dry_run: bool = False,
        read_files: bool = False,
    ) -> Json:
        """Only with `read_files` does a value "@NAME" read a file: a player's text never should."""
        from nomictool.keeper.play.fields import as_text
        from nomictool.keeper.play.record import record

        given = (fields or {}) if read_files else as_text(fields or {})
        return self._change(record, by, action, given, at=time(at), anyway=anyway, dry_run=dry_run)

    def actions(self, *, at: Time | None = None, wordings: bool = False) -> Json:
        from nomictool.keeper.play.record import list_actions

        listed, problems = list_actions(self._reading(), time(at), wordings)
        data = {**listed, "warnings": [problem.as_json() for problem in problems]}
        return self._done(listed, data, warnings=problems)

    def load_balances(
        self, file: File, *, by: str = "Keeper", at: Time | None = None, dry_run: bool = False
    ) -> Json:
        from nomictool.keeper.play.balances import load_balances
        from nomictool.keeper.play.fields import player_name

        return self._change(
            load_balances, Path(file), player_name(by), at=time(at), dry_run=dry_run
        )

    def audit(
        self, *, journal: File | None = None, explain: str | None = None, cached: bool = True
    ) -> Json:
        from nomictool.keeper.play.audit import audit_game, explain_entry

        if explain is not None:
            one = explain_entry(self._reading(), explain, path(journal))
            stands = one.verdict.kind in ("legal", "void")
            return self._done(one, warnings=one.verdict.warnings, found=not stands)
        done = audit_game(self._reading(), path(journal), cached=cached)
        warnings: list[Problem | str] = [*done.play.warnings[:_MOST_WARNINGS]]
        if more := len(done.play.warnings[_MOST_WARNINGS:]):
            warnings.append(f"and {more:,} more, which audit --json lists")
        return self._done(done, warnings=warnings, found=not done.clean)

    def state(
        self,
        *,
        journal: File | None = None,
        at: Time | None = None,
        match: str | None = None,
        player: str | None = None,
    ) -> Json:
        from nomictool.keeper.play.state import game_state, narrowed

        folder = self._reading()
        play = game_state(folder, path(journal), time(at))
        warnings: list[Problem | str] = [*folder.unrecorded(), *not_judged(len(play.unjudged))]
        state = narrowed(play.state, [name for name in (match, player) if name is not None])
        return self._done((folder, play.version, state), state, warnings=warnings)

    def void(self, entry: str, *, why: str, by: str | None = None, dry_run: bool = False) -> Json:
        from nomictool.keeper.play.overrule import rule_on_entry

        return self._change(rule_on_entry, "void", entry, reason(why), by=by, dry_run=dry_run)

    def uphold(self, entry: str, *, why: str, by: str | None = None, dry_run: bool = False) -> Json:
        from nomictool.keeper.play.overrule import rule_on_entry

        return self._change(rule_on_entry, "uphold", entry, reason(why), by=by, dry_run=dry_run)

    def set(
        self,
        path: str | list[str],
        value: Any,
        *,
        why: str,
        by: str | None = None,
        at: Time | None = None,
        dry_run: bool = False,
    ) -> Json:
        from nomictool.keeper.play.overrule import rule_on_state

        return self._change(
            rule_on_state, "set", path, value, reason(why), by, time(at), dry_run=dry_run
        )

    def assert_(
        self,
        path: str | list[str],
        value: Any,
        *,
        why: str = "",
        by: str | None = None,
        at: Time | None = None,
        anyway: bool = False,
        dry_run: bool = False,
    ) -> Json:
        from nomictool.keeper.play.overrule import rule_on_state

        why = reason(why, needed=False)
        return self._change(
            rule_on_state, "assert", path, value, why, by, time(at), anyway=anyway, dry_run=dry_run
        )
