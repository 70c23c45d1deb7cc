package budget

import "time"

// SkipSyncs spares a test the waits for the disk, which matter only to a power cut.
func (g *Governor) SkipSyncs() error {
	_, err := g.db.Exec(`PRAGMA synchronous = OFF`)
	return err
}

// Backfill gives a new ledger a history of calls at a steady rate, each costing one unit.
func (g *Governor) Backfill(calls int, every time.Duration) error {
	g.clock.age += time.Duration(calls) * every
	return g.change(func(t *tx) {
		t.exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?1)
			INSERT INTO charges SELECT i * ?2, 1800000000000 + i, 'bot' || (i % 4), 'kind' || (i % 5), 'grok', 900, 600, 80, 1, 'reported', i FROM n`, calls, every)
		t.exec(`INSERT INTO hours SELECT age / ?, bot, kind, provider, count(*), sum(input), sum(cached), sum(output), sum(cost)
			FROM charges GROUP BY 1, 2, 3, 4`, time.Hour)
	})
}
