"""Widgets for notebooks. `Lesson` makes them all."""

from cardlib.ui.lesson import Lesson

__all__ = ["Lesson"]
