"""Legal moves, bots and what their matches show. All that is particular comes from the rules."""
