"""Dealings with freeholds and other groups: fealty, diplomacy, trade and war."""
