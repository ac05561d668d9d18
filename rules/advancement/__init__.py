"""XP, milestones, levels and feats."""
