"""Odds, advice and the steward. They read the players' realm, and learn what an activity does by rehearsing it."""
