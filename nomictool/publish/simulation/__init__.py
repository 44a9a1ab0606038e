"""The results of self-play, as tables and as a page."""
