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

        return self._change(import_rulebook, Path(file), book, time(at))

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
        from nomictool.keeper.rules.apply import apply_proposals

        require(proposals or due, "no proposal is named", "Name one, or give --due.")
        require(not (proposals and due), "Name the proposals, or give --due, not both.")
        return self._change(
            apply_proposals, proposals, time(at), outcomes(assume), drop=drop, dry_run=dry_run
        )

    def revoke(
        self, proposal: str, *, why: str, drop: Sequence[int] = (), dry_run: bool = False
    ) -> Json:
        from nomictool.keeper.rules.apply import revoke

        return self._change(revoke, proposal, reason(why), drop=drop, dry_run=dry_run)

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

        return self._change(
            reapply, proposal, reason(why), time(at), outcomes(assume), drop=drop, dry_run=dry_run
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
        return self._change(
            correct, reason(why), time(at), since=since, confirm=confirm, drop=drop, dry_run=dry_run
        )

    def confirm(self, *rules: str, every: bool = False, why: str = "") -> Json:
        from nomictool.keeper.rules.correct import confirm

        require(every != bool(rules), "Name the rules, or give --all.")
        return self._change(confirm, rules, reason(why, needed=False))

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

        return self._change(
            enforce, rule, Path(file), reason(why), since=since, drop=drop, dry_run=dry_run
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
