"""Kingdom events: drawing one, placing it, rolling for it and ending it."""
