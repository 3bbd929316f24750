"""What a screen reader is told of a slider: its value, where Qt would give its position."""

from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

from PySide6.QtGui import QAccessible, QAccessibleValueInterface
from PySide6.QtWidgets import QAccessibleWidget, QWidget
from shiboken6 import Shiboken


class RangeValue(NamedTuple):
    value: float
    text: str
    low: float
    high: float
    step: float


class _Value(QAccessibleValueInterface):
    def __init__(self, read: Callable[[], RangeValue], write: Callable[[float], None]) -> None:
        super().__init__()
        self.read, self._write = read, write

    def currentValue(self) -> float:
        return float(self.read().value)

    def minimumValue(self) -> float:
        return float(self.read().low)

    def maximumValue(self) -> float:
        return float(self.read().high)

    def minimumStepSize(self) -> float:
        return float(self.read().step)

    def setCurrentValue(self, value: Any) -> None:
        self._write(float(value))


class AccessibleSlider(QAccessibleWidget):
    """Takes the place of Qt's own interface to one slider.

    It is registered directly, since a factory is called for every object, even a dying one.
    """

    _registered: ClassVar[list["AccessibleSlider"]] = []
    """Qt deletes each with its slider. PySide does not know that, and must not do it first."""

    def __init__(
        self, slider: QWidget, read: Callable[[], RangeValue], write: Callable[[float], None]
    ) -> None:
        super().__init__(slider, QAccessible.Role.Slider)
        self._value = _Value(read, write)
        QAccessible.registerAccessibleInterface(self)
        self._registered[:] = [*filter(Shiboken.isValid, self._registered), self]

    def text(self, kind: QAccessible.Text) -> str:
        return self._value.read().text if kind == QAccessible.Text.Value else super().text(kind)

    def interface_cast(self, kind: QAccessible.InterfaceType) -> Any:
        # Qt wants a raw pointer. PySide crashes on anything else, None included.
        is_value = kind == QAccessible.InterfaceType.ValueInterface
        return Shiboken.VoidPtr(Shiboken.getCppPointer(self._value)[0] if is_value else 0)
