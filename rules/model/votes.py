"""Votes are saved by seat, so that they hold no member's id or name, and follow a player into another role."""

Votes = dict[int, str]  # the key of the option that each seat chose
