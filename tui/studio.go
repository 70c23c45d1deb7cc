// Package tui is the console: layout, panes and keys. One Studio shows the town
// to every viewer, whether over SSH, in the local terminal or in a replay.
package tui

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"grokbox/tui/mosaic"
	"grokbox/tui/picture"
	"grokbox/world"
)

// staleAfter is how long a live picture may stand still before the header stops saying LIVE.
const staleAfter = 3 * time.Second

// History is the whole town log, as the public may see it.
type History interface {
	Log(ctx context.Context, query world.LogQuery) ([]world.Entry, error)
}

// Options is what a Studio needs besides snapshots. Every field may be left out.
type Options struct {
	// History serves viewers who scroll back further than a snapshot reaches.
	History History
	// Directory serves those who look for somebody who is not on stage.
	Directory world.Directory
	// Recordings serves those who play a past moment again.
	Recordings Recordings
	// Invite is the command with which others can watch: "ssh grokbox.fun".
	Invite string
	// Transport makes the studio a replay.
	Transport Transport
}

// Studio holds the current snapshot and the panes that viewers share. It has no
// goroutine of its own, and with nobody watching it paints nothing.
type Studio struct {
	options Options
	wall    mosaic.Wall
	painter picture.Painter
	pages   pageCache
	days    dayCache
	showing atomic.Pointer[showing]

	seating seating

	mu    sync.Mutex
	stale *time.Timer
}

// showing is a frame and what has been worked out from it once for everyone.
type showing struct {
	mosaic.Frame
	lineup   func() *lineup   // worked out when first wanted
	departed []*world.Dossier // the last few to leave the stage, as they left it
	chimes   int              // how many frames so far were worth a bell
	logged   chan struct{}    // closed when a later frame has another log
}

// NewStudio returns a studio that shows an empty town, not live, until the first Show.
func NewStudio(options Options) *Studio {
	s := &Studio{options: options}
	empty := &world.Snapshot{State: &world.State{Setting: &world.Setting{Map: &world.Map{}}}}
	s.showing.Store(&showing{Frame: mosaic.Frame{Snap: empty, Number: 1}, lineup: func() *lineup { return &lineup{} }, logged: make(chan struct{})})
	return s
}

// Snapshot returns what is being shown. It is never nil.
func (s *Studio) Snapshot() *world.Snapshot { return s.showing.Load().Snap }

// Show makes snap the current picture. It never waits for a viewer. If a live
// snapshot is not followed by another for three seconds, it is shown as not live.
func (s *Studio) Show(snap *world.Snapshot) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.publish(snap)
	if s.stale != nil {
		s.stale.Stop()
	}
	if snap.Live {
		s.stale = time.AfterFunc(staleAfter, func() { s.expire(snap) })
	}
}

func (s *Studio) expire(snap *world.Snapshot) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.Snapshot() == snap {
		still := *snap
		still.Live, still.Events = false, nil
		s.publish(&still)
	}
}

func (s *Studio) publish(snap *world.Snapshot) {
	last := s.showing.Load()
	next := &showing{
		Frame:  mosaic.Frame{Snap: snap, Number: last.Number + 1},
		lineup: sync.OnceValue(func() *lineup { return newLineup(snap) }), departed: departures(last.departed, last.Snap, snap),
		chimes: last.chimes, logged: last.logged,
	}
	if seen := newestID(last.Snap.Log); newestID(snap.Log) != seen {
		next.logged = make(chan struct{})
		defer close(last.logged)
		if snap.Edition == last.Snap.Edition && chimes(after(snap.Log, seen)) {
			next.chimes++
		}
	}
	s.showing.Store(next)
	s.seating.wake()
}
