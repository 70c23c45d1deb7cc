package store

import (
	"context"
	"database/sql"
	"time"

	"grokbox/world"
)

// DecisionsKept is how many of a human's decisions can be read back.
const DecisionsKept = 1000

// Reachable returns the humans to whom people may reach out.
func (v *View) Reachable(ctx context.Context) ([]string, error) {
	return collect(ctx, v, func(rows *sql.Rows) (human string, err error) { return human, rows.Scan(&human) }, `SELECT human FROM reachable`)
}

// SetReachable lets people reach out to the human, or stops them.
func (c *Conversations) SetReachable(ctx context.Context, on bool) error {
	_, err := c.writer.ExecContext(ctx, `DELETE FROM reachable WHERE human = ? AND NOT ?; INSERT OR IGNORE INTO reachable SELECT ? WHERE ?`, c.human, on, c.human, on)
	return explain(c.path, err)
}

// Decisions returns those that are kept, oldest first.
func (c *Conversations) Decisions(ctx context.Context) ([]world.Decision, error) {
	return collect(ctx, c.View, func(rows *sql.Rows) (d world.Decision, err error) {
		var at int64
		err = rows.Scan(&d.Who, &d.Name, &d.Reached, &d.Reason, &at, &d.Count)
		d.At = time.UnixMilli(at)
		return d, err
	}, `SELECT who, name, reached, reason, at, count FROM decisions WHERE human = ? ORDER BY at, id`, c.human)
}

func (c *Conversations) keepDecisions(tx *sql.Tx, decisions []world.Decision) error {
	for _, d := range decisions {
		result, err := tx.Exec(`UPDATE decisions SET at = ?, count = count + 1
			WHERE id = (SELECT max(id) FROM decisions WHERE human = ? AND who = ?) AND reason = ? AND NOT reached`, d.At.UnixMilli(), c.human, d.Who, d.Reason)
		if err != nil {
			return err
		}
		if repeated, _ := result.RowsAffected(); repeated == 0 {
			_, err = tx.Exec(`INSERT INTO decisions (human, who, name, reached, reason, at, count) VALUES (?, ?, ?, ?, ?, ?, 1);
				DELETE FROM decisions WHERE id IN (SELECT id FROM decisions WHERE human = ? ORDER BY at DESC, id DESC LIMIT -1 OFFSET ?)`,
				c.human, d.Who, d.Name, d.Reached, d.Reason, d.At.UnixMilli(), c.human, DecisionsKept)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
