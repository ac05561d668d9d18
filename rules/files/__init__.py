"""Imports and exports: maps, whole campaigns, Foundry sheets and house rules."""
