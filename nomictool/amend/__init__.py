"""Carrying out a proposal's steps on a ruleset."""

from nomictool.amend.result import Amended, StepDone
from nomictool.amend.run import amend

__all__ = ["Amended", "StepDone", "amend"]
