"""Keep a nomic: apply proposals, publish the rules and audit play."""
