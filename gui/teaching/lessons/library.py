"""The lessons on offer, and how far the student has come in them."""

from pathlib import Path

from noisycoin.model.teaching.lessons.lesson import Lesson, Stop
from noisycoin.model.teaching.lessons.reading import built_in_lessons

from .record import Bookmark, Record, store_record, stored_record


class Library:
    """The built-in lessons, and then those that were opened from files."""

    def __init__(self) -> None:
        self._from_files: dict[Path, Lesson] = {}

    @property
    def lessons(self) -> tuple[Lesson, ...]:
        return (*built_in_lessons(), *self._from_files.values())

    def add(self, path: Path, lesson: Lesson) -> None:
        self._from_files[path] = lesson

    def titled(self, title: str) -> Lesson:
        """The lesson with this title, or the first where none has it."""
        return next((each for each in self.lessons if each.title == title), self.lessons[0])

    def course_of(self, lesson: Lesson) -> tuple[Lesson, ...]:
        """The built-in lessons lead on to each other. Any other stands alone."""
        course = built_in_lessons()
        return course if any(each is lesson for each in course) else (lesson,)

    def remember(self, stop: Stop, *, is_last: bool) -> None:
        """Bookmarks a stop, or at a lesson's last one ticks the lesson."""
        finished, title = stored_record().finished, stop.lesson.title
        paths = (str(path) for path, each in self._from_files.items() if each is stop.lesson)
        bookmark = Bookmark(title, stop.number, next(paths, ""))
        store_record(Record(finished | {title}) if is_last else Record(finished, bookmark))
