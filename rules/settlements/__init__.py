"""Settlements: their grids, structures, growth and influence."""
