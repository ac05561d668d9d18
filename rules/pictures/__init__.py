"""State as PNG pictures. All the art is drawn here, once for each size, and then stamped from bounded caches."""
