"""`/gm` and its subgroups. Rights are checked in our own code, since Discord's defaults can't name a role."""

from discord import app_commands

gm = app_commands.Group(name="gm", description="The GM's tools")
edit = app_commands.Group(name="edit", description="Correct the game", parent=gm)
table = app_commands.Group(name="table", description="Run the table", parent=gm)
