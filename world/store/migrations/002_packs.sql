-- +goose Up

-- No stored row is rewritten, so this takes no longer for an old town: format1.go reads the old ones.
-- From here on `days.books` holds a world.State, and `checkpoint` takes the place of `town.state`.
ALTER TABLE days ADD COLUMN format INTEGER NOT NULL DEFAULT 1;

-- The pack that the town runs: a built-in one by name or, where that is '', the files below.
ALTER TABLE town ADD COLUMN builtin TEXT NOT NULL DEFAULT 'grokbox';
ALTER TABLE town ADD COLUMN pack_dir TEXT NOT NULL DEFAULT ''; -- where they were read, which tells an edit from another town
CREATE TABLE pack (
    position INTEGER PRIMARY KEY,
    name     TEXT NOT NULL,
    text     BLOB NOT NULL            -- a zstd frame
) STRICT;

-- Each setting that the town has had, by the event that brought it.
CREATE TABLE settings (
    id      INTEGER PRIMARY KEY,
    setting TEXT NOT NULL,
    art_of  INTEGER                   -- the earlier one that holds its art, which is most of a setting
) STRICT;

-- The rules' own JSON, in parts.
CREATE TABLE checkpoint (
    part TEXT PRIMARY KEY,
    json TEXT NOT NULL
) STRICT;

-- Everyone: how many the pack writes and the seed made, the size asked for, and the pack's stamp.
ALTER TABLE town ADD COLUMN written INTEGER NOT NULL DEFAULT 0;
ALTER TABLE town ADD COLUMN made INTEGER NOT NULL DEFAULT 0;
ALTER TABLE town ADD COLUMN size INTEGER NOT NULL DEFAULT 0;
ALTER TABLE town ADD COLUMN census TEXT NOT NULL DEFAULT '';
CREATE TABLE people (
    number   INTEGER PRIMARY KEY,
    key      TEXT NOT NULL,
    resident TEXT NOT NULL            -- JSON
) STRICT;
CREATE INDEX people_by_key ON people (key);

-- Who has each word, and who is in each circle: terms.go describes it.
CREATE TABLE terms (
    block   INTEGER NOT NULL,
    term    TEXT NOT NULL,
    numbers BLOB NOT NULL
) STRICT;
CREATE INDEX terms_by_block ON terms (block, term);

-- Those who have left the stage, as they were then.
CREATE TABLE dormant (
    key    TEXT PRIMARY KEY,
    person BLOB NOT NULL              -- a zstd frame of JSON
) STRICT;

-- The memories that people started with and, where the pack sets no cap, all but their sightings.
CREATE TABLE memories (
    id         INTEGER PRIMARY KEY,
    who        TEXT NOT NULL,
    nth        INTEGER NOT NULL,      -- of theirs, from 1, so that counting them reads one row
    tick       INTEGER NOT NULL,
    kind       TEXT NOT NULL,
    tag        TEXT NOT NULL,
    importance INTEGER NOT NULL,
    circle     TEXT NOT NULL,         -- the others who may read it, with spaces between
    about      TEXT NOT NULL,
    place      TEXT NOT NULL,
    text       TEXT NOT NULL
) STRICT;
CREATE INDEX memories_past ON memories (who) WHERE tag = 'past';
CREATE INDEX memories_by_person ON memories (who);

-- Which of them have each stem: see appendTokens. It merges a little with each commit, and never all at once.
CREATE VIRTUAL TABLE memory_stems USING fts4(stems, content="", matchinfo=fts3, order=desc);
INSERT INTO memory_stems (memory_stems) VALUES ('automerge=8');

-- How many steps a phrase is from the words that were struck: see world.Lineage.
ALTER TABLE strikes ADD COLUMN remove INTEGER NOT NULL DEFAULT 0;

-- The landmarks of each pair that has been parted, by their keys in order.
CREATE TABLE landmarks (
    first    TEXT NOT NULL,
    second   TEXT NOT NULL,
    key      TEXT NOT NULL,
    landmark TEXT NOT NULL,           -- JSON
    PRIMARY KEY (first, second, key)
) STRICT, WITHOUT ROWID;
CREATE INDEX landmarks_by_second ON landmarks (second);

