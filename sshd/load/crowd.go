// Package load measures what viewers cost a real server, for the benchmarks that `make bench`
// runs. Every server is a child process on loopback. It needs Linux, for /proc and for the many
// loopback addresses that make a crowd look like one.
package load

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"strings"
	"sync"
	"time"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/sync/errgroup"

	"grokbox/sshd/sshdtest"
)

const (
	// arriving is how many viewers connect at a time: enough to keep both ends busy.
	arriving = 4
	// leastPicture is more than setting up a terminal takes and less than any first screen.
	leastPicture = 1024
	// oneFrame is a fifth of a tick. Reads closer together than this are parts of one frame.
	oneFrame = 20 * time.Millisecond
	// watchKey drops the boot overlay.
	watchKey = "\r"
)

// Habit is a viewer's terminal, and what they press once it shows the town.
type Habit struct {
	sshdtest.Guest
	Presses string
}

// Watcher has a truecolor terminal of the given size, and only watches.
func Watcher(columns, rows int) Habit {
	return Habit{sshdtest.Guest{Columns: columns, Rows: rows, Env: []string{"COLORTERM=truecolor"}}, watchKey}
}

// Mixed returns n viewers at sizes from 80x24 to 240x70. A quarter have only 256 colours, and half
// open one of the mind panels. It is the same crowd every time.
func Mixed(n int) []Habit {
	dice := rand.New(rand.NewPCG(1, 1))
	habits := make([]Habit, n)
	for i := range habits {
		habits[i] = Watcher(80+dice.IntN(240-80+1), 24+dice.IntN(70-24+1))
		if dice.IntN(4) == 0 {
			habits[i].Env = nil
		}
		if dice.IntN(2) == 0 {
			habits[i].Presses += strings.Repeat("\t", 1+dice.IntN(4))
		}
	}
	return habits
}

// Frame is what reached a viewer at one moment.
type Frame struct {
	At    time.Time
	Bytes []byte
}

// viewer takes in a stream as fast as it comes, and keeps count.
type viewer struct {
	client     *gossh.Client
	firstFrame time.Duration

	mu   sync.Mutex
	seen tally
	tape []Frame // nil unless it is recording
}

// tally is what a viewer received since it was last asked.
type tally struct {
	bytes, frames int
	longestGap    time.Duration
	latest        time.Time
	lost          bool
}

// DialFrom connects from the nth of many loopback addresses.
func DialFrom(n int, address string) (net.Conn, error) {
	dialer := net.Dialer{Timeout: sshdtest.Patience, LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 7, byte(n>>7), byte(n&127+1))}}
	return dialer.Dial("tcp", address)
}

// arrive connects the nth viewer, from an address of its own, and returns once it has a picture.
func arrive(address string, n int, habit Habit, record bool) (*viewer, error) {
	began := time.Now()
	conn, err := DialFrom(n, address)
	if err != nil {
		return nil, err
	}
	defer time.AfterFunc(sshdtest.Patience, func() { _ = conn.Close() }).Stop()
	client, err := habit.Greet(conn)
	if err != nil {
		return nil, err
	}
	v := &viewer{client: client}
	if record {
		v.tape = []Frame{}
	}
	shell, err := habit.Shell(client)
	if err != nil {
		return v, err
	}
	if _, err := io.CopyN(v, shell.Output, leastPicture); err != nil {
		why, _ := io.ReadAll(shell.Errors)
		return v, fmt.Errorf("viewer %d got no picture: %w %s", n, err, why)
	}
	v.firstFrame = time.Since(began)
	go v.watch(shell.Output)
	_, err = io.WriteString(shell.Keys, habit.Presses)
	return v, err
}

func (v *viewer) watch(stream io.Reader) {
	_, _ = io.CopyBuffer(v, stream, make([]byte, 4096)) // any end is a loss
	v.mu.Lock()
	defer v.mu.Unlock()
	v.seen.lost = true
}

func (v *viewer) Write(p []byte) (int, error) {
	now := time.Now()
	v.mu.Lock()
	defer v.mu.Unlock()
	gap := now.Sub(v.seen.latest)
	v.seen.bytes += len(p)
	v.seen.longestGap, v.seen.latest = max(v.seen.longestGap, gap), now
	if gap > oneFrame {
		v.seen.frames++
	}
	switch {
	case v.tape == nil:
	case gap > oneFrame:
		v.tape = append(v.tape, Frame{now, bytes.Clone(p)})
	default:
		last := &v.tape[len(v.tape)-1]
		last.Bytes = append(last.Bytes, p...)
	}
	return len(p), nil
}

// count returns the tally and starts a new one. Silence up to now is a gap too.
func (v *viewer) count() tally {
	v.mu.Lock()
	defer v.mu.Unlock()
	seen := v.seen
	seen.longestGap = max(seen.longestGap, time.Since(seen.latest))
	v.seen = tally{latest: seen.latest, lost: seen.lost}
	return seen
}

// Crowd is many viewers on one server. The first of them records what it sees.
type Crowd struct {
	server  *Process
	viewers []*viewer
	before  Usage // the server's, with nobody watching
}

// Gather connects a viewer for each habit.
func Gather(server *Process, habits []Habit) (*Crowd, error) {
	before, err := server.Usage()
	if err != nil {
		return nil, err
	}
	c := &Crowd{server, make([]*viewer, len(habits)), before}
	var door errgroup.Group
	door.SetLimit(arriving)
	for i, habit := range habits {
		door.Go(func() (err error) {
			c.viewers[i], err = arrive(server.Address, i, habit, i == 0)
			return err
		})
	}
	if err := door.Wait(); err != nil {
		c.Disperse()
		return nil, err
	}
	return c, nil
}

// Disperse hangs up every viewer.
func (c *Crowd) Disperse() {
	for _, v := range c.viewers {
		if v != nil {
			_ = v.client.Close() // it may be lost already
		}
	}
}
