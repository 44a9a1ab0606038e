"""A game on disk: its files, its versions and its commits."""
