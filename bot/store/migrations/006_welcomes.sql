-- The guilds that the bot has lately joined and welcomed.
CREATE TABLE welcomes (
    guild_id INTEGER PRIMARY KEY,
    joined_at INTEGER NOT NULL
);
