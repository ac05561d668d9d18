"""The Commerce and Leadership activities that belong to no other subject."""
