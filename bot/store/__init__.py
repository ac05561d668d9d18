"""One SQLite file. All SQL lives here."""
