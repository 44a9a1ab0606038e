"""The command line: thin commands over `nomictool.keeper`. Only this package prints."""

from nomictool.cli.main import main

__all__ = ["main"]
