"""Skill checks and flat checks: what modifies them, and how they come out."""
