"""Starting and ending a kingdom turn, and the forecast of the next."""
