"""A table's own rules: checking, comparing and listing them."""
