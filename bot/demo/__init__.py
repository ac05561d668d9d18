"""The bot on a simulated Discord in the browser. Needs the `demo` extra."""
