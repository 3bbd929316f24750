"""Lessons and exercise sheets."""
