"""Scenarios with their exact answers, in the report's own keys, and the tolerances they hold to."""

import json
from pathlib import Path

import numpy as np
import pytest


def cases(name):
    loaded = json.loads((Path(__file__).parent / f"{name}.json").read_text())
    return [pytest.param(case["scenario"], case["expected"], id=case["name"]) for case in loaded]


def assert_matches(found, expected, sd=None, key=""):
    """Summaries within 1e-5 sd, log evidence within 1e-5, and the rest within 1e-6."""
    if expected is None:
        assert found is None, key
    elif isinstance(expected, dict):
        for name, value in expected.items():
            assert_matches(found[name], value, expected.get("sd"), f"{key}.{name}")
    else:
        tolerance = 1e-5 * sd if sd else 1e-5 if key.endswith("log_evidence") else 1e-6
        assert np.shape(found) == np.shape(expected), key
        np.testing.assert_allclose(found, expected, rtol=4e-16, atol=tolerance, err_msg=key)
