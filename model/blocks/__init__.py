"""The blocks of a scenario. Each parameter declares its range, default and label here."""
