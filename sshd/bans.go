package sshd

import (
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"grokbox/sshd/keys"
	"grokbox/world/files"
)

// bans are the networks whose spectators are refused, kept in a file of one a line.
type bans struct {
	path     string
	changing sync.Mutex
	networks atomic.Pointer[[]netip.Prefix] // replaced whole, so that no arrival waits on the disk
}

func loadBans(path string) (*bans, error) {
	lines, err := files.List(path)
	if err != nil {
		return nil, err
	}
	var networks []netip.Prefix
	for i, line := range lines {
		line, _, _ = strings.Cut(line, "#")
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		network, err := parseBan(line)
		if err != nil {
			return nil, fmt.Errorf("%s, line %d: %w", path, i+1, err)
		}
		networks = append(networks, network)
	}
	b := &bans{path: path}
	b.networks.Store(&networks)
	return b, nil
}

// parseBan reads a network, or an address as its whole household.
func parseBan(text string) (netip.Prefix, error) {
	network, err := keys.ParseNetwork(text)
	if err != nil || strings.Contains(text, "/") {
		return network, err
	}
	return household(network.Addr()), nil
}

func (b *bans) list() []netip.Prefix { return slices.Clone(*b.networks.Load()) }

func (b *bans) cover(address netip.Addr) bool {
	return slices.ContainsFunc(*b.networks.Load(), func(network netip.Prefix) bool { return network.Contains(address) })
}

// set bans or unbans a network, on disk first, and reports whether it was banned before.
func (b *bans) set(network netip.Prefix, banned bool) (before bool, err error) {
	b.changing.Lock()
	defer b.changing.Unlock()
	networks := b.list()
	if before = slices.Contains(networks, network); before == banned {
		return before, nil
	}
	if banned {
		networks = append(networks, network)
	} else {
		networks = slices.DeleteFunc(networks, func(n netip.Prefix) bool { return n == network })
	}
	if err := b.save(networks); err != nil {
		return before, fmt.Errorf("save the bans: %w", err)
	}
	b.networks.Store(&networks)
	return before, nil
}

func (b *bans) save(networks []netip.Prefix) error {
	if b.path == "" {
		return nil
	}
	return files.ReplaceList(b.path, networks)
}

// Ban refuses spectators from a network for good, and sends away those who are here. The target is
// a viewer's ID, an address (for IPv6, its /64) or a network. Operators are never affected.
func (s *Server) Ban(target string) (network netip.Prefix, dropped int, err error) {
	if network, err = s.networkOf(target); err != nil {
		return network, 0, err
	}
	if _, err := s.bans.set(network, true); err != nil {
		return network, 0, err
	}
	for _, seat := range s.audience.all() {
		if seat.Operator == "" && network.Contains(seat.Address) {
			seat.link.dismiss(errBanned)
			dropped++
		}
	}
	return network, dropped, nil
}

func (s *Server) networkOf(target string) (netip.Prefix, error) {
	id, err := strconv.ParseUint(target, 10, 64)
	if err != nil {
		return parseBan(target)
	}
	seat, err := s.audience.find(id)
	if err == nil && seat.Operator != "" {
		err = fmt.Errorf("viewer %d is an operator, whom no ban keeps out: remove their key instead", id)
	}
	return household(seat.Address), err
}

// Unban lifts the ban on an address or network, and returns the network.
func (s *Server) Unban(target string) (netip.Prefix, error) {
	network, err := parseBan(target)
	if err != nil {
		return network, err
	}
	banned, err := s.bans.set(network, false)
	if err == nil && !banned {
		err = fmt.Errorf("%s is not among the bans: give one exactly as it is listed", network)
	}
	return network, err
}

// Bans lists the banned networks, oldest first.
func (s *Server) Bans() []netip.Prefix { return s.bans.list() }
