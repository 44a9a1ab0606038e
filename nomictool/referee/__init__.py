"""Judging the journal by the mechanics in force."""
