"""Data files: from bytes to sheets, to a table, to readings. `importing` joins the steps."""
