"""The `/kingdom` commands."""

from discord import app_commands

kingdom = app_commands.Group(name="kingdom", description="The kingdom as a whole")
