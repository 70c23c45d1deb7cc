package sshd_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"grokbox/sshd"
	"grokbox/sshd/command"
	"grokbox/sshd/sshdtest"
	"grokbox/tui"
	"grokbox/world"
	"grokbox/world/share"
)

const brief = 100 * time.Millisecond

func TestAFullTownRefusesPolitelyButAdmitsOperators(t *testing.T) {
	t.Parallel()
	r := newRig(t, func(c *sshd.Config) { c.Limits.Viewers = 1 })
	first := r.watch(spectator, r.dial(spectator))
	r.wantEnd(must(spectator.Terminal(r.dial(spectator))), command.ExitFailed, "full right now")
	r.watch(operator, r.dial(operator))
	check(t, first.Press("q"))
	r.awaitCount(1)
	r.watch(spectator, r.dial(spectator)) // the operator takes no seat
}

func TestAnAddressIsAnIPv4OneOrASlash64(t *testing.T) {
	t.Parallel()
	r := newRig(t, behindProxy, func(c *sshd.Config) { c.Limits.ViewersPerAddress = 1 })
	for i, address := range []string{"192.0.2.1", "192.0.2.2", "2001:db8:0:1::1", "2001:db8:0:2::1"} {
		must(spectator.Shell(r.dialFrom(address, spectator)))
		r.awaitCount(i + 1)
	}
	for _, address := range []string{"192.0.2.1", "2001:db8:0:1:ffff::2"} {
		r.wantRun(r.dialFrom(address, spectator), "status", command.ExitFailed, "from your address")
		r.wantOperator(r.dialFrom(address, operator))
	}
}

// greeted waits for the server's first words, by which time the connection is in the lobby.
func greeted(conn net.Conn) net.Conn {
	must(conn.Read(make([]byte, 1)))
	return conn
}

func wantCut(t *testing.T, conn net.Conn) {
	t.Helper()
	check(t, conn.SetDeadline(time.Now().Add(sshdtest.Patience)))
	if _, err := io.Copy(io.Discard, conn); err != nil {
		t.Errorf("the connection was not closed: %v", err)
	}
}

// stalled begins a handshake and goes no further.
func stalled(conn net.Conn) net.Conn {
	must(io.WriteString(conn, "SSH-2.0-slow\r\n"))
	must(io.CopyN(io.Discard, conn, 100)) // more than the server sends to one who is silent
	return conn
}

func TestHandshakesAreBoundedAndNoAddressCanHoldTheDoor(t *testing.T) {
	t.Parallel()
	r := newRig(t, behindProxy, func(c *sshd.Config) { c.Limits.Handshakes, c.Limits.HandshakesPerAddress = 3, 2 })
	oldest := stalled(r.connectFrom("192.0.2.1"))
	stalled(r.connectFrom("192.0.2.1"))
	_, err := spectator.Greet(r.connectFrom("192.0.2.1"))
	wantError(t, err, "long queue")
	stalled(r.connectFrom("192.0.2.2"))
	stalled(r.connectFrom("192.0.2.3")) // in place of one from the address that has two
	_, err = spectator.Greet(r.connectFrom("192.0.2.4"))
	wantError(t, err, "long queue")
	wantCut(t, oldest)

	var client *gossh.Client
	eventually(t, "an operator takes the place of one who has dawdled", func() bool {
		time.Sleep(brief)
		client, err = operator.Greet(r.connectFrom("192.0.2.4"))
		return err == nil
	})
	r.wantOperator(client)
}

func TestSilentConnectionsMakeWayAtOnce(t *testing.T) {
	t.Parallel()
	r := newRig(t, func(c *sshd.Config) { c.Limits.Handshakes = 3 })
	oldest := greeted(r.connect())
	for range 5 {
		greeted(r.connect())
	}
	r.wantOperator(r.dial(operator))
	wantCut(t, oldest)
}

func TestAnAddressConnectsNoFasterThanItsRate(t *testing.T) {
	t.Parallel()
	r := newRig(t, behindProxy, func(c *sshd.Config) { c.Limits.ConnectionRate, c.Limits.HandshakesPerAddress = 1, 2 })
	began := time.Now()
	for range 4 {
		check(t, r.dialFrom("192.0.2.1", spectator).Close())
		time.Sleep(brief) // for the server to see it go
	}
	if took := time.Since(began); took < 2*time.Second {
		t.Errorf("four handshakes took %v", took)
	}
}

