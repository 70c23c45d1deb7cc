package feed

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"golang.org/x/time/rate"

	"grokbox/world"
)

const (
	// silentAfter is how long the feed may be quiet before the picture stops being called live.
	silentAfter = time.Second
	// updatesWaiting covers the ticks that arrive while a picture is being fetched.
	updatesWaiting = 64
)

// Relay follows a town that runs somewhere else.
type Relay struct {
	conn     *nats.Conn
	subjects subjects
	trouble  *complaints
	id       uint64
	updates  chan *nats.Msg

	at        mark // touched only by Run
	shown     atomic.Pointer[world.Snapshot]
	allowance *rate.Limiter
	asking    chan struct{} // holds a token while a question about the past is out
}

// NewRelay subscribes to the feed. It does not wait for NATS or the origin to be reachable.
func NewRelay(link Link) (*Relay, error) {
	r := &Relay{
		subjects: subjects(link.Subject), trouble: newComplaints(link.Logger), id: rand.Uint64(),
		updates: make(chan *nats.Msg, updatesWaiting), allowance: rate.NewLimiter(historyRate, historyBurst),
		asking: make(chan struct{}, 1),
	}
	var err error
	if r.conn, err = link.connect("grokbox relay", r.trouble); err != nil {
		return nil, err
	}
	if _, err := r.conn.ChanSubscribe(r.subjects.feed(), r.updates); err != nil {
		r.conn.Close()
		return nil, err
	}
	return r, nil
}

// Run calls show with each snapshot, and reports the counts of viewers, and of those past the title screen,
// to the origin, until ctx ends.
// While the feed is down, the last snapshot shown is one that is not live.
func (r *Relay) Run(ctx context.Context, show func(*world.Snapshot), viewers, entered func() int) {
	defer r.conn.Close()
	silence, counting := time.NewTimer(silentAfter), time.NewTicker(countEvery)
	for {
		var next *world.Snapshot
		select {
		case message := <-r.updates:
			var err error
			if next, err = r.follow(ctx, message.Data); next != nil {
				silence.Reset(silentAfter)
			}
			r.trouble.report("cannot follow the feed", err)
		case <-silence.C:
			next = r.stalled()
		case <-counting.C:
			r.report(viewers(), entered())
		case <-ctx.Done():
			return
		}
		if next != nil {
			r.shown.Store(next)
			show(next)
		}
	}
}

// follow returns the snapshot that an update leads to, or nil if there is nothing newer to show.
func (r *Relay) follow(ctx context.Context, data []byte) (next *world.Snapshot, err error) {
	defer func() {
		if fault := recover(); fault != nil { // an event without the part that its kind needs
			next, err = nil, fmt.Errorf("the feed is garbled: %v", fault)
		}
	}()
	var u update
	err = json.Unmarshal(data, &u)
	shown := r.shown.Load()
	switch {
	case u.Version != Version && u.Version != 0:
		return nil, fmt.Errorf("the origin sends version %d and this relay reads version %d: run the same release on both", u.Version, Version)
	case err != nil:
		return nil, fmt.Errorf("the feed is garbled: %w", err)
	case shown != nil && u.Run == r.at.Run && u.Seq <= r.at.Seq:
		return nil, nil // the picture already had it
	case shown == nil || u.Run != r.at.Run || u.Seq != r.at.Seq+1:
		return r.fetchPicture(ctx)
	}
	next = shown.Next(u.Tick, u.Events)
	next.Live, next.Viewers, next.Source = u.Live, u.Viewers, u.Source
	r.at = u.mark
	return next, nil
}

func (r *Relay) fetchPicture(ctx context.Context) (*world.Snapshot, error) {
	reply, err := r.ask(ctx, r.subjects.picture(), nil)
	if err != nil {
		return nil, err
	}
	p, err := unpack[picture](reply)
	if err != nil {
		return nil, err
	}
	if !whole(p.Snapshot, p.Setting) {
		return nil, errors.New("the origin's picture is empty")
	}
	if p.Snapshot.Setting = p.Setting; r.shown.Load() != nil && r.shown.Load().Setting.Equal(p.Setting) {
		p.Snapshot.Setting = r.shown.Load().Setting // so that what has been drawn from it is kept
	}
	// Editions are this relay's own, since to its viewers even a gap is a break in the story.
	if p.Snapshot.Edition = 0; r.shown.Load() != nil {
		p.Snapshot.Edition = r.shown.Load().Edition + 1
	}
	r.at = p.mark
	r.trouble.clear()
	r.trouble.log.Info("following the town", "day", p.Snapshot.Tick.Day(), "time", p.Snapshot.Tick.Clock())
	return p.Snapshot, nil
}

func whole(snapshot *world.Snapshot, setting *world.Setting) bool {
	return snapshot != nil && snapshot.State != nil && setting != nil && setting.Map != nil
}

// stalled returns the picture as it stands, no longer live.
func (r *Relay) stalled() *world.Snapshot {
	r.trouble.log.Warn("no feed: waiting for the origin", "subject", r.subjects.feed())
	shown := r.shown.Load()
	if shown == nil {
		return nil
	}
	next := shown.Next(shown.Tick, nil)
	next.Live = false
	return next
}

func (r *Relay) report(viewers, entered int) {
	data, err := json.Marshal(count{Relay: r.id, Viewers: viewers, AtTitle: viewers - entered})
	if err == nil && r.conn.IsConnected() {
		err = r.conn.Publish(r.subjects.count(), data)
	}
	r.trouble.report("cannot report the viewer count", err)
}

func (r *Relay) ask(ctx context.Context, subject string, question []byte) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, askTimeout)
	defer cancel()
	reply, err := r.conn.RequestWithContext(ctx, subject, question)
	if err != nil {
		return nil, fmt.Errorf("the origin does not answer on %s: %w", subject, err)
	}
	return reply.Data, nil
}
