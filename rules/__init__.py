"""The game: synchronous, with no clock, no global dice and no I/O beyond its own data. Start at `rules.play`."""