func TestLimitsFitTheDescriptors(t *testing.T) {
	t.Parallel()
	for descriptors, want := range map[int][2]int{1 << 20: {5000, 1024}, 7000: {5000, 928}, 1024: {656, 112}, 64: {8, 4}} {
		if l := sshd.DefaultLimits().Within(descriptors); [2]int{l.Viewers, l.Handshakes} != want || l.Check() != nil {
			t.Errorf("%d descriptors give %d viewers and %d handshakes, want %v", descriptors, l.Viewers, l.Handshakes, want)
		}
	}
}

// slowHistory is dear to read.
type slowHistory struct{ reads atomic.Int32 }

func (h *slowHistory) Log(ctx context.Context, _ world.LogQuery) ([]world.Entry, error) {
	h.reads.Add(1)
	owing, leave := context.WithCancel(ctx)
	leave() // so that it is the next job that waits
	_ = share.Pay(owing, 7*brief)
	return nil, nil
}

func TestAnAddressThatHasHadItsShareWaitsAndNobodyElseDoes(t *testing.T) {
	t.Parallel()
	var history slowHistory
	r := newRig(t, behindProxy, func(c *sshd.Config) {
		c.Limits.WorkPercent, c.Studio = 1, tui.NewStudio(tui.Options{History: tui.Rationed(&history)})
	})
	hog := r.dialFrom("192.0.2.1", spectator)
	r.wantRun(hog, "log", command.ExitOK, "")
	check(t, hog.Close())
	check(t, must(r.dialFrom("192.0.2.1", spectator).NewSession()).Start("log"))
	console := must(spectator.Terminal(r.dialFrom("192.0.2.1", spectator)))

	r.wantRun(r.dialFrom("192.0.2.1", operator), "log", command.ExitOK, "")
	r.wantRun(r.dialFrom("192.0.2.2", spectator), "log", command.ExitOK, "")
	if reads := history.reads.Load(); reads != 3 || strings.Contains(console.Text(), "WATCH") {
		t.Errorf("%d readings, want 3, and the hog's console shows:\n%s", reads, console.Text())
	}
}

func TestAConnectionWithNoVisitIsTimedOut(t *testing.T) {
	t.Parallel()
	r := newRig(t, func(c *sshd.Config) { c.Limits.HandshakeTime = 2 * time.Second })
	watching, finished := r.watch(spectator, r.dial(spectator)), r.dial(spectator)
	r.wantSpectator(finished)
	idle, silent := r.dial(spectator), r.connect()
	wantCut(t, silent)
	wantError(t, idle.Wait(), "EOF")
	wantError(t, finished.Wait(), "EOF")
	r.await(watching, sshdtest.Shows(r.step(5).Tick.Clock()))
}

func TestChannelsCommandsAndLogQueriesAreBounded(t *testing.T) {
	t.Parallel()
	r := newRig(t, func(c *sshd.Config) { c.Limits.LogLines = 5 })
	client := r.dial(spectator)
	r.wantRun(client, "log --lines 5", command.ExitOK, "")
	r.wantRun(client, "log --lines 6", command.ExitUsage, "0 to 5")
	r.wantRun(client, "mind "+strings.Repeat("x", 100_000), command.ExitUsage, "may be 1024 bytes long")

	client = r.dial(spectator)
	for range r.config.Limits.Channels {
		must(client.NewSession())
	}
	_, err := client.NewSession()
	wantError(t, err, "too many sessions")
}

func TestAFloodOfInputEndsTheVisit(t *testing.T) {
	t.Parallel()
	r := newRig(t, func(c *sshd.Config) { c.Limits.InputRate = 1024 })
	terminal := r.watch(spectator, r.dial(spectator))
	check(t, terminal.Paste(strings.Repeat("z", 30_000)))
	r.wantEnd(terminal, command.ExitFailed, "more input")
}

// drawn is the check that the console fills that much of the screen and no more.
func drawn(columns, rows int) func(string) bool {
	return func(screen string) bool {
		lines := strings.Split(strings.TrimRight(screen, " \n"), "\n")
		bell := strings.Index(lines[0], "♪")
		return len(lines) == rows && bell > 0 && columns-len([]rune(lines[0][:bell])) < 10 && len([]rune(lines[0])) <= columns
	}
}

func TestWindowsAreClampedAndResizesEndAtTheLatest(t *testing.T) {
	t.Parallel()
	r := newRig(t, func(c *sshd.Config) { c.Limits.WindowColumns, c.Limits.WindowRows = 100, 30 })
	large := sshdtest.Guest{Columns: 140, Rows: 40}
	terminal := r.watch(large, r.dial(large))
	r.await(terminal, drawn(100, 30))
	for columns := 100; columns >= 82; columns-- {
		check(t, terminal.Resize(columns, 25))
	}
	r.await(terminal, drawn(82, 25))

	absurd := sshdtest.Guest{Columns: 1<<31 - 1, Rows: 1<<31 - 1}
	shell := must(absurd.Shell(r.dial(absurd)))
	must(io.CopyN(io.Discard, shell.Output, 1000))
}

