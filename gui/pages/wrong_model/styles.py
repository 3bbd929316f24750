"""One style for each forecast and each model, on every view."""

from model.blocks.denoising import ModelName
from model.wrong_model.beliefs import ForecastName

from ...plots.series import Style

MODEL_STYLES: dict[ModelName, Style] = {
    "single_bit": Style("single", "solid", "circle"),
    "fresh_bits": Style("fresh", "dashed", "square"),
}
FORECAST_STYLES: dict[ForecastName, Style] = {
    "single_bit": MODEL_STYLES["single_bit"],
    "phi_above_half": MODEL_STYLES["fresh_bits"],
    "phi_mean": Style("purple", "dash-dot", "triangle"),
}
