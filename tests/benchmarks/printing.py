"""The longest print jobs inside the limits, in CPU seconds. The goal is 5 for each."""

import os
import time
from dataclasses import replace

from noisycoin.gui.shell.application import start_qt
from noisycoin.gui.teaching.exercises.printing import key_pdf, plots_for, sheets_pdf
from noisycoin.gui.teaching.lessons.slides import slides_pdf
from noisycoin.model.progress import ignore_progress
from noisycoin.model.teaching.exercises.sheets import MAX_SHEETS, make_sheets
from noisycoin.model.teaching.exercises.topics import TOPICS
from noisycoin.model.teaching.lessons.entries import MAX_STEPS
from noisycoin.model.teaching.lessons.reading import built_in_lessons


def sheets_and_key():
    sheets = make_sheets(MAX_SHEETS, 7, TOPICS)
    sheets_pdf(sheets, plots_for(sheets), ignore_progress)
    key_pdf(sheets, 7, ignore_progress)


def slides(lessons):
    """One lesson of the most steps allowed, taken from these lessons in turn."""
    steps = [step for lesson in lessons for step in lesson.steps] * MAX_STEPS
    slides_pdf(replace(lessons[0], steps=tuple(steps[:MAX_STEPS])), dark=False)


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    start_qt()
    lessons = built_in_lessons()
    for name, work in {
        f"{MAX_SHEETS} sheets of every topic, and their key": sheets_and_key,
        f"slides of {MAX_STEPS} steps, on every page": lambda: slides(lessons),
        f"slides of {MAX_STEPS} steps, on one page": lambda: slides(lessons[2:3]),
    }.items():
        start = time.process_time()
        work()
        print(f"{name:46}{time.process_time() - start:5.1f} s")


if __name__ == "__main__":
    main()
