"""A figure as PNG, SVG or PDF."""

import re

from PySide6.QtCore import QBuffer, QIODevice, Qt
from PySide6.QtGui import QFontInfo, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from .figures import SLIDE, Figure
from .pdf import pdf_bytes

KINDS = {"png": "PNG image", "svg": "SVG drawing", "pdf": "PDF drawing"}

_SLIDE_DPI = 144
_PNG_RATIO = 2
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_EMPTY_GROUP = re.compile(r"<g [^<>]*>\s*</g>\s*")


def image_of(figure: Figure) -> QImage:
    # With an alpha channel, letters get no coloured fringes.
    size, kind = SLIDE.size().toSize() * _PNG_RATIO, QImage.Format
    image = QImage(size, kind.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.scale(_PNG_RATIO, _PNG_RATIO)
        figure.draw(painter, SLIDE)
    per_metre = round(_SLIDE_DPI * _PNG_RATIO / 0.0254)
    image.setDotsPerMeterX(per_metre)
    image.setDotsPerMeterY(per_metre)
    return image.convertToFormat(kind.Format_RGB32)


def _png(figure: Figure, buffer: QBuffer) -> bytes:
    image_of(figure).save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _svg(figure: Figure, buffer: QBuffer) -> bytes:
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # SVG Tiny cannot clip.
    generator.setOutputDevice(buffer)
    generator.setResolution(_SLIDE_DPI)
    generator.setSize(SLIDE.size().toSize())
    generator.setViewBox(SLIDE)
    generator.setTitle(figure.title)
    generator.setDescription(figure.description)
    with QPainter(generator) as painter:
        figure.draw(painter, SLIDE)
    text = _EMPTY_GROUP.sub("", _NOT_IN_XML.sub(" ", bytes(buffer.data().data()).decode()))
    # Qt writes its own name for the system's font, which other programs do not know.
    font = figure.theme.font()
    named, real = f'font-family="{font.family()}"', QFontInfo(font).family()
    return text.replace(named, f"font-family=\"'{real}', sans-serif\"").encode()


def figure_bytes(figure: Figure, kind: str) -> bytes:
    if kind == "pdf":
        return pdf_bytes(figure.title, [figure.draw], SLIDE.size() / _SLIDE_DPI, _SLIDE_DPI)
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    return {"png": _png, "svg": _svg}[kind](figure, buffer)
