"""The lesson panel's heading and buttons, around whatever it shows."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout

from noisycoin.gui.editors.controls import button
from noisycoin.gui.widgets.panel import Panel, side_by_side

from .fitting import PanelFitter
from .guide import Guide
from .parts import paragraph, small_button
from .views import LessonList, StepView


class LessonFrame(Panel):
    back_wanted = Signal()
    next_wanted = Signal()

    def __init__(
        self, guide: Guide, contents: LessonList, sheet: StepView, fitter: PanelFitter
    ) -> None:
        super().__init__()
        self._guide, self._heading = guide, paragraph("heading", 0.92, "muted")
        list_title = paragraph("list", 1.25, bold=True)
        list_title.setText("Lessons")
        self.leave_button = small_button("◂ All lessons", "Leave this lesson", "lesson:leave")
        self.close_button = small_button("✕", "Put the lessons away (Ctrl+L)", "lesson:close")
        self._restore = button(
            "Put this step's settings back",
            "The numbers in the text are those of the step's own settings",
            lambda: guide.go_to(guide.index),
            "lesson:restore",
        )
        self.back = button("◂ Back", "Go back (Page Up)", self.back_wanted.emit, "lesson:back")
        self.next = button("", "Go on (Page Down)", self.next_wanted.emit, "lesson:next")
        self.next.setDefault(True)
        navigation = side_by_side(self.back, self.next)
        self._of_a_stop = self._heading, self.leave_button, sheet, navigation
        self._of_the_list = list_title, contents, contents.own_buttons
        top = QHBoxLayout()
        top.setSpacing(0)
        top.addWidget(list_title, 1)
        top.addWidget(self._heading, 1)
        top.addWidget(self.leave_button)
        top.addWidget(self.close_button)
        self.column.setContentsMargins(12, 6, 10, 10)
        self.column.setSpacing(5)
        self.column.addLayout(top)
        for widget in (contents, contents.own_buttons, sheet):
            self.column.addWidget(widget)
        self.column.addWidget(fitter.sidebar_host, 1)
        for widget in (fitter.controls_button, self._restore, navigation):
            self.column.addWidget(widget)

    def show_place(self, *, is_trial: bool) -> None:
        """Shows the list's parts or a stop's, and says where the stop is and what comes next."""
        guide = self._guide
        for widget in self._of_a_stop:
            widget.setVisible(guide.is_teaching)
        for widget in self._of_the_list:
            widget.setVisible(not guide.is_teaching)
        self.update_restore_button()
        if not guide.is_teaching:
            return
        stop, steps = guide.stop, len(guide.stop.lesson.steps)
        place = f"All {steps} steps done" if stop.is_recap else f"Step {stop.number} of {steps}"
        self._heading.setText(f"{stop.lesson.title}\n{place}")
        self.leave_button.setText("◂ Builder" if is_trial else "◂ All lessons")
        self.back.setEnabled(guide.index > 0)
        ending = "Next lesson ▸" if guide.index + 1 < len(guide.stops) else "Finish"
        onward = ending if guide.is_at_end_of_lesson else "Next ▸"
        self.next.setText("Show the answer" if stop.is_asking else onward)
        self.next.setAccessibleName(f"{self.next.text().strip(' ▸')} (Page Down)")
        self.next.setFocus()

    def update_restore_button(self) -> None:
        self._restore.setVisible(self._guide.is_teaching and self._guide.differs_from_step)
