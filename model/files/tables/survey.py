"""A data file's readings as the rows of a survey."""

from collections.abc import Mapping

import numpy as np

from noisycoin.model.blocks.prevalence import MAX_GROUPS, MAX_POOL_SIZE, MAX_ROWS, Gold, SurveyRow
from noisycoin.model.errors import InputError

from .readings import Readings
from .words import Meaning


def survey_rows(
    readings: Readings, meanings: Mapping[str, Meaning], pool_size: int = 1
) -> tuple[SurveyRow, ...]:
    """One row for each group and pool size, in the file's order. Missing readings are left out."""
    rows, named = readings.rows, readings.named
    ones, zeros = (counts.sum(axis=1, dtype=np.int64) for counts in (readings.ones, readings.zeros))
    names, places = ["all"], np.zeros(len(ones), np.int64)
    if "group" in named:
        names, places = rows.names(named["group"], "group")
    if len(names) > MAX_GROUPS:
        raise InputError(f"there are {len(names):,} groups, and the limit is {MAX_GROUPS:,}")
    sizes = np.full(len(ones), pool_size)
    if "pool-size" in named:
        sizes = rows.counts(named["pool-size"])
        sizes[(sizes < 0) & (ones + zeros == 0)] = 1
        is_bad = (sizes < 1) | (sizes > MAX_POOL_SIZE)
        rows.refuse(is_bad, f"its pool size must be from 1 to {MAX_POOL_SIZE:,}")
    truths = rows.truths(named["gold"], meanings) if "gold" in named else np.full(len(ones), -1)
    rows.refuse((truths >= 0) & (sizes > 1), "a known truth needs a single subject, not a pool")
    keys, row_of = np.unique(places * (MAX_POOL_SIZE + 1) + sizes, return_inverse=True)
    if len(keys) > MAX_ROWS:
        raise InputError(
            f"there are more pairs of group and pool size than the limit of {MAX_ROWS:,}"
        )
    gold = [counts * (truths == truth) for truth in (1, 0) for counts in (ones, zeros)]
    totals = np.array([np.bincount(row_of, each) for each in (ones + zeros, ones, *gold)], np.int64)
    return tuple(
        SurveyRow(names[place], tested, positive, size, Gold(*known))
        for key, (tested, positive, *known) in zip(keys.tolist(), totals.T.tolist(), strict=True)
        for place, size in [divmod(key, MAX_POOL_SIZE + 1)]
    )
