-- The GM's own pictures of the map. A document names one by its digest, so no snapshot holds the file.
CREATE TABLE pictures (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    digest      TEXT    NOT NULL,
    parts       INTEGER NOT NULL, -- it counts as stored only while it has this many
    used        INTEGER NOT NULL DEFAULT 0, -- higher for a later use as the map, and 0 if it was only previewed
    UNIQUE (campaign_id, digest)
);
-- A file is written and read a part at a time, so that other servers' commands can go between.
CREATE TABLE picture_parts (
    picture_id INTEGER NOT NULL REFERENCES pictures ON DELETE CASCADE,
    part       INTEGER NOT NULL,
    bytes      BLOB    NOT NULL,
    PRIMARY KEY (picture_id, part)
);
