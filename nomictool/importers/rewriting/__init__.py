"""Writing an amended rulebook back in the layout that it came in."""
