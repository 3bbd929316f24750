"""Colours and sizes. Every colour meets WCAG AA: 3:1 as a line, and 4.5:1 as text."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication, QToolTip

ColourRole = Literal[
    "text", "muted", "single", "fresh", "green", "purple", "gold", "error",
    "grid", "edge", "paper", "window", "brass",
]  # fmt: skip
"""`single` and `fresh` are the two models' colours. The last five are fills and rulings."""

# (light, dark). The hues are Okabe and Ito's.
_COLOURS: dict[ColourRole, tuple[str, str]] = {
    "text": ("#1b2430", "#e9edf2"),
    "muted": ("#5a6573", "#a6b0bd"),
    "single": ("#0072b2", "#56b4e9"),
    "fresh": ("#d55e00", "#ff8f45"),
    "green": ("#007a59", "#35c79c"),
    "purple": ("#a2487b", "#e29cc4"),
    "gold": ("#8c6400", "#e9c349"),
    "error": ("#b3261e", "#ff9b93"),
    "grid": ("#e9edf1", "#2c343f"),
    "edge": ("#d3d9e0", "#3b4552"),
    "paper": ("#ffffff", "#1d232b"),
    "window": ("#f2f4f7", "#14181e"),
    "brass": ("#f0c24b", "#b8922a"),
}
_VERMILION_TEXT = "#b34d00"
_TEXT_PIXELS = 13


@dataclass(frozen=True)
class Theme:
    dark: bool = False
    scale: float = 1.0
    presenting: bool = False

    def colour(self, colour: ColourRole, opacity: float = 1.0) -> QColor:
        return _colour(_COLOURS[colour][self.dark], opacity)

    def text_colour(self, colour: ColourRole) -> QColor:
        is_too_pale = colour == "fresh" and not self.dark
        return _colour(_VERMILION_TEXT, 1.0) if is_too_pale else self.colour(colour)

    def font(self, size: float = 1.0, *, bold: bool = False) -> QFont:
        return _font(round(_TEXT_PIXELS * self.scale * size), bold)

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def line_width(self, width: float) -> float:
        return width * self.scale * (1.3 if self.presenting else 1.0)


@cache
def _colour(name: str, opacity: float) -> QColor:
    colour = QColor(name)
    colour.setAlphaF(opacity)
    return colour


@cache
def _font(pixels: int, bold: bool) -> QFont:
    font = QFont(QApplication.font().family())
    font.setPixelSize(pixels)
    font.setBold(bold)
    return font


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(theme.colour("grid" if theme.dark else "paper"), theme.colour("window"))
    colours: dict[ColourRole, tuple[QPalette.ColorRole, ...]] = {
        "text": (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        "muted": (role.PlaceholderText,),
        "paper": (role.Base, role.HighlightedText, role.ToolTipBase),
        "window": (role.AlternateBase,),
        "single": (role.Highlight, role.Accent, role.Link, role.LinkVisited),
        "error": (role.BrightText,),
        "edge": (role.Mid,),
    }
    for colour, roles in colours.items():
        for each in roles:
            palette.setColor(each, theme.colour(colour))
    for each in colours["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, each, theme.colour("muted", 0.7))
    return palette


_current = Theme()


def current_theme() -> Theme:
    return _current


def apply_theme(theme: Theme) -> None:
    """Restyles the application. Widgets hear of it as a change of palette or font."""
    global _current
    _current = theme
    # Fusion's outlines and the title bar follow the scheme, which is otherwise the system's.
    scheme = Qt.ColorScheme.Dark if theme.dark else Qt.ColorScheme.Light
    QApplication.styleHints().setColorScheme(scheme)
    QApplication.setPalette(_palette(theme))
    # Fusion outlines a control in a darker shade of the window, which a dark window would swallow.
    outlined = _palette(theme)
    outlined.setColor(QPalette.ColorRole.Window, QColor("#a0abb9" if theme.dark else "#c4ccd6"))
    for kind in ("QCheckBox", "QRadioButton", "QAbstractSpinBox"):
        QApplication.setPalette(outlined, kind)  # type: ignore[arg-type]  # The stub says bytes.
    QToolTip.setPalette(_palette(theme))
    QApplication.setFont(theme.font())
    QToolTip.setFont(theme.font())
