"""Working the land: roads, clearing, farms, work sites, forts, water, and what they yield."""
