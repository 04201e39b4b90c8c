"""Widgets to experiment with, each made for a lesson or two."""
