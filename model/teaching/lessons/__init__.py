"""Guided lessons: plain files whose numbers come from the model."""
