"""PDFs as bytes. Their metadata holds a title and the version, and no user or path."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from noisycoin.model.version import VERSION

Draw = Callable[[QPainter, QRectF], None]
"""Draws one page, inside the given bounds."""

PRODUCT = f"Noisy Coin {VERSION}"
_A4_MARGIN_INCHES = 0.65


def pdf_bytes(
    title: str, pages: Iterable[Draw], inches: QSizeF, dpi: int, margin: float = 0.0
) -> bytes:
    """`dpi` is the painter's units to an inch, and `margin` is in inches."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator(PRODUCT)
    writer.setResolution(dpi)
    writer.setPageSize(QPageSize(inches, QPageSize.Unit.Inch))
    writer.setPageMargins(QMarginsF())
    bounds = QRectF(0, 0, inches.width() * dpi, inches.height() * dpi)
    bounds -= QMarginsF(1, 1, 1, 1) * (margin * dpi)
    with QPainter(writer) as painter:
        for number, draw in enumerate(pages):
            if number:
                writer.newPage()
            painter.save()
            draw(painter, QRectF(bounds))
            painter.restore()
    return bytes(buffer.data().data())


def a4_pdf(title: str, pages: Iterable[Draw], scale: float = 1.0) -> bytes:
    """Upright A4 with margins. `Theme(scale=scale).font()` is about 10 points on it.

    At a scale of 1 the bounds are 669 by 998. Letters are spaced more evenly at 2 or 3.
    """
    inches = QPageSize.size(QPageSize.PageSizeId.A4, QPageSize.Unit.Inch)
    return pdf_bytes(title, pages, inches, round(96 * scale), _A4_MARGIN_INCHES)
