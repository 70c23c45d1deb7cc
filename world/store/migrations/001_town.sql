-- +goose Up

-- One row: where the town stands.
CREATE TABLE town (
    id    INTEGER PRIMARY KEY CHECK (id = 1),
    seed  INTEGER NOT NULL,
    epoch INTEGER,                    -- Unix milliseconds of tick 0; NULL in a lab run's town
    tick  INTEGER NOT NULL DEFAULT 0,
    state TEXT                        -- the rules' own JSON; NULL until the town opens
) STRICT;

-- One row for each day that was lived. Both blobs are zstd frames with checksums.
CREATE TABLE days (
    day    INTEGER PRIMARY KEY,
    after  INTEGER NOT NULL,          -- the last event before the day
    cost   REAL NOT NULL DEFAULT 0,   -- US dollars
    events BLOB,                      -- JSON, an event a line; NULL while the day is in `today`
    books  BLOB NOT NULL              -- JSON, before the day's first event
) STRICT;
CREATE INDEX days_by_event ON days (after);

-- The events of the day under way, a row for each commit.
CREATE TABLE today (
    id     INTEGER PRIMARY KEY,
    events TEXT NOT NULL
) STRICT;

-- A second copy of each turning point, which outlives its day.
CREATE TABLE chronicle (
    id    INTEGER PRIMARY KEY,
    day   INTEGER NOT NULL,
    who   TEXT NOT NULL,
    whom  TEXT NOT NULL,
    event TEXT NOT NULL
) STRICT;
CREATE INDEX chronicle_by_day ON chronicle (day);

CREATE TABLE strikes (
    event  INTEGER NOT NULL,
    phrase TEXT NOT NULL,
    PRIMARY KEY (event, phrase)
) STRICT, WITHOUT ROWID;
