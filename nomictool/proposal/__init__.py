"""A proposal and its steps, as data."""
