"""Keep a nomic: apply proposals, publish the rules and audit play.

The names in `__all__` are the Python API. Every other module may change between releases.
"""

from nomictool.game import Game
from nomictool.problems import BadInput, NomicError, Problem, Refusal

__all__ = ["BadInput", "Game", "NomicError", "Problem", "Refusal"]
