"""The lecturer's lesson builder, in a panel beside the pages."""
