-- Money is in ten-billionths of a dollar. "age" is the ledger's own time in
-- nanoseconds, which no wall clock moves; "wall" is Unix milliseconds.

-- +goose Up
CREATE TABLE state (
    id        INTEGER PRIMARY KEY CHECK (id = 1),
    age       INTEGER NOT NULL,
    wall      INTEGER NOT NULL,
    boot      TEXT    NOT NULL,
    uptime    INTEGER NOT NULL,
    calls     INTEGER NOT NULL DEFAULT 0,
    killed_by TEXT
) STRICT;

CREATE TABLE caps (
    name       TEXT PRIMARY KEY,
    configured INTEGER NOT NULL, -- the file's cap or the default; -1 is none
    origin     TEXT    NOT NULL, -- which of those two it is
    chosen     INTEGER,          -- an operator's cap, which overrides it
    chosen_by  TEXT    NOT NULL DEFAULT '',
    ahead      INTEGER NOT NULL DEFAULT 0, -- spending ahead of an even pace
    ahead_age  INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;

-- Calls in flight.
CREATE TABLE reservations (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    cue      TEXT    NOT NULL,
    bot      TEXT    NOT NULL,
    kind     TEXT    NOT NULL,
    provider TEXT    NOT NULL,
    amount   INTEGER NOT NULL
) STRICT;

-- One row for each finished call. With the running total, the spend of any
-- window is the difference of two rows.
CREATE TABLE charges (
    age      INTEGER PRIMARY KEY,
    wall     INTEGER NOT NULL,
    bot      TEXT    NOT NULL,
    kind     TEXT    NOT NULL,
    provider TEXT    NOT NULL,
    input    INTEGER NOT NULL,
    cached   INTEGER NOT NULL,
    output   INTEGER NOT NULL,
    cost     INTEGER NOT NULL,
    basis    TEXT    NOT NULL,
    total    INTEGER NOT NULL
) STRICT;

-- The same charges, summed by the hour of the ledger's time.
CREATE TABLE hours (
    hour     INTEGER NOT NULL,
    bot      TEXT    NOT NULL,
    kind     TEXT    NOT NULL,
    provider TEXT    NOT NULL,
    calls    INTEGER NOT NULL,
    input    INTEGER NOT NULL,
    cached   INTEGER NOT NULL,
    output   INTEGER NOT NULL,
    cost     INTEGER NOT NULL,
    PRIMARY KEY (hour, bot, kind, provider)
) STRICT, WITHOUT ROWID;

-- What each provider has charged beyond the limits of its requests.
CREATE TABLE excesses (
    provider TEXT PRIMARY KEY,
    largest  INTEGER NOT NULL,
    total    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE refusals (
    reason TEXT PRIMARY KEY,
    count  INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Breakers that block until an operator resets them.
CREATE TABLE blocks (
    breaker TEXT PRIMARY KEY,
    detail  TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE audit (
    id     INTEGER PRIMARY KEY,
    first  INTEGER NOT NULL,
    last   INTEGER NOT NULL,
    count  INTEGER NOT NULL,
    actor  TEXT    NOT NULL,
    action TEXT    NOT NULL,
    detail TEXT    NOT NULL
) STRICT;
