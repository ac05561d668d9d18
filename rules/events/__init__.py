"""Kingdom events."""
