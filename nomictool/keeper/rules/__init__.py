"""Changing the rules: each change is a new version."""
