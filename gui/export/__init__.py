"""Taking it away: figures, tables of numbers and reports."""
