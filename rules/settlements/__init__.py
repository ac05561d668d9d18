"""Settlements: founding them, building in them, and what their structures give."""