// valve is a connection whose reading can be shut off, as when a phone goes to sleep.
type valve struct {
	net.Conn
	shut sync.RWMutex
}

func (v *valve) Read(p []byte) (int, error) {
	n, err := v.Conn.Read(p)
	v.shut.RLock()
	defer v.shut.RUnlock()
	return n, err
}

func TestADeadLinkIsFoundByKeepalive(t *testing.T) {
	t.Parallel()
	r := newRig(t, func(c *sshd.Config) { c.Limits.Keepalive = time.Second })
	awake, phone := r.watch(spectator, r.dial(spectator)), &valve{Conn: r.connect()}
	r.watch(spectator, must(spectator.Greet(phone)))
	phone.shut.Lock()
	defer phone.shut.Unlock()
	r.awaitCount(1)
	r.await(awake, sshdtest.Shows(r.step(5).Tick.Clock()))
}

func TestAViewerWhoStopsReadingIsDroppedAndDelaysNobody(t *testing.T) {
	t.Parallel()
	r := newRig(t, func(c *sshd.Config) { c.Limits.StallTime = time.Second })
	reading, wall := r.watch(spectator, r.dial(spectator)), sshdtest.Guest{Columns: 240, Rows: 70, Env: []string{"COLORTERM=truecolor"}}
	stalled := must(wall.Shell(r.dial(wall))) // it answers keepalives, and never opens its window again
	r.awaitCount(2)
	eventually(t, "the stalled viewer is dropped", func() bool {
		_, _ = io.WriteString(stalled.Keys, "\f") // a redraw, to fill the window sooner
		return r.Count() == 1
	})
	r.await(reading, sshdtest.Shows(r.step(5).Tick.Clock()))
}

func TestAViewerWhoPausesLosesNothing(t *testing.T) {
	t.Parallel()
	const asks = 8
	r := newRig(t, func(c *sshd.Config) { c.Limits.Channels = asks })
	r.step(2 * int(world.TicksPerDay))
	want := must(sshdtest.Run(r.dial(spectator), "log --json --lines 200")).Output

	slow := &valve{Conn: r.connect()}
	check(t, slow.Conn.(*net.TCPConn).SetReadBuffer(16<<10))
	client := must(spectator.Greet(slow))
	var sessions [asks]*gossh.Session
	for i := range sessions {
		sessions[i] = must(client.NewSession())
	}
	slow.shut.Lock()
	time.AfterFunc(3*brief, slow.shut.Unlock) // by when the socket is full
	var asking sync.WaitGroup
	for _, session := range sessions {
		asking.Go(func() {
			if got, err := session.Output("log --json --lines 200"); err != nil || string(got) != want {
				t.Errorf("got %d bytes of %d: %v", len(got), len(want), err)
			}
		})
	}
	asking.Wait()
}

func TestThereIsNothingButTheTown(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	client := r.dial(operator)
	_, err := client.Dial("tcp", r.address)
	wantError(t, err, "forwards nothing")
	_, err = client.Listen("tcp", "127.0.0.1:0")
	wantError(t, err, "denied")

	session := must(client.NewSession())
	for _, request := range []string{"auth-agent-req@openssh.com", "x11-req"} {
		if must(session.SendRequest(request, true, nil)) {
			t.Errorf("%s was granted", request)
		}
	}
	wantError(t, session.Setenv("LONG", strings.Repeat("x", 2000)), "setenv failed")
	for i := 0; session.Setenv(fmt.Sprint("V", i), "x") == nil; i++ {
		if i > 100 {
			t.Fatal("it stores any number of variables")
		}
	}
	said := must(session.StderrPipe())
	check(t, session.RequestSubsystem("sftp"))
	if got := string(must(io.ReadAll(said))); !strings.Contains(got, "no files") {
		t.Errorf("sftp was told %q", got)
	}
	r.wantRun(client, "scp -t /tmp", command.ExitUsage, "unknown command")
}

func TestImpossibleLimitsAreRefused(t *testing.T) {
	t.Parallel()
	limits := sshd.DefaultLimits()
	limits.StallTime = 0
	_, err := sshd.New(sshd.Config{Limits: limits})
	wantError(t, err, "stall_time must be at least 100ms")
}
