package budget

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
	"time"

	"grokbox/minds/money"
)

// Usage is what the finished calls of one window used and cost.
type Usage struct {
	Sum Share
	// Bots, Providers and Kinds each divide Sum, dearest first.
	Bots, Providers, Kinds []Share
	// Series divides its cost into equal steps of time, oldest first.
	Series []money.Amount
	// PerDay and PerMonth project the recent rate of spending, within the caps.
	PerDay, PerMonth money.Amount
}

// Share is the usage of one bot, provider or kind of cue.
type Share struct {
	Name   string
	Calls  int
	Tokens money.Tokens
	Cost   money.Amount
}

func (s *Share) add(more Share) {
	s.Calls += more.Calls
	s.Tokens.Input += more.Tokens.Input
	s.Tokens.Cached += more.Tokens.Cached
	s.Tokens.Output += more.Tokens.Output
	s.Cost += more.Cost
}

// Usage sums a window, with a series of the given number of steps.
func (g *Governor) Usage(w Window, steps int) (u Usage, err error) {
	err = g.read(func(t *tx) {
		since := t.now - w.Span()
		u = t.shares(since)
		u.Series = t.series(since, w.Span(), steps)
		caps, recent := t.limits(), time.Hour
		if len(g.tight(caps, t.now)) > 0 { // an hour with a visit is no guide to one without
			recent = 7 * Day.Span()
		}
		u.PerDay = min(t.dailyRate(recent), Most(caps, Month)/30)
		u.PerMonth = 30 * u.PerDay
	})
	return u, err
}

// shares reads whole hours from their sums, and single charges only for the
// part of an hour with which the window begins.
func (t *tx) shares(since time.Duration) (u Usage) {
	firstWhole := since/time.Hour + 1
	if since < 0 {
		firstWhole = 0
	}
	t.each(func(r *sql.Rows) error {
		var bot, provider, kind string
		var s Share
		err := r.Scan(&bot, &provider, &kind, &s.Calls, &s.Tokens.Input, &s.Tokens.Cached, &s.Tokens.Output, &s.Cost)
		u.Sum.add(s)
		u.Bots, u.Providers, u.Kinds = credit(u.Bots, bot, s), credit(u.Providers, provider, s), credit(u.Kinds, kind, s)
		return err
	}, `SELECT bot, provider, kind, sum(calls), sum(input), sum(cached), sum(output), sum(cost) FROM (
			SELECT bot, provider, kind, calls, input, cached, output, cost FROM hours WHERE hour >= ?1
			UNION ALL
			SELECT bot, provider, kind, 1, input, cached, output, cost FROM charges WHERE age > ?2 AND age < ?1 * ?3
		) GROUP BY bot, provider, kind`, firstWhole, since, time.Hour)
	for _, shares := range [][]Share{u.Bots, u.Providers, u.Kinds} {
		slices.SortFunc(shares, func(a, b Share) int { return cmp.Or(cmp.Compare(b.Cost, a.Cost), cmp.Compare(a.Name, b.Name)) })
	}
	return u
}

func credit(shares []Share, name string, more Share) []Share {
	i := slices.IndexFunc(shares, func(s Share) bool { return s.Name == name })
	if i < 0 {
		i, shares = len(shares), append(shares, Share{Name: name})
	}
	shares[i].add(more)
	return shares
}

func (t *tx) series(since, span time.Duration, steps int) []money.Amount {
	series := make([]money.Amount, steps)
	before := t.totalAt(since)
	for i := range series {
		end := since + span/time.Duration(steps)*time.Duration(i+1)
		if i == steps-1 {
			end = t.lastCharge()
		}
		after := t.totalAt(end)
		series[i], before = after-before, after
	}
	return series
}

// dailyRate extends recent spending to a day. When spending began within that
// time, it extends the time since then, but no less than a minute.
func (t *tx) dailyRate(recent time.Duration) money.Amount {
	since := t.now - recent
	first := value[time.Duration](t, `SELECT age FROM charges WHERE age > ? ORDER BY age LIMIT 1`, since)
	span := min(max(t.now-first, time.Minute), recent)
	return money.Amount(float64(t.spentSince(since)) * float64(Day.Span()) / float64(span))
}

// pruneBatch is how many charges one transaction deletes, so that a running
// daemon's calls are held up for milliseconds only.
const pruneBatch = 5000

// Prune deletes the records of single calls that no window reaches any more,
// and returns how many. Totals, hourly sums and the audit trail stay.
func (g *Governor) Prune(ctx context.Context) (deleted int, err error) {
	for batch := pruneBatch; batch == pruneBatch && err == nil; {
		if err = ctx.Err(); err != nil {
			break
		}
		err = g.change(func(t *tx) {
			// The last charge before the month stays: its total is the month's baseline.
			t.exec(`DELETE FROM charges WHERE age IN (SELECT age FROM charges
				WHERE age < (SELECT max(age) FROM charges WHERE age <= ?) ORDER BY age LIMIT ?)`, t.now-Month.Span(), pruneBatch)
			batch = value[int](t, `SELECT changes()`)
		})
		if err == nil {
			deleted += batch
		}
	}
	return deleted, err
}
