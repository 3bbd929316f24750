"""The commands that need no Qt. Each has `add_arguments(parser)` and `run(arguments)`."""
