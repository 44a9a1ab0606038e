"""The quick run, `-m "not slow"`, takes a sample of the random cases that CI runs in full."""

import pytest
from hypothesis import settings

USUAL, QUICK = 60, 12  # examples for each Hypothesis test


def examples(full):
    """Settings for a Hypothesis test with more examples than usual."""
    return settings(max_examples=full * settings.default.max_examples // USUAL)


def slow(*values):
    """One case of a parametrized test, which is left to CI."""
    return pytest.param(*values, marks=pytest.mark.slow)


def seeds(count):
    """As many seeds, all slow but the first."""
    return [0, *map(slow, range(1, count))]
