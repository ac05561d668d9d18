"""Levels and feats."""
