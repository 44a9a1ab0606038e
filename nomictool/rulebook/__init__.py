"""The ruleset: its model, its stored form, addresses within a text, and importers."""
