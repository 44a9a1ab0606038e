"""The methods of `Game` that change the rules."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from nomictool.arguments import Assumed, File, Time, outcomes, reason, require, time
from nomictool.game.base import Base, Json


class Amending(Base):
    def import_book(self, file: File, book: str | None = None, *, at: Time | None = None) -> Json:
        """`file` may be the name of a rulebook that comes with nomictool, which needs no `book`."""
        from nomictool.keeper.start import import_rulebook

        return self._change(lambda folder: import_rulebook(folder, Path(file), book, time(at)))

    def apply(
        self,
        *proposals: str,
        due: bool = False,
        at: Time | None = None,
        assume: Assumed | None = None,
        drop: Sequence[int] = (),
        dry_run: bool = False,
    ) -> Json:
        """`assume` maps other proposals to "adopted" or "rejected", and claims to True or False.

        A range such as "p7-p12", like `due`, takes those that are adopted and not yet in force.
        """
        from nomictool.keeper.proposals.choosing import to_apply
        from nomictool.keeper.rules.apply import apply_proposals

        require(proposals or due, "no proposal is named", "Name one, or give --due.")
        require(not (proposals and due), "Name the proposals, or give --due, not both.")
        when, assumed = time(at), outcomes(assume)
        return self._change(
            lambda folder: apply_proposals(
                folder,
                to_apply(folder, proposals, due),
                at=when,
                assume=assumed,
                drop=drop,
                dry_run=dry_run,
            )
        )

    def revoke(
        self, proposal: str, *, why: str, drop: Sequence[int] = (), dry_run: bool = False
    ) -> Json:
        from nomictool.keeper.rules.apply import revoke

        why = reason(why)
        return self._change(
            lambda folder: revoke(folder, proposal, why, drop=drop, dry_run=dry_run)
        )

    def reapply(
        self,
        proposal: str,
        *,
        why: str,
        at: Time | None = None,
        assume: Assumed | None = None,
        drop: Sequence[int] = (),
        dry_run: bool = False,
    ) -> Json:
        from nomictool.keeper.rules.apply import reapply

        why, when, assumed = reason(why), time(at), outcomes(assume)
        return self._change(
            lambda folder: reapply(
                folder, proposal, why, at=when, assume=assumed, drop=drop, dry_run=dry_run
            )
        )

    def reconcile(self, *, dry_run: bool = False) -> Json:
        """Settle a git merge in which two clones each filed or applied proposals."""
        from nomictool.history.commit import sole_writer
        from nomictool.history.folder import find_root
        from nomictool.keeper.rules.reconcile import reconcile

        with sole_writer(root := find_root(self.folder)):
            done = reconcile(root, dry_run=dry_run)
        return self._done(done)

    def correct(
        self,
        *,
        why: str,
        at: Time | None = None,
        since: int | None = None,
        confirm: bool = False,
        drop: Sequence[int] = (),
        dry_run: bool = False,
    ) -> Json:
        from nomictool.keeper.rules.correct import correct

        require(at is None or since is None, "Give --at or --since, not both.")
        why, when = reason(why), time(at)
        return self._change(
            lambda folder: correct(
                folder, why, at=when, since=since, confirm=confirm, drop=drop, dry_run=dry_run
            )
        )

    def confirm(self, *rules: str, every: bool = False, why: str = "") -> Json:
        from nomictool.keeper.rules.correct import confirm

        require(every != bool(rules), "Name the rules, or give --all.")
        return self._change(lambda folder: confirm(folder, rules, reason(why, needed=False)))

    def enforce(
        self,
        rule: str,
        file: File,
        *,
        why: str,
        since: int | None = None,
        drop: Sequence[int] = (),
        dry_run: bool = False,
    ) -> Json:
        from nomictool.keeper.rules.correct import enforce

        why = reason(why)
        return self._change(
            lambda folder: enforce(
                folder, rule, Path(file), why, since=since, drop=drop, dry_run=dry_run
            )
        )

    def whatif(
        self,
        proposal: str | None = None,
        *,
        at: Time | None = None,
        without: str | None = None,
        assume: Assumed | None = None,
    ) -> Json:
        from nomictool.keeper.rules.whatif import what_if, what_if_without

        if proposal and not without:
            return self._done(what_if(self._reading(), proposal, time(at), outcomes(assume)))
        alone = without and not (proposal or at or assume)
        require(alone, "Name a proposal, or give --without ID alone.")
        return self._done(what_if_without(self._reading(), without or ""))
