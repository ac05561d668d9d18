class StoreError(Exception):
    """The database can't be used as asked. The message tells whoever hosts the bot why, and what to do."""
