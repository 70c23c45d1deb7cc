package sshd

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"grokbox/sshd/keys"
	"grokbox/world/files"
)

// rereadPeriod is how soon an edit of the bans file counts.
const rereadPeriod = time.Second

// bans are the networks whose spectators are refused, kept in a file of one a line.
type bans struct {
	changing sync.Mutex
	file     files.Cached[banFile]
	current  atomic.Pointer[banFile]               // replaced whole, so that no arrival waits on the disk
	origins  atomic.Pointer[func(netip.Addr) bool] // on a relay
}

// banFile is the lines of the file, and the networks on those that are right.
type banFile struct {
	lines    []string
	networks []netip.Prefix
	wrong    error
}

func loadBans(path string) (*bans, error) {
	b := &bans{file: files.Cached[banFile]{Path: path, Parse: func(lines []string) banFile { return parseBans(path, lines) }}}
	b.current.Store(&banFile{})
	return b, b.reread()
}

func parseBans(path string, lines []string) banFile {
	file := banFile{lines: lines}
	for i, line := range lines {
		if network, err := banOn(line); err != nil {
			file.wrong = cmp.Or(file.wrong, fmt.Errorf("%s, line %d: %w", path, i+1, err))
		} else if network.IsValid() {
			file.networks = append(file.networks, network)
		}
	}
	return file
}

// banOn returns the zero network for a blank line or a comment.
func banOn(line string) (netip.Prefix, error) {
	line, _, _ = strings.Cut(line, "#")
	if line = strings.TrimSpace(line); line == "" {
		return netip.Prefix{}, nil
	}
	return parseBan(line)
}

func (b *bans) reread() error {
	b.changing.Lock()
	defer b.changing.Unlock()
	if err := b.read(); err != nil {
		return err
	}
	return b.current.Load().wrong
}

func (b *bans) read() error {
	if b.file.Path == "" {
		return nil
	}
	file, err := b.file.Get()
	if err == nil {
		b.current.Store(&file)
	}
	return err
}

// parseBan reads a network, or an address as its whole household.
func parseBan(text string) (netip.Prefix, error) {
	network, err := keys.ParseNetwork(text)
	if err != nil || strings.Contains(text, "/") {
		return network, err
	}
	return householdOf(network.Addr()), nil
}

func (b *bans) list() []netip.Prefix { return slices.Clone(b.current.Load().networks) }

func (b *bans) cover(address netip.Addr) bool {
	if banned := b.origins.Load(); banned != nil && (*banned)(address) {
		return true
	}
	return slices.ContainsFunc(b.current.Load().networks, func(network netip.Prefix) bool { return network.Contains(address) })
}

// set bans or unbans a network, on disk first, and reports whether it was banned before. The other lines stay as they are.
func (b *bans) set(network netip.Prefix, banned bool) (before bool, err error) {
	b.changing.Lock()
	defer b.changing.Unlock()
	if err := b.read(); err != nil {
		return false, err
	}
	if before = slices.Contains(b.list(), network); before == banned {
		return before, nil
	}
	lines := slices.DeleteFunc(slices.Clone(b.current.Load().lines), func(line string) bool {
		listed, _ := banOn(line)
		return listed == network
	})
	if banned {
		lines = append(lines, network.String())
	}
	if b.file.Path != "" {
		if err := files.ReplaceList(b.file.Path, lines); err != nil {
			return before, fmt.Errorf("save the bans: %w", err)
		}
	}
	b.current.Store(new(parseBans(b.file.Path, lines)))
	return before, nil
}

// followBans applies edits of the file until the server stops.
func (s *Server) followBans() {
	known, complaint := s.bans.list(), ""
	for rereading := time.Tick(rereadPeriod); ; {
		select {
		case <-rereading:
		case <-s.open.Done():
			return
		}
		if err := s.bans.reread(); err != nil && err.Error() != complaint {
			complaint = err.Error()
			s.config.Log.Warn("not all of the bans file is in force", "error", err)
		}
		if now := s.bans.list(); !slices.Equal(now, known) {
			known = now
			s.sendAway(s.bans.cover)
		}
	}
}

// Exclude bans the addresses that pass a test, in place of those that passed the last one. It is how a relay keeps its origin's bans.
func (s *Server) Exclude(banned func(netip.Addr) bool) {
	s.bans.origins.Store(&banned)
	s.sendAway(banned)
}

func (s *Server) sendAway(banned func(netip.Addr) bool) (dropped int) {
	for _, seat := range s.audience.all() {
		if seat.Operator == "" && banned(seat.Address) {
			seat.link.dismiss(errBanned)
			dropped++
		}
	}
	return dropped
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
	return network, s.sendAway(network.Contains), nil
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
	return householdOf(seat.Address), err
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
