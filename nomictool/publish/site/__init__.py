"""A static site of a game: its rules, proposals, cards, state, matches and audit."""
