"""Data files: from bytes to sheets, to columns, to readings. `importing` joins the steps."""
