"""Lessons and exercise sheets, in the window."""
