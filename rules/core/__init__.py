"""What every rule is written with: a realm to read, a game to change, actions, decisions and secrets."""
