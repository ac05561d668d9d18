"""A table's own rules: reading, checking and changing them."""
