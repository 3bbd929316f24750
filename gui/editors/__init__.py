"""Controls that show a part of the scenario, and edit it."""
