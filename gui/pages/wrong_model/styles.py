"""One style for each forecast, on every view."""

from model.wrong_model.beliefs import ForecastName

from ...plots.series import Style
from ...plots.two_models import MODEL_STYLES

FORECAST_STYLES: dict[ForecastName, Style] = {
    "single_bit": MODEL_STYLES["single_bit"],
    "phi_above_half": MODEL_STYLES["fresh_bits"],
    "phi_mean": Style("purple", "dash-dot", "triangle"),
}