-- What circles remember. Who may read one is whoever is in the circle at the time.
CREATE TABLE shared (
    id     INTEGER PRIMARY KEY,
    circle TEXT NOT NULL,
    memory TEXT NOT NULL              -- JSON
) STRICT;
CREATE INDEX shared_by_circle ON shared (circle);
-- 1 in a lab copy of a sealed town that has taken human text, for good.
ALTER TABLE town ADD COLUMN breached INTEGER NOT NULL DEFAULT 0;

-- All that passes between humans and an open town's people. Only store.Conversations reads it.
CREATE TABLE conversations (
    id    INTEGER PRIMARY KEY,
    human TEXT NOT NULL,              -- "host", or a key's fingerprint
    party TEXT NOT NULL,
    UNIQUE (human, party)
) STRICT;
CREATE TABLE messages (
    id           INTEGER PRIMARY KEY AUTOINCREMENT, -- never used again, since `forgotten` points to them
    conversation INTEGER NOT NULL,
    tag          TEXT NOT NULL,
    who          TEXT NOT NULL,
    name         TEXT NOT NULL,
    text         TEXT NOT NULL,
    thought      TEXT NOT NULL,
    source       TEXT NOT NULL,
    pending      INTEGER NOT NULL,
    tick         INTEGER NOT NULL,
    at           INTEGER NOT NULL,    -- Unix milliseconds
    shape        INTEGER NOT NULL
) STRICT;
CREATE INDEX messages_by_tag ON messages (conversation, tag);
CREATE INDEX messages_pending ON messages (conversation) WHERE pending;
-- Plain rows, since the full-text index only marks what is deleted from it.
CREATE TABLE message_stems (
    conversation INTEGER NOT NULL,
    stem         INTEGER NOT NULL,
    message      INTEGER NOT NULL,
    PRIMARY KEY (conversation, stem, message)
) STRICT, WITHOUT ROWID;
CREATE TABLE standings (
    human TEXT NOT NULL,
    who   TEXT NOT NULL,
    json  TEXT NOT NULL,
    PRIMARY KEY (human, who)
) STRICT, WITHOUT ROWID;
-- The last message that somebody has forgotten, of those that others still remember.
CREATE TABLE forgotten (
    human   TEXT NOT NULL,
    who     TEXT NOT NULL,
    message INTEGER NOT NULL,
    PRIMARY KEY (human, who)
) STRICT, WITHOUT ROWID;
-- The humans to whom people may reach out, and each decision whether to.
CREATE TABLE reachable (human TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
CREATE TABLE decisions (
    id      INTEGER PRIMARY KEY,
    human   TEXT NOT NULL,
    who     TEXT NOT NULL,
    name    TEXT NOT NULL,
    reached INTEGER NOT NULL,
    reason  TEXT NOT NULL,
    at      INTEGER NOT NULL,
    count   INTEGER NOT NULL
) STRICT;

-- Which of the chronicle's events are major: about ten in a real day.
CREATE TABLE majors (
    id     INTEGER PRIMARY KEY,
    day    INTEGER NOT NULL,
    weight INTEGER NOT NULL
) STRICT;
CREATE INDEX majors_by_weight ON majors (weight);

-- What a lab run ran with, from each tick at which that changed.
CREATE TABLE setups (
    tick  INTEGER PRIMARY KEY,
    setup TEXT NOT NULL               -- JSON
) STRICT;

-- A lab run's calls. Those of a live town are in its ledger.
CREATE TABLE calls (
    id       INTEGER PRIMARY KEY,
    tick     INTEGER NOT NULL,
    who      TEXT NOT NULL,
    kind     TEXT NOT NULL,
    provider TEXT NOT NULL,
    model    TEXT NOT NULL,
    outcome  TEXT NOT NULL,
    input    INTEGER NOT NULL,
    cached   INTEGER NOT NULL,
    output   INTEGER NOT NULL,
    cost     REAL NOT NULL,           -- US dollars
    wording  BLOB                     -- a zstd frame of JSON, under --record
) STRICT;
