"""The campaign as PNG and GIF pictures. Each piece of art is drawn in code, cached by size, and stamped into place."""
