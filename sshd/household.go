package sshd

import (
	"context"
	"io"
	"math"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"grokbox/world/share"
)

// Estimates of the work that is not timed.
const (
	visitCost      = 2 * time.Millisecond  // a handshake, a session and a command line
	inputByteCost  = time.Microsecond      // if all of it were key exchanges
	writeCost      = 30 * time.Microsecond // a command's
	outputByteCost = 50 * time.Nanosecond  // to set it and to encrypt it
	// countedPart of an address's work is timed or estimated. The rest is frames and garbage.
	countedPart = 0.6
)

// householdOf is the addresses that count as one: an IPv4 address, or the /64 that an IPv6 subscriber gets.
func householdOf(address netip.Addr) netip.Prefix {
	prefix, _ := address.Prefix(min(64, address.BitLen()))
	return prefix
}

// household is what the connections from one address use together.
type household struct {
	share      *share.Address
	handshakes *rate.Limiter
	next       *semaphore.Weighted // held by the one who waits on handshakes, so that hanging up takes no turn

	links   int         // guarded by households
	expiry  *time.Timer // the same
	waiting int         // guarded by the lobby
}

// pace waits until the household may begin another handshake.
func (h *household) pace(ctx context.Context) error {
	if err := h.next.Acquire(ctx, 1); err != nil {
		return err
	}
	defer h.next.Release(1)
	return h.handshakes.Wait(ctx)
}

// rest is how long until the household is as good as new.
func (h *household) rest() time.Duration {
	used := float64(h.handshakes.Burst()) - h.handshakes.Tokens()
	return max(time.Until(h.share.Rested()), time.Duration(used/float64(h.handshakes.Limit())*float64(time.Second)))
}

// households remembers each household until it has left and rested, so that reconnecting gains nothing.
type households struct {
	limits Limits
	pool   *share.Pool

	mu    sync.Mutex
	known map[netip.Prefix]*household
}

func newHouseholds(limits Limits) *households {
	return &households{limits: limits, pool: share.NewPool(countedPart * float64(limits.WorkPercent) / 100), known: map[netip.Prefix]*household{}}
}

func (hs *households) join(address netip.Addr) (h *household, leave func()) {
	hs.mu.Lock()
	defer hs.mu.Unlock()
	key := householdOf(address)
	if h = hs.known[key]; h == nil {
		h = &household{
			share:      hs.pool.Address(),
			handshakes: rate.NewLimiter(rate.Limit(hs.limits.ConnectionRate), hs.limits.HandshakesPerAddress),
			next:       semaphore.NewWeighted(1),
		}
		h.expiry = time.AfterFunc(math.MaxInt64, func() { hs.forget(key, h) })
		hs.known[key] = h
	}
	h.links++
	return h, func() {
		hs.mu.Lock()
		defer hs.mu.Unlock()
		if h.links--; h.links == 0 {
			h.expiry.Reset(h.rest())
		}
	}
}

func (hs *households) forget(key netip.Prefix, h *household) {
	hs.mu.Lock()
	defer hs.mu.Unlock()
	if h.links == 0 && hs.known[key] == h {
		delete(hs.known, key)
	}
}

// paidOutput charges a command for what it prints.
type paidOutput struct {
	io.Writer
	visit context.Context
}

func (o paidOutput) Write(p []byte) (int, error) {
	if err := share.Pay(o.visit, writeCost+time.Duration(len(p))*outputByteCost); err != nil {
		return 0, err
	}
	return o.Writer.Write(p)
}
