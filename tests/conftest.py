"""The whole suite runs compiled code with bounds checks. They must be asked for before `sim` is imported."""

import os

import pytest

os.environ["CONAN_SIM_BOUNDS_CHECKS"] = "1"
os.environ["COLUMNS"] = "120"  # text is wrapped to the terminal
pytest.register_assert_rewrite("tests.support")
