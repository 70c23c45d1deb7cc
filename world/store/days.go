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

// lines returns a day's events as they are stored.
func (v *View) lines(d *storedDay) ([]byte, error) {
	if d.sealed == nil {
		return d.today, nil
	}
	return v.unpack(d.sealed)
}

func (d *storedDay) decode(lines []byte, kinds []world.Kind) ([]world.Event, error) {
	if d.format == 1 {
		return decodeEvents(lines, kinds, decodeEvent1)
	}
	return decodeEvents(lines, kinds, decode[world.Event])
}

func (v *View) events(d *storedDay, kinds []world.Kind) ([]world.Event, error) {
	lines, err := v.lines(d)
	if err != nil {
		return nil, err
	}
	return d.decode(lines, kinds)
}

// fetchDays returns the first few days of a range, or the last few from the end backward.
func (v *View) fetchDays(ctx context.Context, first, last int, backward bool) (days []storedDay, err error) {
	err = v.each(ctx, func(rows *sql.Rows) (bool, error) {
		days = append(days, storedDay{})
		return true, rows.Scan(days[len(days)-1].fields()...)
	}, `SELECT `+dayColumns+` FROM days WHERE day BETWEEN ? AND ? ORDER BY day `+order(backward)+` LIMIT ?`, first, last, daysAtOnce)
	return days, err
}

func order(backward bool) string {
	if backward {
		return "DESC"
	}
	return "ASC"
}

// storedDays yields all the days of a range.
func (v *View) storedDays(ctx context.Context, first, last int, backward bool) iter.Seq2[storedDay, error] {
	return func(yield func(storedDay, error) bool) {
		for more := true; more; {
			days, err := v.fetchDays(ctx, first, last, backward)
			if err != nil {
				yield(storedDay{}, err)
				return
			}
			for _, day := range days {
				if backward {
					last = day.number - 1
				} else {
					first = day.number + 1
				}
				if !yield(day, nil) {
					return
				}
			}
			more = len(days) == daysAtOnce
		}
	}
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
	stored, err := v.fetchDays(ctx, first, last, false)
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
