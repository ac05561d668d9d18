"""Skill checks: what modifies them, how they come out, and what can be done about it."""
