"""What the user changes during lessons, which belongs neither to a lesson nor to their own file."""

from noisycoin.model.blocks.own_work import has_own_readings, same_work
from noisycoin.model.blocks.scenario import Scenario


class LessonEdits:
    """Remembers how the user left each step that they changed."""

    def __init__(self) -> None:
        self._stored: list[Scenario] = []
        self._edits: list[Scenario] = []
        self._handed_over = 0

    def mark_stored(self, scenario: Scenario) -> None:
        """Notes a scenario that cannot be lost: a lesson's own, or one that has been saved."""
        if scenario not in self._stored:
            self._stored.append(scenario)

    def _is_stored(self, scenario: Scenario) -> bool:
        return any(same_work(scenario, each) for each in reversed(self._stored))

    def record(self, scenario: Scenario) -> None:
        """Notes the scenario on show as a step is left."""
        if not self._is_stored(scenario) and scenario not in self._edits[self._handed_over :]:
            self._edits.append(scenario)

    def hand_over(self) -> list[Scenario]:
        """The edits since the last call, oldest first, for the user's undo history."""
        edits, self._handed_over = self._edits[self._handed_over :], len(self._edits)
        return edits

    def unsaved(self, own: Scenario, on_show: Scenario | None) -> list[Scenario]:
        """The edits to ask about before they go, oldest first.

        These are the step on show, if it was changed, and any earlier one whose readings are
        held nowhere else. A slider that was moved some steps ago is left to Undo.
        """
        unsaved = [on_show] if on_show and not self._is_stored(on_show) else []
        for edit in filter(has_own_readings, reversed(self._edits)):
            holders = (own, *unsaved, *self._stored)
            if not any(each.data.readings.startswith(edit.data.readings) for each in holders):
                unsaved.insert(0, edit)
        return unsaved
