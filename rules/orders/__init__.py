"""What every activity goes through: it is ordered, found legal, paid for, rolled and applied."""
