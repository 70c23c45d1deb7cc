package store

import (
	"context"
	"database/sql"
	"fmt"
	"iter"
	"runtime"

	"golang.org/x/sync/errgroup"

	"grokbox/world"
)

// daysAtOnce is how many days a scan reads in one query: enough to keep every core decoding, and
// few enough that memory stays flat and no reading lasts long.
const daysAtOnce = 32

const selectToday = `SELECT group_concat(events, '' ORDER BY id) FROM today`

// dayColumns reads a day in one statement whether it is sealed or not, so a seal cannot come between.
const dayColumns = `day, format, cost, events, iif(events IS NULL, (` + selectToday + `), NULL)`

// Day is one day of the record.
type Day struct {
	Number int
	Cost   float64 // US dollars spent on the minds
	Events []world.Event
}

// storedDay is a row of dayColumns.
type storedDay struct {
	number int
	format int
	cost   float64
	sealed []byte
	today  []byte
}

func (d *storedDay) fields() []any { return []any{&d.number, &d.format, &d.cost, &d.sealed, &d.today} }

func (v *View) events(d *storedDay, kinds []world.Kind) (events []world.Event, err error) {
	lines := d.today
	if d.sealed != nil {
		if lines, err = v.unpack(d.sealed); err != nil {
			return nil, err
		}
	}
	if d.format == 1 {
		return decodeEvents(lines, kinds, decodeEvent1)
	}
	return decodeEvents(lines, kinds, decode[world.Event])
}

// Day returns all of one day, or as much as there is of it so far. The error for a day that was
// pruned, was missed or is yet to come says which, and matches [ErrNoDay].
func (v *View) Day(ctx context.Context, day int) (Day, error) {
	for found, err := range v.Days(ctx, day, day) {
		return found, err
	}
	return Day{}, explain(v.path, v.noDay(ctx, day))
}

// Days yields the recorded days from first to last, with their events of the given kinds, or of
// every kind if none is given. Its time goes with the events that it keeps: bodies and memories are
// most of a day.
func (v *View) Days(ctx context.Context, first, last int, kinds ...world.Kind) iter.Seq2[Day, error] {
	return func(yield func(Day, error) bool) {
		for from := first; ; {
			days, err := v.someDays(ctx, from, last, kinds)
			if err != nil {
				yield(Day{}, explain(v.path, err))
				return
			}
			for _, day := range days {
				if !yield(day, nil) {
					return
				}
				from = day.Number + 1
			}
			if len(days) < daysAtOnce {
				return
			}
		}
	}
}

func (v *View) someDays(ctx context.Context, first, last int, kinds []world.Kind) ([]Day, error) {
	strikes, err := v.phrases(ctx)
	if err != nil {
		return nil, err
	}
	var stored []storedDay
	err = v.each(ctx, func(rows *sql.Rows) (bool, error) {
		stored = append(stored, storedDay{})
		return true, rows.Scan(stored[len(stored)-1].fields()...)
	}, `SELECT `+dayColumns+` FROM days WHERE day BETWEEN ? AND ? ORDER BY day LIMIT ?`, first, last, daysAtOnce)
	if err != nil {
		return nil, err
	}
	days := make([]Day, len(stored))
	var decoders errgroup.Group
	decoders.SetLimit(runtime.GOMAXPROCS(0))
	for i, day := range stored {
		decoders.Go(func() error {
			events, err := v.events(&day, kinds)
			days[i] = Day{Number: day.number, Cost: day.cost, Events: strikes.Events(events)}
			return err
		})
	}
	return days, decoders.Wait()
}

// noDay says why a day is not on record.
func (v *View) noDay(ctx context.Context, day int) error {
	about, err := v.about(ctx)
	if err != nil {
		return err
	}
	why := "the town was not running then"
	switch {
	case !about.Opened():
		return fmt.Errorf("day %d %w: the town has yet to open", day, ErrNoDay)
	case day < 1:
		why = "days count from 1"
	case day < about.FirstDay:
		why = "it was pruned"
	case day > about.Tick.Day():
		why = "it has yet to come"
	}
	return fmt.Errorf("day %d %w: %s (the record runs from day %d to day %d)", day, ErrNoDay, why, about.FirstDay, about.Tick.Day())
}
