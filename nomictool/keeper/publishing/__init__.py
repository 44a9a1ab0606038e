"""Putting a game before its players: as text, on a wiki or as a site."""
