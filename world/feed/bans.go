package feed

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"
	"net/netip"
	"slices"

	"time"
)

// banList tells whether an address is banned, without naming any.
type banList struct {
	Salt    uint64   `json:"salt"`    // new for each list, so it names the list too
	Lengths []int    `json:"lengths"` // of the networks' prefixes
	Digests []uint64 `json:"digests"` // of the networks, in order
}

func newBanList(networks []netip.Prefix) banList {
	b := banList{Salt: rand.Uint64()}
	for _, network := range networks {
		b.Digests = append(b.Digests, b.digest(network))
		if !slices.Contains(b.Lengths, network.Bits()) {
			b.Lengths = append(b.Lengths, network.Bits())
		}
	}
	slices.Sort(b.Digests)
	return b
}

func (b banList) digest(network netip.Prefix) uint64 {
	sum := sha256.Sum256(network.AppendTo(b.name()))
	return binary.BigEndian.Uint64(sum[:])
}

func (b banList) name() []byte { return binary.BigEndian.AppendUint64(nil, b.Salt) }

func (b banList) covers(address netip.Addr) bool {
	return slices.ContainsFunc(b.Lengths, func(bits int) bool {
		network, err := address.Prefix(bits)
		_, listed := slices.BinarySearch(b.Digests, b.digest(network))
		return err == nil && listed
	})
}

// publishedBans is the list that an origin last made, and what from.
type publishedBans struct {
	of   []netip.Prefix
	list banList
}

// answerBans sends the list, or nothing to a relay that names it as the one it has.
func (o *Origin) answerBans(has []byte) ([]byte, error) {
	if networks := o.bans(); !slices.Equal(networks, o.banned.of) {
		o.banned = publishedBans{networks, newBanList(networks)}
	}
	if bytes.Equal(has, o.banned.list.name()) {
		return []byte{}, nil
	}
	return pack(o.banned.list)
}

// FollowBans calls exclude with a test for the origin's bans whenever they change, until ctx ends.
func (r *Relay) FollowBans(ctx context.Context, exclude func(banned func(netip.Addr) bool)) {
	var has banList
	for asking := time.Tick(countEvery); ; {
		reply, err := r.ask(ctx, r.subjects.bans(), has.name())
		if len(reply) > 0 {
			var list banList
			if list, err = unpack[banList](reply); err == nil {
				has = list
				exclude(list.covers)
			}
		}
		if shown := r.shown.Load(); shown != nil && shown.Live && ctx.Err() == nil { // an outage is reported already
			r.trouble.report("cannot follow the origin's bans", err)
		}
		select {
		case <-asking:
		case <-ctx.Done():
			return
		}
	}
}
