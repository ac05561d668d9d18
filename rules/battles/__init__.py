"""Battles. The core, from `fight` to `turns`, needs only a battle and dice. `course` joins it to the game."""
