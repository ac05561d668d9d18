"""The changes that every subject shares: tracks, payments, held modifiers and typed effects."""
