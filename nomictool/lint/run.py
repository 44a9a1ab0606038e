"""Running every check on a ruleset, or on what a proposal would make of one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from nomictool.amend.result import Amended, StepError
from nomictool.amend.run import rehearse
from nomictool.lint.finding import (
    CHECKS,
    Linted,
    LintedText,
    LintFinding,
    ruleset_passages,
    step_passages,
)
from nomictool.lint.rules import mechanics_findings, missing_rules
from nomictool.lint.slips import slips
from nomictool.lint.spelling import misspelt_words
from nomictool.lint.terms import defined_terms, term_findings
from nomictool.mechanics import drift
from nomictool.problems import did_you_mean
from nomictool.proposal.model import Proposal, Unread
from nomictool.rulebook.model import Ruleset

Rehearse = Callable[[Ruleset, Proposal, Mapping[str, bool]], tuple[Amended, dict[int, StepError]]]


def lint_ruleset(ruleset: Ruleset, earlier: Iterable[Ruleset] = ()) -> Linted:
    """`earlier` are its former versions, which tell what terms were once defined."""
    found = _findings(ruleset, _once_defined(earlier))
    return _report([*found, *_idle_silences(ruleset, found)], ruleset)


def lint_proposal(
    proposal: Proposal,
    ruleset: Ruleset,
    outcomes: Mapping[str, bool],
    earlier: Iterable[Ruleset] = (),
    rehearse: Rehearse = rehearse,
) -> Linted:
    """What the proposal would add to the ruleset's findings. With no rules, its words alone."""
    name = proposal.id or "the proposal"
    steps = {n: step for n, step in enumerate(proposal.steps, 1) if not step.void}
    places = {n: f"{name}, step {n}" for n in steps}
    found = [
        LintFinding(_kind_of_repair(warning), name, warning, origin=proposal.origin)
        for warning in proposal.warnings
    ]
    for n, step in steps.items():
        if isinstance(step, Unread):
            message = "this sentence may change a rule, and was not understood"
            found.append(LintFinding("unread-sentence", places[n], message, step.text, step.origin))
    after, apart = ruleset, list(steps)  # the steps whose words are read by themselves
    if ruleset.books:
        amended, failures = rehearse(ruleset, proposal, outcomes)
        after = drift.settle(ruleset, amended.ruleset)
        apart = [n for n in failures if n in steps and not isinstance(steps[n], Unread)]
        for n in apart:
            remedy = [] if proposal.text else [failures[n].remedy]  # which speaks of YAML keys
            message = " ".join([*failures[n].detail, *remedy])
            found.append(LintFinding("failing-step", places[n], message, origin=steps[n].origin))
        found += [LintFinding("repaired-step", name, w.message, origin=w) for w in amended.warnings]
    formerly = _once_defined(earlier)
    known = Counter((f.check, f.where, f.message) for f in _findings(ruleset, formerly))
    loose = [passage for n in apart for passage in step_passages(places[n], steps[n])]
    for finding in _findings(after, formerly | _once_defined([ruleset]), loose):
        known[finding.check, finding.where, finding.message] -= 1
        if known[finding.check, finding.where, finding.message] < 0:
            found.append(finding)
    return _report(found, after)


def _kind_of_repair(warning: str) -> str:
    return "unclosed-block" if "closed" in warning else "repaired-step"


def _once_defined(rulesets: Iterable[Ruleset]) -> set[str]:
    seen: dict[tuple[str, bool], LintedText] = {}
    for ruleset in rulesets:
        for passage in ruleset_passages(ruleset):
            seen.setdefault((passage.text, passage.is_name), passage)
    return defined_terms(seen.values())


def _findings(
    ruleset: Ruleset, formerly: set[str], loose: Sequence[LintedText] = ()
) -> list[LintFinding]:
    passages = [*ruleset_passages(ruleset), *loose]
    found = [finding for p in passages for finding in (*slips(p), *missing_rules(p, ruleset))]
    found += misspelt_words(passages)
    found += term_findings(passages, formerly)
    found += mechanics_findings(ruleset)
    order = {where: n for n, where in enumerate(dict.fromkeys(p.where for p in passages))}
    return sorted(found, key=lambda finding: order.get(finding.where, len(order)))


def _idle_silences(ruleset: Ruleset, found: list[LintFinding]) -> Iterator[LintFinding]:
    """A silence that hides nothing today would hide tomorrow's slip."""
    heard = {(finding.where, finding.check) for finding in found}
    for ref, rule in ruleset.rules():
        for check in rule.silenced:
            if check not in CHECKS:
                message = f'"{check}" is silenced, but is no check. {did_you_mean(check, CHECKS)}'
                yield LintFinding("idle-silence", ref, message.strip(), origin=rule.origin)
            elif (ref, check) not in heard and check != "idle-silence":
                message = f"{check} is silenced, but finds nothing here"
                yield LintFinding("idle-silence", ref, message, origin=rule.origin)


def _report(found: list[LintFinding], ruleset: Ruleset) -> Linted:
    reasons = {
        (ref, check): why for ref, rule in ruleset.rules() for check, why in rule.silenced.items()
    }
    return Linted(
        tuple(f for f in found if (f.where, f.check) not in reasons),
        tuple((f, reasons[f.where, f.check]) for f in found if (f.where, f.check) in reasons),
    )
