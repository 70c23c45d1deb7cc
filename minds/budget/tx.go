package budget

import (
	"database/sql"
	"errors"
	"fmt"
	"time"
)

// tx is one transaction on the ledger. After its first error it does nothing
// more and can only roll back, so a run of statements is checked once, at the end.
type tx struct {
	sql  *sql.Tx
	err  error
	now  time.Duration // the ledger's time
	wall time.Time
}

func (t *tx) exec(query string, args ...any) {
	if t.err == nil {
		_, t.err = t.sql.Exec(query, args...)
	}
}

// each calls scan for every row of a query.
func (t *tx) each(scan func(*sql.Rows) error, query string, args ...any) {
	if t.err != nil {
		return
	}
	rows, err := t.sql.Query(query, args...)
	if err != nil {
		t.err = err
		return
	}
	for err == nil && rows.Next() {
		err = scan(rows)
	}
	t.err = errors.Join(err, rows.Err(), rows.Close())
}

// value returns the single value that a query selects, or zero if it selects none.
func value[T any](t *tx, query string, args ...any) (v T) {
	t.each(func(r *sql.Rows) error { return r.Scan(&v) }, query, args...)
	return v
}

// transact runs work in a transaction. The caller holds g.mu.
func (g *Governor) transact(work func(*tx)) error {
	began, err := g.db.Begin()
	if err != nil {
		return err
	}
	now := g.now()
	t := &tx{sql: began, now: now, wall: g.clock.read.Wall}
	if work(t); t.err != nil {
		_ = began.Rollback() // SQLite has often done so already; t.err is the news
		return t.err
	}
	return began.Commit()
}

// read runs work, which changes nothing, on the ledger as it stands.
func (g *Governor) read(work func(*tx)) error {
	g.mu.Lock()
	defer g.unlock()
	if g.fault != nil {
		_ = g.flush() // finds out whether the disk is back; g.fault keeps the answer
	}
	if err := g.transact(work); err != nil {
		return fmt.Errorf("reading the ledger: %w", err)
	}
	return nil
}

// backlog is what has happened but is not yet in the ledger. It outlasts a
// write only while the disk fails.
type backlog struct {
	charges []charge
	rows    []AuditRow
	blocks  []Refusal
	killer  string
}

// write commits the backlog and then work, all or nothing, so that nothing new
// is decided on books that are behind. The caller holds g.mu.
func (g *Governor) write(work func(*tx)) error {
	err := g.transact(func(t *tx) {
		t.catchUp(g.backlog)
		work(t)
		t.saveClock(g.clock)
	})
	if err != nil {
		g.fault = fmt.Errorf("the ledger cannot be written (%w): no call goes out until it can; free some disk space", err)
		g.tell(topic{kind: NoticeDisk}, g.fault.Error())
		return g.fault
	}
	g.backlog, g.fault = backlog{}, nil
	return nil
}

// flush commits the backlog alone.
func (g *Governor) flush() error { return g.write(func(*tx) {}) }

func (t *tx) catchUp(b backlog) {
	for _, c := range b.charges {
		t.settle(c)
	}
	for _, row := range b.rows {
		t.audit(row)
	}
	for _, block := range b.blocks {
		t.exec(`INSERT OR IGNORE INTO blocks VALUES (?, ?)`, block.Reason, block.Detail)
	}
	if b.killer != "" {
		t.exec(`UPDATE state SET killed_by = coalesce(killed_by, ?)`, b.killer)
	}
}

// wallTime scans Unix milliseconds into a time.
type wallTime struct{ into *time.Time }

func (w wallTime) Scan(src any) error {
	var ms sql.NullInt64
	err := ms.Scan(src)
	*w.into = time.UnixMilli(ms.Int64)
	return err
}
