package sshd_test

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"
	"golang.org/x/sync/errgroup"

	"grokbox/sshd"
	"grokbox/sshd/sshdtest"
)

// passing is one short visit, from an address of its own.
type passing struct {
	*rig
	address string
	conn    *net.TCPConn
}

var phone = sshdtest.Guest{Columns: 50, Rows: 20, Env: []string{"COLORTERM=truecolor"}}

// open returns a console that has begun to draw.
func (p *passing) open(g sshdtest.Guest, conn net.Conn) *sshdtest.Shell {
	shell := must(g.Shell(must(g.Greet(conn))))
	must(io.CopyN(io.Discard, shell.Output, 500))
	return shell
}

// until opens a console, does something to it, and waits for its end.
func (p *passing) until(g sshdtest.Guest, end func(*sshdtest.Shell)) {
	shell := p.open(g, p.conn)
	end(shell)
	_ = shell.Wait() // every exit code is some ending's
}

func (p *passing) id() uint64 {
	for _, v := range p.Viewers() {
		if v.Address.String() == p.address {
			return v.ID
		}
	}
	return 0
}

func typing(keys string) func(*sshdtest.Shell) {
	return func(shell *sshdtest.Shell) { _, _ = io.WriteString(shell.Keys, keys) }
}

// endings are the ways in which a visit can end, the two slow ones last. After each, the client hangs up.
var endings = []func(*passing){
	func(*passing) {},
	func(p *passing) { must(io.WriteString(p.conn, "GET / HTTP/1.1\r\n\r\n")) },
	func(p *passing) { must(io.WriteString(greeted(p.conn), "SSH-2.0-half\r\n\x00\x00")) },
	func(p *passing) { _, _ = sshdtest.Guest{User: "operator", Keys: ring(2)}.Greet(p.conn) },
	func(p *passing) { must(phone.Greet(p.conn)) },
	func(p *passing) { must(must(phone.Greet(p.conn)).NewSession()) },
	func(p *passing) { must(sshdtest.Run(must(phone.Greet(p.conn)), "status")) },
	func(p *passing) { must(sshdtest.Run(must(operator.Greet(p.conn)), "unban 192.0.2.1")) }, // a panic
	func(p *passing) { must(0, must(must(phone.Greet(p.conn)).NewSession()).Shell()) },
	func(p *passing) { p.open(phone, p.conn) },
	func(p *passing) { p.open(phone, p.conn); must(0, p.conn.SetLinger(0)) }, // a reset
	func(p *passing) { p.until(phone, typing("\r\tq")) },
	func(p *passing) { p.until(phone, typing("\x03")) },
	func(p *passing) { typing("\ro")(p.open(operator, p.conn)) },
	func(p *passing) { p.until(phone, func(s *sshdtest.Shell) { _, _ = s.WindowChange(30, 60), s.Close() }) },
	func(p *passing) { p.until(phone, func(*sshdtest.Shell) { _, _ = p.Kick(p.id()) }) },
	func(p *passing) { // banned, then refused
		p.until(phone, func(*sshdtest.Shell) { _, _, _ = p.Ban(p.address) })
		_, _ = phone.Shell(must(phone.Greet(p.redial())))
		must(p.Unban(p.address))
	},
	func(p *passing) { typing(strings.Repeat("\x00", 20_000))(p.open(phone, p.conn)) }, // a flood
	func(p *passing) { // a dead link
		asleep := &valve{Conn: p.conn}
		p.open(phone, asleep)
		asleep.shut.Lock()
		defer asleep.shut.Unlock()
		for p.id() != 0 {
			time.Sleep(brief)
		}
	},
}

func (p *passing) redial() net.Conn {
	if p.conn != nil {
		_ = p.conn.Close()
	}
	p.conn = must(net.Dial("tcp", p.rig.address)).(*net.TCPConn)
	must(fmt.Fprintf(p.conn, "PROXY TCP4 %s 192.0.2.255 40000 22\r\n", p.address))
	return p.conn
}

func (r *rig) visitInEveryWay(visits int) {
	var crowd errgroup.Group
	crowd.SetLimit(16)
	for _, n := range rand.New(rand.NewPCG(1, 1)).Perm(visits) {
		r.step(1)
		crowd.Go(func() error {
			p := &passing{rig: r, address: fmt.Sprintf("10.0.%d.%d", n>>8, n&255)}
			p.redial()
			endings[n%len(endings)](p)
			_ = p.conn.Close()
			return nil
		})
	}
	check(r.t, crowd.Wait())
}

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // pools take two
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestVisitsLeaveNothingBehind(t *testing.T) {
	visits := 3 * len(endings)
	if os.Getenv("GROKBOX_SOAK") == "1" {
		visits = 10_000
	}
	r := newRig(t, behindProxy, func(c *sshd.Config) {
		c.Limits.InputRate, c.Limits.Keepalive, c.Log, c.Bans = 1024, 2*time.Second, nil, ""
	})
	r.wantSpectator(r.dialFrom("192.0.2.1", spectator)) // by now the server is accepting
	idle := goleak.IgnoreCurrent()
	settle := func() int {
		for deadline := time.Now().Add(sshdtest.Patience); goleak.Find(idle) != nil; {
			if time.Now().After(deadline) {
				t.Fatal(goleak.Find(idle))
			}
		}
		return liveHeap()
	}
	r.visitInEveryWay(max(len(endings)-2, visits/10)) // fills the caches that all viewers share
	before := settle()
	r.visitInEveryWay(visits)
	grown := settle() - before
	t.Logf("after %d visits the heap grew by %d KiB, from %d KiB", visits, grown>>10, before>>10)
	if grown > 1<<20 || len(r.Viewers()) > 0 {
		t.Errorf("%d viewers and %d KiB are left", len(r.Viewers()), grown>>10)
	}
}

// batch holds writes back, to send them all at once.
type batch struct {
	net.Conn
	bytes.Buffer
}

func (b *batch) Write(p []byte) (int, error) { return b.Buffer.Write(p) }
func (b *batch) Read(p []byte) (int, error)  { return b.Conn.Read(p) }

// This is also the test that fails when a new x/crypto moves its queue or makes it shorter.
func TestPacketsBehindABadOneAreNotKept(t *testing.T) {
	r := newRig(t)
	r.wantSpectator(r.dial(spectator))
	idle := goleak.IgnoreCurrent()
	for _, reach := range []func(*bareClient){
		func(*bareClient) {},
		func(c *bareClient) { c.knock() },
		func(c *bareClient) { c.knock().logIn("none") },
	} {
		for range 5 {
			conn := r.connect()
			c, held := agreeKeys(conn), &batch{Conn: conn}
			reach(c)
			c.conn, c.unpadded = held, true
			for range 100 {
				c.send(msgChannelEOF) // of no channel
			}
			must(held.WriteTo(conn))
			_, _ = io.Copy(io.Discard, conn) // until the server hangs up
			check(t, conn.Close())
		}
	}
	eventually(t, "no goroutine is left", func() bool { return goleak.Find(idle) == nil })
}
