"""What leaders do in a turn: planning an order, paying for it, rolling it and applying the result."""
