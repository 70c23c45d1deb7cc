package sshd

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"grokbox/world"
)

// Viewer is a visit as operators see it. Its text is safe to print.
type Viewer struct {
	ID       uint64
	Address  netip.Addr // the zero address for the host
	Operator string     // empty for a spectator
	Doing    string     // "console", "log" for the plain stream, or the command line
	Since    time.Time
}

// seat is a viewer's place in the audience.
type seat struct {
	Viewer
	link     *link
	watching bool // false for a command, which is not shown in the town's count
}

// audience is every visit in progress. Operators take no room in it.
type audience struct {
	limits   Limits
	bans     *bans
	watching atomic.Int64
	entered  atomic.Int64 // those of them who are past the title screen

	mu         sync.Mutex
	lastID     uint64
	seats      map[uint64]seat
	spectators int
	households map[netip.Prefix]int
	replays    []netip.Prefix // the household of each
}

func newAudience(limits Limits, bans *bans) *audience {
	return &audience{limits: limits, bans: bans, seats: map[uint64]seat{}, households: map[netip.Prefix]int{}}
}

// join seats a viewer, or returns the goodbye.
func (a *audience) join(s seat) (leave func(), err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	switch {
	case s.Operator != "":
	case a.bans.cover(s.Address):
		return nil, errBanned
	case a.households[householdOf(s.Address)] >= a.limits.ViewersPerAddress:
		return nil, errCrowded
	case a.spectators >= a.limits.Viewers:
		return nil, errFull
	}
	a.lastID++
	s.ID = a.lastID
	a.seats[s.ID] = s
	a.tally(s, +1)
	return func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		delete(a.seats, s.ID)
		a.tally(s, -1)
	}, nil
}

// admitReplay gives a spectator one of the places for replays.
func (a *audience) admitReplay(address netip.Addr) (leave func(), err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	home := householdOf(address)
	switch {
	case a.limits.Replays == 0:
		return nil, errNoReplays
	case len(world.Only(a.replays, func(p netip.Prefix) bool { return p == home })) >= a.limits.ReplaysPerAddress:
		return nil, errReplaysCrowded
	case len(a.replays) >= a.limits.Replays:
		return nil, errReplaysFull
	}
	a.replays = append(a.replays, home)
	return func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		i := slices.Index(a.replays, home)
		a.replays = slices.Delete(a.replays, i, i+1)
	}, nil
}

func (a *audience) tally(s seat, change int) {
	if s.watching {
		a.watching.Add(int64(change))
	}
	if s.Operator == "" {
		home := householdOf(s.Address)
		a.spectators += change
		if a.households[home] += change; a.households[home] == 0 {
			delete(a.households, home)
		}
	}
}

func (a *audience) find(id uint64) (seat, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	s, here := a.seats[id]
	if !here {
		return seat{}, fmt.Errorf("viewer %d is not here: they may have left", id)
	}
	return s, nil
}

func (a *audience) all() []seat {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Collect(maps.Values(a.seats))
}

// Count returns how many are watching, on a console or as plain text. It never blocks.
func (s *Server) Count() int { return int(s.audience.watching.Load()) }

// Entered returns how many of those have left the title screen, and so are worth a model's cost.
func (s *Server) Entered() int { return int(s.audience.entered.Load()) }

// enter counts a visit as past the title screen until it ends.
func (a *audience) enter(v *visit) {
	a.entered.Add(1)
	context.AfterFunc(v, func() { a.entered.Add(-1) })
}

// Viewers lists every visit, commands included, oldest first.
func (s *Server) Viewers() []Viewer {
	seats := s.audience.all()
	viewers := make([]Viewer, len(seats))
	for i, seat := range seats {
		viewers[i] = seat.Viewer
	}
	slices.SortFunc(viewers, func(a, b Viewer) int { return cmp.Compare(a.ID, b.ID) })
	return viewers
}

// Kick ends a viewer's connection with a goodbye, and returns who it was. They may come back.
func (s *Server) Kick(id uint64) (Viewer, error) {
	seat, err := s.audience.find(id)
	if err == nil {
		seat.link.dismiss(errKicked)
	}
	return seat.Viewer, err
}
