"""The methods of `Game` that file, mend and resolve proposals."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from nomictool.arguments import Assumed, File, Time, choice, outcomes, reason, require, time
from nomictool.game.base import Base, Json


class Proposing(Base):
    def propose(
        self, file: File, *, replace: bool = False, confirm: bool = False, name: str = ""
    ) -> Json:
        """What was not understood is under "problems", and is filed all the same.

        A spreadsheet that agrees with the catalogue files nothing, and "proposal" is None.
        """
        from nomictool.keeper.proposals.filing import propose

        require(replace or not confirm, "--confirm goes with --replace")
        with self._changing() as folder:
            done = propose(folder, Path(file), replacing=replace, confirmed=confirm, name=name)
        unread = [problem for filed in done.filed for problem in filed.unread]
        return self._done(done, problems=unread, found=bool(unread))

    def mend(
        self,
        proposal: str,
        step: int,
        *,
        why: str,
        english: str | None = None,
        note: bool = False,
        choose: int | None = None,
        nearest: bool = False,
        quote: str | None = None,
        text: str | Callable[[str], str] | None = None,
        place: str | None = None,
        rule: str | None = None,
        match: int | str | None = None,
        void: bool = False,
        at: Time | None = None,
        of: int | None = None,
        assume: Assumed | None = None,
    ) -> Json:
        """`text` is the rule's whole new text, or a function that makes it from the old one."""
        from nomictool.keeper.proposals.mend import Asked, mend
        from nomictool.keeper.proposals.remedies import Occasion

        asked = Asked(english, note, choose, nearest, quote, text, place, rule, match, void)
        why = reason(why)
        way, occasion = asked.way(why), Occasion(time(at), outcomes(assume))
        with self._changing() as folder:
            done = mend(folder, proposal, step, way, why, occasion, of)
        stands = [f"{done.proposal} cannot be applied as it stands"] * bool(done.problems)
        return self._done(done, warnings=[*done.warnings, *stands], problems=done.problems)

    def proposals(self, *, only_open: bool = False) -> Json:
        from nomictool.keeper.proposals.votes import standings

        found = standings(self._reading(), only_open=only_open)
        return self._done(found, {"proposals": [standing.as_json() for standing in found]})

    def resolve(
        self,
        proposal: str = "",
        *more: str,
        due: bool = False,
        at: Time | None = None,
        ruled: str | None = None,
        why: str = "",
        format: str | None = None,
        dry_run: bool = False,
    ) -> Json:
        """`ruled` is "adopted", "rejected" or "withdrawn", whatever the votes say.

        Several proposals, a range or `due` give a list under "resolved". With a `format`, "text"
        is the resolution to post.
        """
        from nomictool.history.proposals import proposal_id
        from nomictool.keeper.proposals.resolve import resolve

        why, typed = reason(why, needed=False), [proposal, *more] if proposal else []
        require(due != bool(typed), "Name the proposals, or give --due.")
        require(bool(ruled) == bool(why), "--as and --why go together")
        require(not (due and ruled), "--as needs the proposals by name")
        ruled = ruled and choice(ruled, ("adopted", "rejected", "withdrawn"), "an outcome")
        format = format and format.lower()
        with self._changing() as folder:
            done = resolve(
                folder, typed, time(at), ruled=ruled, why=why, format=format, dry_run=dry_run
            )
        if not more and [each.proposal for each in done.resolved] == [proposal_id(proposal)]:
            return self._done(
                done, done.resolved[0].as_json() | {"text": done.text, "said": list(done.said)}
            )
        return self._done(done)
