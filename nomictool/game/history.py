"""The methods of `Game` that look back."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING

from nomictool.arguments import Time, require, time
from nomictool.game.base import Base, Json

if TYPE_CHECKING:
    from nomictool.history.trail import State
    from nomictool.history.version import Version


class LookingBack(Base):
    def log(
        self, rule: str | None = None, *, superseded: bool = False, most: int | None = None
    ) -> Json:
        from nomictool.history import log

        require(rule is None or not superseded, "--all lists versions, and takes no RULE")
        if rule is not None:
            revisions = log.log_revisions(self._reading(), rule, most)
            return self._done(revisions, {"revisions": [each.as_json() for each in revisions]})
        versions = list(log.log_versions(self._reading(), superseded=superseded, most=most))
        return self._done(versions, {"versions": [each.as_json() for each in versions]})

    def show(self, rule: str, *, version: int | None = None, at: Time | None = None) -> Json:
        from nomictool.history import log

        folder = self._reading()
        chosen = log.version_at(folder, version, time(at))
        state = log.states_until(folder, rule, chosen)[-1]
        warnings = folder.unrecorded() if version is None else ()
        return self._done(state, _rule_json(state, chosen), warnings=warnings)

    def diff(self, *versions: int, rule: str | None = None) -> Json:
        """Between two versions; or what one version changed; or what the latest did."""
        from nomictool.history import log

        require(len(versions) < 3, "give at most two versions")
        folder = self._reading()
        new = log.version_at(folder, versions[-1] if versions else None, None)
        old = folder.versions.get(versions[0] if len(versions) == 2 else new.follows or new.number)
        changes = log.diff(folder, old, new, rule)
        data = {"from": old.number, "to": new.number, "changes": list(map(asdict, changes))}
        return self._done((old.number, new.number, changes), data)

    def blame(self, rule: str, *, version: int | None = None, at: Time | None = None) -> Json:
        from nomictool.history import log
        from nomictool.history.trail import blame

        folder = self._reading()
        chosen = log.version_at(folder, version, time(at))
        *_, last = states = log.states_until(folder, rule, chosen)
        blamed = blame(states)
        data: Json = {"ref": last.ref, "version": chosen.number, "repealed": last.repealed}
        data["sentences"] = [piece.as_json() for piece in blamed]
        return self._done(blamed, data, warnings=[f"{last.ref} has been repealed"] * last.repealed)

    def search(
        self,
        words: str,
        *,
        everywhere: bool = False,
        version: int | None = None,
        at: Time | None = None,
        mechanics: bool = False,
    ) -> Json:
        from nomictool.history.log import version_at
        from nomictool.history.search import TextSearch

        narrowed = version is not None or at
        require(
            not (everywhere and narrowed),
            "--all searches every version: leave out --version and --at",
        )
        search, folder = TextSearch(words, mechanics), self._reading()
        if everywhere:
            hits = search.in_history(folder)
        else:
            hits = search.in_version(folder, version_at(folder, version, time(at)))
        return self._done(hits, {"hits": list(map(asdict, hits))})


def _rule_json(state: State, version: Version) -> Json:
    from nomictool.files.yaml_write import as_read_back
    from nomictool.rulebook.model import Entry
    from nomictool.rulebook.stored import catalogue_data, rule_data

    head = {"ref": state.ref, "version": version.number, "changed_in": state.version.number}
    if isinstance(state.thing, Entry):
        return head | {"entry": as_read_back(catalogue_data(state.thing))}
    assert state.thing is not None
    rule = as_read_back(rule_data(state.thing)) | {"text": state.thing.text}
    return head | {"repealed": state.repealed, "rule": rule}
