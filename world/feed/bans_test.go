package feed_test

import (
	"bytes"
	"context"
	"net/netip"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"
	"github.com/nats-io/nats.go"

	"grokbox/world/feed/feedtest"
)

func TestBansReachARelayWithoutNamingAnAddress(t *testing.T) {
	t.Parallel()
	url := feedtest.Start(t, nil).URL()
	town, relay := newTown(t, link(url)), newScreen(t, link(url), 0)
	town.mu.Lock()
	town.banned = []netip.Prefix{netip.MustParsePrefix("192.0.2.7/32"), netip.MustParsePrefix("198.51.100.0/24"), netip.MustParsePrefix("2001:db8::/64")}
	town.mu.Unlock()
	heard := make(chan func(netip.Addr) bool, 1)
	background(t, func(ctx context.Context) {
		relay.FollowBans(ctx, func(banned func(netip.Addr) bool) { heard <- banned })
	})
	banned := <-heard
	for address, want := range map[string]bool{"192.0.2.7": true, "192.0.2.8": false, "198.51.100.9": true, "2001:db8::5": true, "2001:db8:1::": false} {
		if banned(netip.MustParseAddr(address)) != want {
			t.Errorf("%s is banned: %v", address, !want)
		}
	}

	conn, err := nats.Connect(url, nats.CustomInboxPrefix("grokbox.reply"))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	reply, err := conn.Request("grokbox.ask.bans", nil, time.Minute)
	if err != nil {
		t.Fatal(err)
	}
	if text, err := zstd.DecodeTo(nil, reply.Data); err != nil || bytes.Contains(text, []byte(".")) || bytes.Contains(text, []byte("db8")) {
		t.Errorf("NATS carries %s, %v", text, err)
	}
}
