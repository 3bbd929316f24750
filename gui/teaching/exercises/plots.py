"""The plots that students read. They are recorded once, and replayed onto any number of sheets."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter, QPicture

from noisycoin.gui.plots.chart import Axis, Chart
from noisycoin.gui.plots.densities import density_axis, prior_curve, summary_marks
from noisycoin.gui.plots.rendering import draw_chart, shared_scene
from noisycoin.gui.theme import Theme
from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.pages.bayes_rule.updating import analyse
from noisycoin.model.pages.summary import Summary

PLOT_SIZE = QSizeF(310, 200)
"""In pixels at normal zoom."""
_TENTHS = tuple((tenth / 10, f"{tenth / 10:g}" if tenth % 2 == 0 else "") for tenth in range(11))

Plots = dict[tuple[Prior, Data], QPicture]


def _recorded(scenario: Scenario, theme: Theme) -> QPicture:
    update, across = analyse(scenario), Axis("The coin's bias, θ", ticks=_TENTHS)
    height = density_axis([update.before, update.theta], across)
    posterior = summary_marks(Summary(update.theta, update.interval), "single", height)
    chart = Chart("", "", across, height, [prior_curve(update.before), *posterior])
    picture, size = QPicture(), PLOT_SIZE * theme.scale
    with QPainter(picture) as painter:
        bounds = QRectF(0, 0, size.width(), size.height())
        draw_chart(painter, bounds, chart, Theme(scale=0.85 * theme.scale))
    return picture


def recorded_plots(scenarios: Iterable[Scenario], theme: Theme) -> Plots:
    """pyqtgraph needs the UI thread, while a recording can be replayed on any."""
    distinct = {(each.prior, each.data): each for each in scenarios}
    with shared_scene():
        return {key: _recorded(scenario, theme) for key, scenario in distinct.items()}


def replay(painter: QPainter, corner: QPointF, picture: QPicture) -> None:
    painter.save()
    painter.translate(corner)
    # Qt would keep the recording's size in inches, and not in the painter's units.
    device = painter.device()
    painter.scale(
        picture.logicalDpiX() / device.logicalDpiX(), picture.logicalDpiY() / device.logicalDpiY()
    )
    painter.drawPicture(0, 0, picture)
    painter.restore()
