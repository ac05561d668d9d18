-- Work that is still to do. A row goes only once its work is done, and its id is never reused.
CREATE TABLE timers (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    kind        TEXT    NOT NULL,
    about       INTEGER NOT NULL, -- a time, a turn or a log entry, by kind
    due_at      INTEGER NOT NULL, -- Unix time
    failures    INTEGER NOT NULL DEFAULT 0,
    UNIQUE (campaign_id, kind, about) ON CONFLICT REPLACE
);
CREATE INDEX timers_by_time ON timers (due_at);
