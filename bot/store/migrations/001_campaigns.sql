CREATE TABLE settings (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

-- Ids are never reused, so an old button can't come to mean something new.
CREATE TABLE campaigns (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id      INTEGER NOT NULL,
    head          INTEGER NOT NULL DEFAULT 0, -- the log entry that last changed the document
    next_decision INTEGER NOT NULL DEFAULT 1,
    document      BLOB    NOT NULL            -- JSON, compressed with zlib
);
CREATE INDEX campaigns_by_guild ON campaigns (guild_id);

-- Discord's ids and the running of the table, which undo leaves alone.
CREATE TABLE table_settings (
    campaign_id INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    settings    BLOB NOT NULL -- JSON
);

CREATE TABLE log (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id    INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    interaction_id INTEGER UNIQUE,
    member_id      INTEGER,
    at             INTEGER NOT NULL, -- Unix time
    turn           INTEGER NOT NULL,
    opens_turn     INTEGER NOT NULL,
    kind           TEXT    NOT NULL,
    standing       TEXT    NOT NULL DEFAULT 'stands',
    target         INTEGER,          -- the entry that this one undid, redid or replaced
    action         TEXT    NOT NULL,
    context        BLOB    NOT NULL, -- JSON: the actor and the dice
    report         BLOB    NOT NULL, -- JSON
    snapshot       BLOB,             -- the document before; none if nothing changed, or once it is too old to keep
    opening        BLOB              -- the document after, if it is the first of its turn
);
CREATE INDEX log_by_campaign ON log (campaign_id);
CREATE INDEX log_snapshots ON log (campaign_id) WHERE snapshot NOT NULL;
CREATE INDEX log_openings ON log (campaign_id) WHERE opening NOT NULL;

-- Actions that wait for their member to accept a warning, or to enter a die.
CREATE TABLE confirmations (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    member_id   INTEGER NOT NULL,
    request     BLOB    NOT NULL, -- JSON
    UNIQUE (campaign_id, member_id) ON CONFLICT REPLACE
);
