"""The sandboxed language in which rules are enforced."""
