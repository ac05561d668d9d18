"""Vocabulary and tools that know nothing of any campaign."""
