"""Finds the windows, timers and threads that a test has left behind."""

import gc
import threading
import time

from PySide6.QtCore import QAbstractEventDispatcher, QEvent, QTimer
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import Shiboken

GRACE_SECONDS = 5
"""How long cancelled work has to notice. A test that leaks nothing never waits."""


def _is_window(each):
    return isinstance(each, QWidget) and each.parent() is None


def _is_running(each):
    return isinstance(each, QTimer) and each.isActive()


def living():
    """Every window, running timer and thread."""
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    # A collection could delete an object while Qt is listing it.
    gc.disable()
    try:
        objects = filter(Shiboken.isValid, Shiboken.getAllValidWrappers())
        found = [each for each in objects if _is_window(each) or _is_running(each)]
        # The timers behind `QTimer.singleShot` are children of the event dispatcher.
        found += QAbstractEventDispatcher.instance().children()
    finally:
        gc.enable()
    return found + threading.enumerate()


def leaks_since(before):
    """Names whatever is alive now and was not in `before`, an earlier result of `living`."""
    known, deadline = set(map(id, before)), time.monotonic() + GRACE_SECONDS

    def new():
        return [repr(each) for each in living() if id(each) not in known]

    while new() and time.monotonic() < deadline:
        QApplication.processEvents()
        if new():
            gc.collect()
            time.sleep(0.02)
    return new()
