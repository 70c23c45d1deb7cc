package tui

import (
	"sync"
	"time"
)

// A crowd is woken a row at a time. All at once, it would keep every core busy for long enough to
// hold up a key press or a newcomer. The last row is still well within the tick.
const (
	rowSeats = 500
	rowCount = 4
	rowGap   = 20 * time.Millisecond
)

// seating is every seat at a studio. The zero value is empty.
type seating struct{ rows [rowCount]row }

// row is the seats that are woken together. A seat keeps its row, so its frames are evenly spaced.
type row struct {
	mu    sync.Mutex
	seats map[*seat]struct{}
}

// admit puts a seat in the first row with room or, when all are full, in the emptiest.
func (all *seating) admit(s *seat) (leave func()) {
	r := &all.rows[0]
	for i := 1; i < rowCount && r.size() >= rowSeats; i++ {
		if all.rows[i].size() < r.size() {
			r = &all.rows[i]
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.seats == nil {
		r.seats = map[*seat]struct{}{}
	}
	r.seats[s] = struct{}{}
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.seats, s)
	}
}

func (all *seating) wake() {
	all.rows[0].wake()
	for i := 1; i < rowCount; i++ {
		if r := &all.rows[i]; r.size() > 0 {
			time.AfterFunc(time.Duration(i)*rowGap, r.wake)
		}
	}
}

func (r *row) size() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.seats)
}

func (r *row) wake() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for s := range r.seats {
		s.wake()
	}
}
