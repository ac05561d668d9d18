"""Activities that wait: for the GM's approval, or on the board for the other leaders' votes."""
