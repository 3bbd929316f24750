"""The application, the window and its menus: the only code that knows all the rest."""
