package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"grokbox/world"
)

// privateTables are those that hold anything of a human's.
var privateTables = []string{"conversations", "messages", "message_stems", "standings", "forgotten", "decisions"}

// Forget makes some people forget the human, and deletes some whole conversations. Whatever else the
// people heard stays for as long as another who heard it remembers, and is in no request of theirs again.
func (c *Conversations) Forget(ctx context.Context, people world.Group, whole []world.ID) error {
	if _, err := c.writer.ExecContext(ctx, `PRAGMA temp_store = MEMORY`); err != nil { // or scrub would leave a copy on the disk
		return explain(c.path, err)
	}
	err := transact(c.writer, func(tx *sql.Tx) error {
		args := []any{sql.Named("human", c.human), sql.Named("people", listed(people)), sql.Named("whole", listed(whole))}
		const named, theirs = `(SELECT value FROM json_each(:people))`, `(SELECT id FROM conversations WHERE human = :human)`
		for _, step := range []string{
			`INSERT OR REPLACE INTO forgotten SELECT :human, value, (SELECT coalesce(max(id), 0) FROM messages) FROM json_each(:people)`,
			`DELETE FROM standings WHERE human = :human AND who IN ` + named,
			`DELETE FROM decisions WHERE human = :human AND who IN ` + named,
			`DELETE FROM messages WHERE conversation IN ` + theirs + ` AND (who IN ` + named + ` OR conversation IN (SELECT value FROM json_each(:whole)))`,
			// What everyone in a party of people has forgotten. A circle's name is nobody's key.
			`DELETE FROM messages WHERE conversation IN ` + theirs + ` AND id <= (
				SELECT iif(count(*) = 1 + length(party) - length(replace(party, ',', '')), min(message), 0) FROM conversations c JOIN forgotten f USING (human)
				WHERE c.id = conversation AND instr(',' || party || ',', ',' || f.who || ','))`,
			`DELETE FROM message_stems WHERE conversation IN ` + theirs + ` AND message NOT IN (SELECT id FROM messages)`,
			`DELETE FROM conversations WHERE human = :human AND id NOT IN (SELECT conversation FROM messages)`,
			`DELETE FROM forgotten WHERE human = :human AND NOT EXISTS (SELECT 1 FROM messages WHERE conversation IN ` + theirs + ` AND id <= message)`,
		} {
			if _, err := tx.Exec(step, args...); err != nil {
				return err
			}
		}
		return scrub(tx)
	})
	if err != nil {
		return explain(c.path, err)
	}
	return c.emptyLog(ctx)
}

// scrub writes the private tables afresh. Deleting a row zeroes it, but not the stale copies that a
// B-tree leaves as it moves rows between pages.
func scrub(tx *sql.Tx) error {
	for _, table := range privateTables {
		if _, err := tx.Exec(fmt.Sprintf(`CREATE TEMP TABLE kept AS SELECT * FROM %s; DELETE FROM %[1]s; INSERT INTO %[1]s SELECT * FROM kept; DROP TABLE kept`, table)); err != nil {
			return err
		}
	}
	return nil
}

// emptyLog empties a running town's write-ahead log, which holds the pages as they were. It waits for
// readers between tries and not within one, since that would hold up the tick.
func (c *Conversations) emptyLog(ctx context.Context) error {
	const tries, pause = 100, 50 * time.Millisecond
	if _, err := c.writer.ExecContext(ctx, `PRAGMA busy_timeout = 0`); err != nil {
		return explain(c.path, err)
	}
	for range tries {
		var busy, pages, moved int
		if err := c.writer.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &pages, &moved); err != nil || busy == 0 {
			return explain(c.path, err)
		}
		time.Sleep(pause)
	}
	return errors.New("it is forgotten, but a long read such as a backup keeps a copy in the town's write-ahead log: run this again when that is over")
}
