"""Exact Bayesian inference on noisy binary data. Nothing here imports Qt.

    >>> from noisycoin.model import Data, Noise, Prior, compare
    >>> both = compare(Prior(1, 1), Noise(0.1, 0.1), Data(trials=10, successes=8))
    >>> round(both.single.p_true, 7)
    0.9999981

The manual's page "From Python" covers these names.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .blocks.data import Data as Data
    from .blocks.items import ItemCounts as ItemCounts
    from .blocks.noise import Noise as Noise
    from .blocks.noise import UncertainRate as UncertainRate
    from .blocks.prevalence import Gold as Gold
    from .blocks.prevalence import SurveyRow as SurveyRow
    from .blocks.prior import Prior as Prior
    from .blocks.scenario import make_scenario as make_scenario
    from .denoising.comparison import Comparison as Comparison
    from .denoising.comparison import compare as compare
    from .denoising.fresh_bits import FreshBits as FreshBits
    from .denoising.single_bit import SingleBit as SingleBit
    from .errors import InputError as InputError
    from .files.scenario_file import load_scenario as load_scenario
    from .files.scenario_file import save_scenario as save_scenario
    from .items.fit import ItemsFit as ItemsFit
    from .items.fit import fit_items as fit_items
    from .numerics.posterior import Posterior as Posterior
    from .numerics.regions import Region as Region
    from .prevalence.difference import Difference as Difference
    from .prevalence.fit import PrevalenceFit as PrevalenceFit
    from .prevalence.fit import estimate_prevalence as estimate_prevalence

# Each is imported on first use, so that a command loads only the modules that it needs.
_MODULES = {
    "Data": ".blocks.data",
    "ItemCounts": ".blocks.items",
    "Noise": ".blocks.noise",
    "UncertainRate": ".blocks.noise",
    "Prior": ".blocks.prior",
    "make_scenario": ".blocks.scenario",
    "Comparison": ".denoising.comparison",
    "compare": ".denoising.comparison",
    "FreshBits": ".denoising.fresh_bits",
    "SingleBit": ".denoising.single_bit",
    "InputError": ".errors",
    "load_scenario": ".files.scenario_file",
    "save_scenario": ".files.scenario_file",
    "ItemsFit": ".items.fit",
    "fit_items": ".items.fit",
    "Posterior": ".numerics.posterior",
    "Region": ".numerics.regions",
    "Gold": ".blocks.prevalence",
    "SurveyRow": ".blocks.prevalence",
    "Difference": ".prevalence.difference",
    "PrevalenceFit": ".prevalence.fit",
    "estimate_prevalence": ".prevalence.fit",
}

# Hidden from type checkers, which would otherwise accept any misspelt name.
if not TYPE_CHECKING:
    __all__ = sorted(_MODULES)

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_MODULES[name], __name__), name)

    def __dir__():
        return __all__
