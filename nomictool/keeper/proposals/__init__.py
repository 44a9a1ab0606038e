"""Filing proposals, mending their steps, and counting their votes."""
