"""What every command shares: replying, components, autocomplete and errors."""
