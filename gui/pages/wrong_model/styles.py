"""One style for each forecast, on every view."""

from noisycoin.gui.plots.series import Style
from noisycoin.gui.plots.two_models import MODEL_STYLES
from noisycoin.model.pages.wrong_model.forecasts import ForecastName

FORECAST_STYLES: dict[ForecastName, Style] = {
    "single_bit": MODEL_STYLES["single_bit"],
    "phi_above_half": MODEL_STYLES["fresh_bits"],
    "phi_mean": Style("purple", "dash-dot", "triangle"),
}
