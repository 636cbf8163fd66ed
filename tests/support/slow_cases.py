"""Share a test's cases between `make test` and `make test-all`."""

import pytest


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def first_quick(cases, count=1):
    """All the cases, of which only the first `count` are in the quick run."""
    return [case if at < count else slow(case) for at, case in enumerate(cases)]
