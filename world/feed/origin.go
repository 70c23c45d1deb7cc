package feed

import (
	"context"
	"encoding/json"
	"errors"
	"net/netip"
	"strings"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"grokbox/world"
)

// History is the town's past and its people, as the public may see it.
type History interface {
	Log(context.Context, world.LogQuery) ([]world.Entry, error)
	Recording(ctx context.Context, day int) (*world.Recording, error)
	world.Directory
}

const (
	// backlog is how many ticks may wait on a slow NATS. Later ones are dropped, and relays ask
	// for the picture again.
	backlog = 20
	// asksWaiting bounds the memory that relays' questions can take.
	asksWaiting = 4096
	maxAsk      = 2048 // bytes: room for world.MaxAsked characters of any script
	askTimeout  = 2 * time.Second
)

// Origin publishes a town. Nothing that it hears from a relay goes further than a read of the
// history or the bans, or a number in the header.
type Origin struct {
	conn     *nats.Conn
	subjects subjects
	bans     func() []netip.Prefix
	trouble  *complaints

	latest   atomic.Pointer[picture]
	packed   packedPicture // touched only by the subscription that serves pictures
	banned   publishedBans // and this by the one that serves bans
	waiting  chan *picture
	sent     chan struct{} // closed when the last of them has gone
	audience audience
}

// packedPicture saves packing the same picture again when every relay asks at once.
type packedPicture struct {
	of   *picture
	data []byte
}

// NewOrigin starts publishing, and answering relays. It does not wait for NATS to be reachable.
func NewOrigin(link Link, history History, bans func() []netip.Prefix) (*Origin, error) {
	o := &Origin{
		subjects: subjects(link.Subject), bans: bans, trouble: newComplaints(link.Logger),
		waiting: make(chan *picture, backlog), sent: make(chan struct{}),
	}
	var err error
	if o.conn, err = link.connect("grokbox origin", o.trouble); err != nil {
		return nil, err
	}
	err = errors.Join(
		o.serve(o.subjects.picture(), o.answerPicture),
		o.serve(o.subjects.log(), answering(history.Log)),
		o.serve(o.subjects.day(), answering(recordedIn(history))),
		o.serve(o.subjects.people(), answering(history.People)),
		o.serve(o.subjects.dossier(), answering(history.Dossier)),
		o.serve(o.subjects.filed(), answering(history.Filed)),
		o.serve(o.subjects.bans(), o.answerBans),
		o.serve(o.subjects.count(), o.takeCount),
	)
	if err != nil {
		o.conn.Close()
		return nil, err
	}
	go o.sendAll()
	return o, nil
}

// Publish takes the next snapshot and never blocks. Calls must come in order, one at a time.
func (o *Origin) Publish(snapshot *world.Snapshot) {
	next := &picture{mark{Version: Version, Run: snapshot.Edition}, snapshot, snapshot.Setting}
	if last := o.latest.Load(); last != nil {
		next.Seq = last.Seq + 1
	}
	o.latest.Store(next)
	select {
	case o.waiting <- next:
	default:
	}
}

// Viewers returns how many are watching through relays.
func (o *Origin) Viewers() int { return o.audience.total(time.Now()).viewers }

// Entered returns how many of those have left the title screen.
func (o *Origin) Entered() int { return o.audience.total(time.Now()).entered }

// Close sends what is still waiting, if NATS will take it soon, and hangs up. No Publish may follow.
func (o *Origin) Close() error {
	close(o.waiting)
	select {
	case <-o.sent:
	case <-time.After(stalledAfter):
	}
	o.conn.Close()
	return nil
}

func (o *Origin) sendAll() {
	defer close(o.sent)
	for next := range o.waiting {
		o.send(next)
	}
}

func (o *Origin) send(p *picture) {
	s := p.Snapshot
	data, err := json.Marshal(update{p.mark, s.Tick, s.Live, s.Viewers, s.Source, s.Events})
	if err == nil && o.conn.IsConnected() {
		err = o.conn.Publish(o.subjects.feed(), data)
	}
	o.trouble.report("cannot publish the feed", err)
}

// serve answers one kind of question, one at a time.
func (o *Origin) serve(subject string, answer func(question []byte) ([]byte, error)) error {
	subscription, err := o.conn.Subscribe(subject, func(m *nats.Msg) {
		// The asker chooses where the answer goes, and must not be able to aim it at the feed.
		if len(m.Data) > maxAsk || m.Reply != "" && !strings.HasPrefix(m.Reply, o.subjects.replies()+".") {
			return
		}
		reply, err := answer(m.Data)
		if reply != nil && m.Reply != "" {
			err = errors.Join(err, m.Respond(reply))
		}
		o.trouble.report("cannot answer a relay", err)
	})
	if err != nil {
		return err
	}
	return subscription.SetPendingLimits(asksWaiting, asksWaiting*maxAsk)
}

func (o *Origin) answerPicture([]byte) ([]byte, error) {
	if latest := o.latest.Load(); latest != o.packed.of {
		data, err := pack(*latest)
		if err != nil {
			return nil, err
		}
		o.packed = packedPicture{latest, data}
	}
	return o.packed.data, nil
}

// answering serves one way of reading the record.
func answering[Q, A any](read func(context.Context, Q) (A, error)) func(question []byte) ([]byte, error) {
	return func(question []byte) ([]byte, error) {
		var query Q
		if err := json.Unmarshal(question, &query); err != nil {
			return nil, err
		}
		ctx, cancel := context.WithTimeout(context.Background(), askTimeout)
		defer cancel()
		answer, readErr := read(ctx, query)
		reply, err := pack(page[A]{answer, readErr != nil})
		return reply, errors.Join(readErr, err)
	}
}

func (o *Origin) takeCount(report []byte) ([]byte, error) {
	var c count
	if err := json.Unmarshal(report, &c); err != nil {
		return nil, err
	}
	o.audience.set(c, time.Now())
	return nil, nil
}
