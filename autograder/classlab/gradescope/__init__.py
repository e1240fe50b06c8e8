"""Packaging through otter, and grading inside that package."""
