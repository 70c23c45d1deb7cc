-- +goose Up
ALTER TABLE state DROP COLUMN wall;

-- What the call costs instead, if the service blocks it.
ALTER TABLE reservations ADD COLUMN fee INTEGER NOT NULL DEFAULT 0;

-- The routes that operators have set over the configured ones.
CREATE TABLE routes (
    cues       TEXT PRIMARY KEY, -- as typed: "all", "glitch", "glitch.reflect"
    provider   TEXT NOT NULL,
    chosen_by  TEXT NOT NULL,
    configured TEXT NOT NULL     -- the configured routes at the time
) STRICT, WITHOUT ROWID;
