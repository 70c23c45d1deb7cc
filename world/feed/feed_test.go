package feed_test

import (
	"context"
	"encoding/json"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/nats-io/nats.go"

	"grokbox/world"
	"grokbox/world/feed/feedtest"
	"grokbox/world/share"
	"grokbox/world/worldtest"
)

func TestRelaysKeepUpThroughRestartsOfEachPart(t *testing.T) {
	t.Parallel()
	server := feedtest.Start(t, nil)
	link := link(server.URL())
	early := newScreen(t, link, 0)
	town := newTown(t, link)
	town.live(2000)
	late := newScreen(t, link, 0)
	town.agree(t, early, late)
	stale := func() bool { return !early.shown.Load().Live && !late.shown.Load().Live }

	late.stop()
	town.live(500)
	late = newScreen(t, link, 0)
	town.agree(t, early, late)

	town.stop()
	eventually(t, "the relays see that the origin has gone", stale)
	town.start(t, link)
	town.agree(t, early, late)

	server.Stop()
	town.live(500)
	eventually(t, "the relays see that NATS has gone", stale)
	server.Resume()
	town.agree(t, early, late)
}

func TestAStruckLineVanishesFromRelays(t *testing.T) {
	t.Parallel()
	link := link(feedtest.Start(t, nil).URL())
	town, relay := newTown(t, link), newScreen(t, link, 0)
	town.live(200)
	town.agree(t, relay)
	line := town.shown.Log[len(town.shown.Log)-1].Text
	edition := relay.shown.Load().Edition

	town.shown = world.Strikes{world.Gist(line)}.Snapshot(town.shown)
	town.Publish(town.shown)
	eventually(t, "the relay has a new edition", func() bool { return relay.shown.Load().Edition != edition })
	if strings.Contains(asJSON(relay.shown.Load()), line) {
		t.Errorf("the relay still shows %q", line)
	}
}

func TestTheOriginCountsEveryRelaysViewersUntilItGoes(t *testing.T) {
	t.Parallel()
	link := link(feedtest.Start(t, nil).URL())
	town := newTown(t, link)
	newScreen(t, link, 30)
	leaving := newScreen(t, link, 12)
	eventually(t, "both relays are counted", func() bool { return town.Viewers() == 42 && town.Entered() == 21 })
	leaving.stop()
	eventually(t, "only one is", func() bool { return town.Viewers() == 30 })
}

func TestARelayGivesTheSameHistoryAndAsksOnlyForWhatItLacks(t *testing.T) {
	t.Parallel()
	link := link(feedtest.Start(t, nil).URL())
	town, relay := newTown(t, link), newScreen(t, link, 0)
	town.live(6 * int(world.TicksPerDay))
	town.agree(t, relay)
	recent := town.shown.Log[100].ID
	for query, asks := range map[world.LogQuery]int{
		{Limit: 20}:                         0,
		{Limit: 20, After: recent}:          0,
		{Limit: 5, Who: worldtest.Root}:     0,
		{Limit: 500, Chronicle: true}:       0,
		{Limit: 500, Day: 7}:                0,
		{Limit: 500, Day: 2}:                1,
		{Limit: 200, Before: recent}:        1,
		{Limit: 10, After: 1}:               1,
		{Limit: world.MaxLogQuery}:          1,
		{Limit: 400, Who: worldtest.Glitch}: 1,
		{Limit: 10, Day: 1, Before: 1000}:   1,
	} {
		want, _ := town.Log(t.Context(), query)
		town.mu.Lock()
		before := town.asked
		town.mu.Unlock()
		got, err := relay.Log(t.Context(), query)
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); err != nil || diff != "" {
			t.Errorf("%+v: %v %s", query, err, diff)
		}
		town.mu.Lock()
		if town.asked-before != asks {
			t.Errorf("%+v: asked the origin %d times, want %d", query, town.asked-before, asks)
		}
		town.mu.Unlock()
	}
}

