"""Reads a proposal written in English into steps. See docs/reader.md."""

from nomictool.reader.english import read_english, read_proposals

__all__ = ["read_english", "read_proposals"]
