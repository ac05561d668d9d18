"""The Upkeep phase: Unrest, resources and Consumption."""
