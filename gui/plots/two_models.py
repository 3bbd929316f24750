"""How the two denoising models look, on every page that shows them."""

from noisycoin.model.blocks.denoising import ModelName

from .series import Style

MODEL_STYLES: dict[ModelName, Style] = {
    "single_bit": Style("single", "solid", "circle"),
    "fresh_bits": Style("fresh", "dashed", "square"),
}
MODEL_COLOURS = tuple(style.colour for style in MODEL_STYLES.values())
AXIS_LABELS = {
    "θ": "bias of the coin tossed once, θ",
    "φ": "bias of the coin tossed afresh, φ",
}
