"""The methods of `Game` that check the rules."""

from __future__ import annotations

from nomictool.arguments import Assumed, File, choice, outcomes, reason
from nomictool.game.base import Base, Json


class Checking(Base):
    def lint(
        self, subject: File | None = None, *, kind: str | None = None, assume: Assumed | None = None
    ) -> Json:
        """`subject` is a proposal's id or a file, and `kind` is "rulebook" or "proposal"."""
        from nomictool.keeper.checks import lint

        kind = kind and choice(kind, ("rulebook", "proposal"), "what a file may hold")
        named = None if subject is None else str(subject)
        report, warnings = lint(self.folder, named, outcomes(assume), kind)
        return self._done(report, warnings=warnings, found=bool(report.findings))

    def silence(self, rule: str, check: str, *, why: str, undo: bool = False) -> Json:
        from nomictool.keeper.rules.correct import silence

        return self._change(silence, rule, check, reason(why), undo=undo)

    def test(self, *rules: str) -> Json:
        from nomictool.keeper.checks import try_rules

        tested = try_rules(self._reading(), rules)
        return self._done(tested, found=bool(tested.failures))
