"""Results and cards as Discord embeds. All text is escaped here, and nowhere else."""
