"""The page's formulas."""

from noisycoin.gui.widgets.formulas import Formula

EXACT = Formula(
    r"p(\theta\mid\text{data})\propto p(\theta)\prod_i\left[\theta\,c_1^{s_i}(1-c_1)^{n_i-s_i}"
    r"+(1-\theta)\,c_0^{s_i}(1-c_0)^{n_i-s_i}\right]",
    "The posterior of the rate θ is proportional to its prior, times a factor for each item i "
    "with s ones in n readings. The item is true with chance θ, and then reads 1 with chance c1. "
    "Otherwise it reads 1 with chance c0.",
)
CROWD = Formula(
    r"\text{log odds}\approx\log\frac{\theta}{1-\theta}+\frac{1}{1+(n-1)\,\rho}"
    r"\sum_{\text{readings}}\log\frac{P(\text{reading}\mid 1)}{P(\text{reading}\mid 0)}",
    "An item's log odds are about those of the rate θ, plus the log likelihood ratios of its n "
    "readings, divided by 1 plus n minus 1 times the correlation ρ.",
)
