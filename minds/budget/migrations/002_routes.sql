-- +goose Up
ALTER TABLE state DROP COLUMN wall;

-- The routes that operators have set over the configured ones.
CREATE TABLE routes (
    cues       TEXT PRIMARY KEY, -- as typed: "all", "glitch", "glitch.reflect"
    provider   TEXT NOT NULL,
    chosen_by  TEXT NOT NULL,
    configured TEXT NOT NULL     -- the configured routes at the time
) STRICT, WITHOUT ROWID;
