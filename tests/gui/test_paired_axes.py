"""Plots that are given one height are drawn with one, whatever each showed before."""

import pytest

PAIRS = [
    ("denoising", "models", "theta", "phi"),
    ("bayes-rule", "predictions", "prior-range", "posterior-range"),
    ("bayes-rule", "predictions", "prior-predictive", "posterior-predictive"),
    ("bayes-rule", "priors", "priors", "posteriors"),
    ("many-tosses", "draws", "binomial", "beta_binomial"),
]


@pytest.mark.parametrize(("page", "view", "left", "right"), PAIRS)
def test_heights_are_shared_again_after_zooming(user, page, view, left, right):
    block = page.replace("-", "_")
    user.load(page=page, **{block: {"view": view}})
    for zoomed, unzoomed in ((100, 1), (8, 3), (3, 2), (20, 10), (5, 12)):
        for zoom, count in ((True, zoomed), (False, unzoomed)):
            data = {"trials": count, "successes": count}
            user.document.edit({f"{block}.zoom": zoom, "data": data, "many_tosses.trials": count})
            user.settle()
        assert user.card(left).chart.y == user.card(right).chart.y
