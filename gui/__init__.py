"""The window: the document, its editors and the pages."""
