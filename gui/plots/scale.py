"""An axis's values as the coordinates of a view box."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.text import formatting

from .chart import Axis

_FAR_PIXELS = 20_000.0


@dataclass(frozen=True)
class Scale:
    """A view coordinate is (value − origin) / unit, after the logarithm on a log axis."""

    axis: Axis
    origin: float
    unit: float
    low: float
    high: float
    per_pixel: float

    @classmethod
    def of(cls, axis: Axis, pixels: float, *, in_pixels: bool = False) -> "Scale":
        """Coordinates are the values themselves, unless `in_pixels` or the span is extreme.

        Qt cannot invert a transform that is very steep or very flat.
        """
        low, high = axis.to_linear(axis.low), axis.to_linear(axis.high)
        if in_pixels or not 1e-6 < high - low < 1e6:
            return cls(axis, low, (high - low) / pixels, 0.0, pixels, 1.0)
        return cls(axis, 0.0, 1.0, low, high, (high - low) / pixels)

    def place(self, value: float) -> float:
        place = (self.axis.to_linear(float(value)) - self.origin) / self.unit
        reach = _FAR_PIXELS * self.per_pixel
        return min(max(place, self.low - reach), self.high + reach)

    def places(self, values: ArrayLike) -> Floats:
        """Held near the plot, since infinities must not reach Qt, nor overflow on the way."""
        places = np.array(values, float, ndmin=1)
        if self.axis.log:
            places = np.log10(np.maximum(places, 5e-324))
        reach = _FAR_PIXELS * self.per_pixel
        least, most = (
            self.origin + self.unit * end for end in (self.low - reach, self.high + reach)
        )
        np.minimum(np.maximum(places, least, out=places), most, out=places)
        return places if (self.origin, self.unit) == (0, 1) else (places - self.origin) / self.unit

    def value(self, place: float) -> float:
        return self.axis.from_linear(self.origin + place * self.unit)

    def pixel(self, value: float) -> float:
        """How many pixels the value lies from the axis's low end."""
        return (self.place(value) - self.low) / self.per_pixel

    def value_at(self, pixel: float) -> float:
        """The value at a pixel, within the axis, and with no more digits than a pixel can mean."""
        axis, value = self.axis, self.value(self.low + pixel * self.per_pixel)
        value = axis.clamp(value)
        if axis.whole:
            return float(min(max(round(value), math.ceil(axis.low)), math.floor(axis.high)))
        step = self.per_pixel * self.unit
        if axis.log:
            return axis.clamp(formatting.rounded(value, max(3, math.ceil(-math.log10(step)))))
        return axis.clamp(round(value, math.ceil(-math.log10(step))))

    def stepped(self, value: float, steps: int) -> float:
        """A step is a hundredth of the axis, or a whole number."""
        if not steps:
            return value
        length = (self.high - self.low) / self.per_pixel
        moved = self.value_at(self.pixel(value) + steps * length / 100)
        if self.axis.whole and moved == round(value):
            return self.value_at(self.pixel(moved + math.copysign(1, steps)))
        return moved
