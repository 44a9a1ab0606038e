"""The method of `Game` that reads mail."""

from nomictool.game.base import Base


class Reading(Base):
    pass
