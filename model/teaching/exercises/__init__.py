"""Seeded problem sheets, with answers from the model."""
