-- Whether an entry is play, which a rewind takes back, or the GM's preparation, which it keeps.
ALTER TABLE log ADD COLUMN part TEXT NOT NULL DEFAULT 'play';
UPDATE log SET part = 'aside' WHERE action LIKE 'MarkDone %' OR action LIKE 'Petition %';
UPDATE log SET part = 'preparation' WHERE substr(action, 1, instr(action, ' ') - 1) IN (
    'KeepNote', 'EraseNote', 'DescribeHexes', 'InventFeature', 'AssignLeader', 'PlanEvent', 'UnlockStructure',
    'EditGroup', 'RemoveGroup', 'PlaceSettlement'
);
-- Until now a file or a change of rules was logged without its action, so only its title tells what it was.
UPDATE log SET part = CASE json_extract(CAST(report AS TEXT), '$.title')
    WHEN 'A map is imported' THEN 'preparation'
    WHEN 'The table''s rules change' THEN 'preparation'
    WHEN 'A kingdom is imported' THEN 'import'
    WHEN 'A campaign is imported' THEN 'import'
    WHEN 'A kingdom is imported from Foundry' THEN 'import'
    ELSE 'play' END
WHERE kind = 'action' AND action = '';

-- A Supernatural Solution's extra check was known only by its remark.
UPDATE log SET report = CAST(replace(report, '"remarks":["rolled alongside"', '"alongside":true,"remarks":["rolled alongside"') AS BLOB)
WHERE instr(CAST(report AS TEXT), '"remarks":["rolled alongside"');

-- A hash of the button or menu that an entry used up.
ALTER TABLE log ADD COLUMN press INTEGER;
CREATE INDEX log_presses ON log (press) WHERE press NOT NULL;

-- The states that a rewind can go back to.
CREATE TABLE openings (
    id          INTEGER PRIMARY KEY,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    turn        INTEGER NOT NULL,
    imported    INTEGER NOT NULL, -- it came from a file, at any point of its turn
    document    BLOB    NOT NULL
);
CREATE INDEX openings_by_campaign ON openings (campaign_id);
-- The entry that led to each. A time skip stores its openings as it goes, and they count once its one entry is logged.
-- No key refers to `log`, whose rows are written anew when their snapshots are pruned.
CREATE TABLE openers (
    opening_id  INTEGER PRIMARY KEY,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    entry_id    INTEGER NOT NULL
);
CREATE INDEX openers_by_campaign ON openers (campaign_id, entry_id);
INSERT INTO openings SELECT id, campaign_id, turn, part = 'import', opening FROM log WHERE opening NOT NULL;
INSERT INTO openers SELECT id, campaign_id, id FROM openings;
DROP INDEX log_openings;
ALTER TABLE log DROP COLUMN opening;

-- What each rewind took back. It counts for as long as that rewind stands.
CREATE TABLE rewound (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    entry_id    INTEGER NOT NULL,
    rewind_id   INTEGER NOT NULL,
    whole       INTEGER NOT NULL, -- or else the rewind went to a turn inside this time skip
    PRIMARY KEY (campaign_id, entry_id, rewind_id)
) WITHOUT ROWID;
INSERT INTO rewound
    SELECT rewind.campaign_id, log.id, rewind.id, TRUE
    FROM log AS rewind JOIN log ON log.campaign_id = rewind.campaign_id AND log.id < rewind.id AND log.id > (
        SELECT max(entry_id) FROM openings JOIN openers ON opening_id = openings.id
        JOIN log AS opener ON opener.id = entry_id
        WHERE openings.campaign_id = rewind.campaign_id AND openings.turn = rewind.turn AND entry_id < rewind.id
            AND opener.standing = 'stands'
    )
    WHERE rewind.kind = 'rewind' AND log.kind = 'action';

-- Where each public result stands, so that it can be marked if it is taken back.
CREATE TABLE result_messages (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    entry_id    INTEGER NOT NULL,
    channel_id  INTEGER NOT NULL,
    message_id  INTEGER NOT NULL, -- shared by the results that have joined it
    placement   TEXT    NOT NULL,
    asked       TEXT    NOT NULL, -- JSON: the numbers of the decisions that the entry opened
    PRIMARY KEY (campaign_id, entry_id)
) WITHOUT ROWID;
CREATE INDEX results_by_message ON result_messages (campaign_id, message_id);
