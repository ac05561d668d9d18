"""Odds, advice and the steward. They read the players' view, and judge an activity by playing it on a copy."""
