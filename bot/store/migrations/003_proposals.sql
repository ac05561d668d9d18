-- A change that has been shown to a GM, and waits for Apply. A table has one at most.
CREATE TABLE proposals (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL UNIQUE ON CONFLICT REPLACE REFERENCES campaigns ON DELETE CASCADE,
    report      BLOB    NOT NULL, -- JSON: what was shown
    action      BLOB    NOT NULL  -- compressed with zlib
);
