package budget

import (
	"database/sql"
	"slices"
	"strings"
	"time"
)

// AuditRow is one action, or a run of like ones by the governor.
type AuditRow struct {
	First, Last time.Time
	Count       int
	// Actor is an operator's key, "host", "governor" or "file".
	Actor string
	// Action is one word, or for a refusal "refused" and its [Reason].
	Action string
	Detail string
}

const (
	governorActor = "governor"
	fileActor     = "file"
	refusedAction = "refused "

	// runGap is the silence that ends a run of like rows.
	runGap = time.Hour
	// runReach is how many rows back a run is looked for, since the runs of two
	// reasons often interleave.
	runReach = 16
	// maxBacklogRows bounds the memory of a disk that stays broken.
	maxBacklogRows = 10_000
)

// Record audits an operator's action that took place outside the governor. If
// the disk fails, the row is kept until it can be written.
func (g *Governor) Record(actor, action, detail string) error {
	g.mu.Lock()
	defer g.unlock()
	g.note(actor, action, detail)
	return g.flush()
}

// Audit returns up to limit rows, the latest to begin first.
func (g *Governor) Audit(limit int) (rows []AuditRow, err error) {
	err = g.read(func(t *tx) {
		t.each(func(r *sql.Rows) error {
			var row AuditRow
			err := r.Scan(wallTime{&row.First}, wallTime{&row.Last}, &row.Count, &row.Actor, &row.Action, &row.Detail)
			rows = append(rows, row)
			return err
		}, `SELECT first, last, count, actor, action, detail FROM audit ORDER BY id DESC LIMIT ?`, max(limit, 0))
	})
	return rows, err
}

// note puts a row in the backlog, for the next write.
func (g *Governor) note(actor, action, detail string) {
	wall, rows := g.config.Clock().Wall, g.backlog.rows
	like := slices.IndexFunc(rows, func(r AuditRow) bool {
		return actor == governorActor && r.Actor == actor && r.Action == action && r.Detail == detail
	})
	switch {
	case like >= 0:
		rows[like].Count++
		rows[like].Last = wall
	case len(rows) < maxBacklogRows:
		g.backlog.rows = append(g.backlog.rows, AuditRow{wall, wall, 1, actor, action, detail})
	}
}

// record audits something that stands or falls with the transaction.
func (t *tx) record(actor, action, detail string) {
	t.audit(AuditRow{t.wall, t.wall, 1, actor, action, detail})
}

func (t *tx) audit(row AuditRow) {
	if reason, refused := row.refusal(); refused {
		t.exec(`INSERT INTO refusals VALUES (?, ?) ON CONFLICT DO UPDATE SET count = count + excluded.count`, reason, row.Count)
	}
	if run := t.openRun(row); run != 0 {
		t.exec(`UPDATE audit SET last = ?, count = count + ? WHERE id = ?`, row.Last.UnixMilli(), row.Count, run)
		return
	}
	t.exec(`INSERT INTO audit (first, last, count, actor, action, detail) VALUES (?, ?, ?, ?, ?, ?)`,
		row.First.UnixMilli(), row.Last.UnixMilli(), row.Count, row.Actor, row.Action, row.Detail)
}

// openRun returns the id of the row that this one continues, or 0. Anything
// that an operator does ends every run, so the trail reads in order.
func (t *tx) openRun(row AuditRow) int64 {
	if row.Actor != governorActor {
		return 0
	}
	return value[int64](t, `WITH recent AS (SELECT * FROM audit ORDER BY id DESC LIMIT ?1)
		SELECT coalesce(max(id), 0) FROM recent
		WHERE action = ?2 AND detail = ?3 AND last >= ?4
		AND id > (SELECT coalesce(max(id), 0) FROM recent WHERE actor <> ?5)`,
		runReach, row.Action, row.Detail, row.First.Add(-runGap).UnixMilli(), governorActor)
}

func (r AuditRow) refusal() (Reason, bool) {
	reason, ok := strings.CutPrefix(r.Action, refusedAction)
	return Reason(reason), ok && r.Actor == governorActor
}
