"""Records the README's animation from the real window, frame by frame, and its screenshot.

xvfb-run -a python -m tests.readme_animation
"""

from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtCore import QVariantAnimation
from PySide6.QtTest import QTest

from noisycoin.gui.player import player_of
from tests.benchmarks.stage import open_window
from tests.gui.user import LEFT, pixels

TARGET = Path(__file__).parents[1] / "docs" / "images" / "denoising.gif"
SIZE = (1280, 720)
FRAME = 0.06
SEED = 38
"""Its first ten readings hold two misreadings."""
MOST_BYTES = 2_000_000


class Camera:
    """Stops the window's clocks and moves them itself, so that a busy machine drops no frame."""

    def __init__(self, user):
        self.user, self.frames, self.milliseconds = user, [], []
        self.player = player_of(user.document)
        self.player._timer.setInterval(10**7)

    def shoot(self, seconds=FRAME):
        self.user.settle()
        picture = pixels(self.user.window)
        blue_green_red = picture.view(np.uint8).reshape(*picture.shape, 4)
        self.frames.append(Image.fromarray(blue_green_red[..., 2::-1].copy()))
        self.milliseconds.append(round(1000 * seconds))

    def press(self, name):
        button = self.user.find(name)
        QTest.mousePress(button, LEFT)
        self.shoot(0.35)
        QTest.mouseRelease(button, LEFT)

    def toss(self, count, speed=1):
        self.press(f"data:toss-{count}")
        seconds = 0
        while self.player.is_playing:
            self.player.seek(seconds := seconds + speed * FRAME)
            self.shoot()

    def reveal(self):
        self.press("fresh-process:reveal")
        turning = self.user.view.findChild(QVariantAnimation)
        for moment in range(0, turning.duration(), round(1000 * FRAME)):
            turning.start()
            turning.setCurrentTime(moment)
            self.user.view.refresh()
            self.shoot()
        turning.stop()
        self.user.view.refresh()

    def save(self, path):
        """With one palette for all frames, each holds only what has changed."""
        samples = self.frames[:: len(self.frames) // 8]
        strip = Image.fromarray(np.vstack(samples))
        palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE)
        first, *rest = (f.quantize(palette=palette, dither=Image.Dither.NONE) for f in self.frames)
        first.save(path, save_all=True, append_images=rest, duration=self.milliseconds, loop=0)


def main():
    user = open_window()
    user.window.resize(*SIZE)
    user.load(denoising={"tosses": {"seed": SEED}})
    camera = Camera(user)
    camera.shoot(1.2)
    camera.toss(10, speed=0.8)
    camera.shoot(1)
    camera.reveal()
    camera.shoot(2)
    camera.toss(100, speed=2.5)
    camera.shoot(3)
    camera.save(TARGET)
    size = TARGET.stat().st_size
    print(f"{TARGET.name}: {sum(camera.milliseconds) / 1000:.0f} s, {size:,} bytes")
    assert size < MOST_BYTES
    user.load(page="prevalence")
    user.window.grab().save(str(TARGET.with_name("prevalence.png")))


if __name__ == "__main__":
    main()
