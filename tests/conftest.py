import gc
import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure():
    gc.set_threshold(5000)  # Faster than the usual 700, and than 50,000.


def pytest_collection():
    gc.disable()


def pytest_collection_finish():
    gc.freeze()  # Modules and test items live to the end, so no collection need look at them.
    gc.enable()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs every program that the tests need, so a skip there is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI allows no skip: {report.longrepr[-1]}"
    return report
