package main

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"grokbox/minds/budget"
	"grokbox/minds/money"
	"grokbox/world"
	"grokbox/world/store"
)

// crashAudit checks what each crash left against what the viewer saw, what the service was asked,
// and what the crashes before had left.
type crashAudit struct {
	*paidTown
	day     int
	end     world.Tick // where the record ended at the crash before
	events  []world.Event
	books   world.State
	checked int // how many of the viewer's lines

	calls, cutOff int
	charges       []money.Amount
}

// remains copies the databases, so that recovering the real ones is left to the next daemon.
func (a *crashAudit) remains() (dir string) {
	dir = filepath.Join(a.home, "remains")
	a.must(errors.Join(os.RemoveAll(dir), os.Mkdir(dir, 0o700)))
	files, err := filepath.Glob(a.town.Path("*.db*"))
	a.must(err)
	for _, file := range files {
		data, err := os.ReadFile(file)
		a.must(errors.Join(err, os.WriteFile(filepath.Join(dir, filepath.Base(file)), data, 0o600)))
	}
	return dir
}

func (a *crashAudit) check() {
	a.Helper()
	dir := a.remains()
	a.checkTown(dir)
	a.checkLedger(dir)
}

func (a *crashAudit) checkFromTheStart() {
	a.day, a.checked = 0, 0
	a.check()
}

func (a *crashAudit) checkTown(dir string) {
	v, err := store.OpenView(a.Context(), dir)
	a.must(err)
	defer v.Close() //nolint:errcheck // only read
	a.must(v.Check(a.Context()))

	var last world.ID
	for day, err := range v.Days(a.Context(), a.day, a.day+1000) {
		a.must(err)
		a.day = day.Number
		for _, event := range day.Events {
			a.checkEvent(event)
			last = event.ID
		}
	}
	if last != a.books.Last {
		a.Fatalf("the record ends at event %d, and had reached %d", last, a.books.Last)
	}
	stored, err := v.Latest(a.Context())
	a.must(err)
	a.end = stored.Tick
	if !reflect.DeepEqual(stored.Stage, a.books.Stage) {
		a.Fatalf("the minds are\n%+v\nbut all the events come to\n%+v", stored.Stage, a.books.Stage)
	}
	for _, seen := range a.seen[a.checked:] {
		if seen.ID > last {
			a.Fatalf("a viewer saw %+v, which is lost", seen)
		}
		if kept, _ := a.events[seen.ID-1].Entry(); kept != seen {
			a.Fatalf("a viewer saw %+v, which is now %+v", seen, kept)
		}
	}
	a.checked = len(a.seen)
}

func (a *crashAudit) checkEvent(e world.Event) {
	switch {
	case e.ID <= a.books.Last:
		if !reflect.DeepEqual(e, a.events[e.ID-1]) {
			a.Fatalf("event %+v has become %+v", a.events[e.ID-1], e)
		}
		return
	case e.ID != a.books.Last+1 || e.ID > 1 && e.Tick < a.events[e.ID-2].Tick:
		a.Fatalf("event %+v follows event %d", e, a.books.Last)
	case e.Tick <= a.end:
		a.Fatalf("event %+v belongs to a tick that had been lived before the crash", e)
	case e.Memory != nil && slices.ContainsFunc(a.books.Person(e.Who).Mind.Memories, func(m world.Memory) bool {
		return m.ID != e.Memory.ID && m.Tick <= a.end && m.Tick == e.Memory.Tick && m.Text == e.Memory.Text
	}):
		a.Fatalf("%s remembers %+v twice", e.Who, e.Memory)
	}
	a.books.Apply(&e)
	a.events = append(a.events, e)
}

func (a *crashAudit) checkLedger(dir string) {
	a.must(budget.Check(a.Context(), dir))
	db, err := sql.Open("sqlite3", filepath.Join(dir, budget.FileName))
	a.must(err)
	defer db.Close() //nolint:errcheck // only read

	var inFlight, doubled int
	var sum, total, hourly money.Amount
	a.must(db.QueryRow(`SELECT
		(SELECT calls FROM state), (SELECT count(*) FROM reservations),
		(SELECT count(*) FROM charges WHERE basis = 'reservation'),
		(SELECT count(*) - count(DISTINCT cost) FROM charges WHERE basis != 'reservation'),
		(SELECT coalesce(sum(cost), 0) FROM charges), (SELECT coalesce(max(total), 0) FROM charges),
		(SELECT coalesce(sum(cost), 0) FROM hours)`).Scan(&a.calls, &inFlight, &a.cutOff, &doubled, &sum, &total, &hourly))
	charges, served := a.readCharges(db), len(a.service.Calls())
	switch {
	case served > a.calls:
		a.Fatalf("the service got %d calls, and the ledger has %d", served, a.calls)
	case len(charges)+inFlight != a.calls || doubled > 0:
		a.Fatalf("%d calls have %d charges, %d of them doubled, and %d reservations", a.calls, len(charges), doubled, inFlight)
	case sum != total || sum != hourly:
		a.Fatalf("the charges come to %s, the running total to %s and the hours to %s", sum, total, hourly)
	case len(charges) < len(a.charges) || !slices.Equal(charges[:len(a.charges)], a.charges):
		a.Fatalf("the charges were %v and are now %v", a.charges, charges)
	}
	a.charges = charges
}

func (a *crashAudit) readCharges(db *sql.DB) (charges []money.Amount) {
	rows, err := db.Query(`SELECT cost FROM charges ORDER BY age`)
	a.must(err)
	for rows.Next() {
		charges = append(charges, 0)
		a.must(rows.Scan(&charges[len(charges)-1]))
	}
	a.must(rows.Err())
	return charges
}
