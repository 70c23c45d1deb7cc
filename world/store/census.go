package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"runtime/debug"

	"golang.org/x/sync/errgroup"

	"grokbox/world"
	"grokbox/world/pack"
)

// census is how many rows `people` has, and what from. Those whom the pack writes are numbered from 1,
// and those whom the seed made from pack.FirstMade, so that an edit to the one leaves the other alone.
type census struct {
	written, made int
	size          int // that the population was made at, or 0
	stamp         string
}

func (v *View) census(ctx context.Context) (c census, err error) {
	err = v.db.QueryRowContext(ctx, `SELECT written, made, size, census FROM town`).Scan(&c.written, &c.made, &c.size, &c.stamp)
	return c, err
}

func (c census) total() int { return c.written + c.made }

// number returns that of the nth person, from 0.
func (c census) number(n int) int {
	if n < c.written {
		return n + 1
	}
	return pack.FirstMade + n - c.written
}

// Population returns how many people the town has, on stage or not.
func (v *View) Population(ctx context.Context) (int, error) {
	c, err := v.census(ctx)
	return c.total(), explain(v.path, err)
}

// generated reports whether the seed makes some of a pack's people.
func generated(p *pack.Pack) bool { return p.Population != nil && p.Population.Size > 0 }

// agrees reports whether the rows are those of a pack. It reads none of them.
func (c census) agrees(p *pack.Pack) bool {
	return cmp.Or(p.Stamp(), c.stamp) == c.stamp && (c.size > 0) == generated(p) && (!generated(p) || !p.Population.Asked || p.Population.Size == c.size)
}

// retake brings the rows into line with a pack. Those whom the seed made are made once: other word
// lists would give their memories to strangers.
func (c census) retake(ctx context.Context, tx *sql.Tx, p *pack.Pack) (err error) {
	switch {
	case c.agrees(p):
		return nil
	case c.size > 0 && generated(p) && p.Population.Asked && p.Population.Size != c.size:
		return fmt.Errorf("this town was made with %d people: leave out --population, or make a new one in another folder with --data", c.size)
	case p.Population != nil:
		// A town that runs for years should neither need nor keep much more for its first minute.
		defer debug.FreeOSMemory()
		defer debug.SetGCPercent(debug.SetGCPercent(40))
	}
	forget := func(from, until int) error {
		_, err := tx.Exec(`DELETE FROM people WHERE number >= ? AND number < ?; DELETE FROM terms WHERE block >= ? AND block < ?`, from, until, from/blockSize, until/blockSize)
		return err
	}
	// An index is made far sooner from sorted rows than kept up among unsorted ones.
	if _, err := tx.Exec(`DROP INDEX people_by_key`); err != nil {
		return err
	}
	if stamp := p.Stamp(); stamp != "" && stamp != c.stamp {
		if err = forget(0, pack.FirstMade); err == nil {
			c.stamp = stamp
			c.written, err = enrol(ctx, tx, p.Written())
		}
	}
	var seed int64
	switch {
	case err != nil:
	case !generated(p):
		c.size, c.made, err = 0, 0, forget(pack.FirstMade, 2*pack.FirstMade)
	case c.size == 0:
		if err = tx.QueryRow(`SELECT seed FROM town`).Scan(&seed); err == nil {
			c.size = p.Population.Size
			c.made, err = enrol(ctx, tx, p.Made(uint64(seed), max(c.size-c.written, 0)))
		}
	}
	if err == nil {
		_, err = tx.Exec(`CREATE INDEX people_by_key ON people (key); UPDATE town SET written = ?, made = ?, size = ?, census = ?`, c.written, c.made, c.size, c.stamp)
	}
	return err
}

// row is a resident on the way into `people`.
type row struct {
	*pack.Resident
	text []byte
}

// enrol adds rows for people who come in the order of their numbers, and counts them. Making a person
// takes about as long as storing one, so the two go on side by side.
func enrol(ctx context.Context, tx *sql.Tx, people iter.Seq2[*pack.Resident, error]) (count int, err error) {
	const atOnce = 256
	both, ctx := errgroup.WithContext(ctx)
	batches := make(chan []row, 4)
	send := func(batch []row) {
		select {
		case batches <- batch:
		case <-ctx.Done():
		}
	}
	both.Go(func() error {
		defer close(batches)
		var batch []row
		for r, err := range people {
			if err = cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			text, _ := json.Marshal(r) // it is plain data
			if batch, count = append(batch, row{r, text}), count+1; len(batch) == atOnce {
				send(batch)
				batch = nil
			}
		}
		send(batch)
		return ctx.Err()
	})
	both.Go(func() error { return insertRows(tx, batches) })
	err = both.Wait()
	return count, err
}

func insertRows(tx *sql.Tx, batches <-chan []row) error {
	insert, err := tx.Prepare(`INSERT INTO people (number, key, resident) VALUES (?, ?, ?)`) // it ends with tx
	if err != nil {
		return err
	}
	index := indexer{tx: tx, terms: map[string]*[]byte{}}
	for batch := range batches {
		for _, r := range batch {
			if _, err := insert.Exec(r.Number, string(r.Key), string(r.text)); err != nil {
				return err
			}
			if err := index.add(r.Profile); err != nil {
				return err
			}
		}
	}
	return index.flush()
}

// Resident returns somebody's row, or nil if the town has none.
func (v *View) Resident(ctx context.Context, who world.Key) (*pack.Resident, error) {
	r, err := v.resident(ctx, `key = ? ORDER BY number`, who)
	return r, explain(v.path, err)
}

// Member returns the nth of a circle's members, or for "" of everyone, where pick chooses n from how
// many there are. It returns nil if there are none.
func (v *View) Member(ctx context.Context, circle string, pick func(members int) int) (*pack.Resident, error) {
	number, err := v.member(ctx, circle, pick)
	if err != nil {
		return nil, explain(v.path, err)
	}
	r, err := v.resident(ctx, `number = ?`, number)
	return r, explain(v.path, err)
}

func (v *View) resident(ctx context.Context, where string, arg any) (*pack.Resident, error) {
	var text []byte
	if err := v.db.QueryRowContext(ctx, `SELECT resident FROM people WHERE `+where, arg).Scan(&text); errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return decodeResident(text)
}

func decodeResident(text []byte) (*pack.Resident, error) {
	r, err := decode[pack.Resident](text)
	if err == nil && r.Profile == nil {
		err = unreadable{errors.New("one of its people is garbled")}
	}
	return &r, err
}