func TestNoAudienceCanPullMoreHistoryThanItsAllowance(t *testing.T) {
	t.Parallel()
	link := link(feedtest.Start(t, nil).URL())
	town, relay := newTown(t, link), newScreen(t, link, 0)
	town.live(20 * int(world.TicksPerDay))
	town.agree(t, relay)
	var err error
	for asked := 0; err == nil && asked < 500; asked++ { // several megabytes, if nothing stopped it
		ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
		_, err = relay.Log(ctx, world.LogQuery{Limit: world.MaxLogQuery})
		if cancel(); err != nil && strings.Contains(err.Error(), "out of reach") {
			err = nil // a busy machine, not the allowance
		}
	}
	if err == nil || !strings.Contains(err.Error(), "too many") {
		t.Errorf("reading without end gave %v", err)
	}
	if entries, err := relay.Log(t.Context(), world.LogQuery{Limit: 10}); err != nil || len(entries) != 10 {
		t.Errorf("the recent log should cost nothing, and gave %d entries and %v", len(entries), err)
	}
}

func TestAServerThatStopsReadingNeverHoldsUpTheOrigin(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	accepted := make(chan net.Conn, 1)
	go func() {
		conn, _ := listener.Accept()
		_ = listener.Close()
		_, _ = conn.Write([]byte("INFO {\"max_payload\":8000000}\r\nPONG\r\n"))
		accepted <- conn
	}()
	town := newTown(t, link("nats://"+listener.Addr().String()))
	conn := <-accepted
	defer func() { _ = conn.Close() }()

	town.live(int(world.TicksPerDay)) // some 200 KB, which soon fills every buffer on the way
	for range 100_000 {
		town.Publish(town.shown)
	}
	if viewers := town.Viewers(); viewers != 0 {
		t.Errorf("%d viewers with no relay", viewers)
	}
}

func TestARelayOutlivesAFeedThatItCannotRead(t *testing.T) {
	t.Parallel()
	server := feedtest.Start(t, nil)
	relayLink, log := logged(link(server.URL()))
	town, relay := newTown(t, link(server.URL())), newScreen(t, relayLink, 0)
	town.agree(t, relay)

	other := connect(t, server.URL())
	feed, err := other.SubscribeSync("grokbox.feed")
	if err != nil || other.Flush() != nil {
		t.Fatal(err)
	}
	town.live(1)
	message, err := feed.NextMsgWithContext(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var next struct {
		V      int           `json:"v"`
		Run    int64         `json:"run"`
		Seq    int64         `json:"seq"`
		Events []world.Event `json:"events"`
	}
	if err := json.Unmarshal(message.Data, &next); err != nil {
		t.Fatal(err)
	}
	next.Seq, next.Events = next.Seq+1, []world.Event{{Kind: world.KindBody, Who: worldtest.Bolt}}
	hollow, _ := json.Marshal(next)
	for _, data := range []string{string(hollow), "not JSON", `{"v":99,"tick":"new"}`} {
		if err := other.Publish("grokbox.feed", []byte(data)); err != nil {
			t.Fatal(err)
		}
	}
	eventually(t, "the relay names both faults", func() bool { return log.holds("garbled") && log.holds("version 99") })
	town.agree(t, relay)
}

func connect(tb testing.TB, url string, options ...nats.Option) *nats.Conn {
	tb.Helper()
	conn, err := nats.Connect(url, options...)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(conn.Close)
	return conn
}

func TestARelaysHistoryIsChargedToWhoeverReadsIt(t *testing.T) {
	t.Parallel()
	url := feedtest.Start(t, nil).URL()
	town, relay := newTown(t, link(url)), newScreen(t, link(url), 0)
	town.live(10 * int(world.TicksPerDay))
	town.agree(t, relay)
	address := share.NewPool(0.001).Address()
	if _, err := relay.Log(address.Console(t.Context()), world.LogQuery{After: 1, Limit: 100}); err != nil || time.Until(address.Rested()) < time.Second {
		t.Errorf("the address must rest for %v; error %v", time.Until(address.Rested()), err)
	}
}
