"""Rates with their intervals, and whether two samples clearly differ."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import Any


def z_for(risk: float, tests: int = 1) -> float:
    """How many standard errors it takes for all of these two-sided tests to run that risk."""
    return NormalDist().inv_cdf(1 - risk / 2 / max(tests, 1))


USUAL = z_for(0.05)


@dataclass
class Rate:
    count: int = 0
    of: int = 0

    def add(self, happened: bool) -> None:
        self.count += happened
        self.of += 1

    def __str__(self) -> str:
        return f"{self.count} of {self.of}"

    def interval(self, z: float = USUAL) -> tuple[float, float]:
        """Wilson's."""
        if not self.of:
            return 0, 1
        middle = self.count + z * z / 2
        half = z * sqrt(self.count * (self.of - self.count) / self.of + z * z / 4)
        return max(0, (middle - half) / (self.of + z * z)), min(
            1, (middle + half) / (self.of + z * z)
        )

    def apart(self, other: Rate) -> float:
        """The difference, in standard errors."""
        if not self.of or not other.of:
            return 0
        pooled = (self.count + other.count) / (self.of + other.of)
        error = sqrt(pooled * (1 - pooled) * (1 / self.of + 1 / other.of))
        return abs(self.count / self.of - other.count / other.of) / error if error else 0

    def as_json(self) -> dict[str, Any]:
        rate = round(self.count / self.of, 3) if self.of else None
        interval = [round(end, 3) for end in self.interval()]
        return {"count": self.count, "of": self.of, "rate": rate, "interval": interval}


def quantile(counts: Counter[Any], share: float) -> Any:
    left = share * counts.total()
    for value in sorted(counts):
        if (left := left - counts[value]) <= 0:
            return value
    return None


def mean(counts: Counter[int]) -> float:
    return sum(value * n for value, n in counts.items()) / max(counts.total(), 1)


def means_apart(one: Counter[int], other: Counter[int]) -> float:
    """The difference, in standard errors. Small samples show none."""
    if min(one.total(), other.total()) < 10:
        return 0
    variance = 0.0
    for counts in (one, other):
        middle, size = mean(counts), counts.total()
        variance += sum(n * (v - middle) ** 2 for v, n in counts.items()) / (size - 1) / size
    return abs(mean(one) - mean(other)) / sqrt(variance or 1e-9)
