"""The keeper's jobs, one module each. They take a game's folder and never print."""
