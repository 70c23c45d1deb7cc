package sshd_test

import (
	"context"
	"crypto/ed25519"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"grokbox/minds/offline/offlinetest"
	"grokbox/sshd"
	"grokbox/sshd/keys"
	"grokbox/sshd/sshdtest"
	"grokbox/tui"
	"grokbox/world"
	ops "grokbox/world/operator"
	"grokbox/world/rules"
	"grokbox/world/towns"
)

var (
	spectator = sshdtest.Guest{Columns: 80, Rows: 24}
	operator  = sshdtest.Guest{Columns: 80, Rows: 24, User: "operator", Keys: []gossh.Signer{key(1)}}
)

func key(seed byte) gossh.Signer {
	return must(gossh.NewSignerFromKey(ed25519.NewKeyFromSeed(append(make([]byte, ed25519.SeedSize-1), seed))))
}

// listing is the operator's line in the operators file.
var listing = strings.TrimSpace(string(gossh.MarshalAuthorizedKey(key(1).PublicKey()))) + " laptop\n"

// rig is a real server on loopback, showing a real town whose clock the test turns.
type rig struct {
	*sshd.Server
	t       *testing.T
	config  sshd.Config
	address string
	town    *rules.Town

	logged, killedBy journal
}

// journal collects text from any goroutine.
type journal struct {
	mu   sync.Mutex
	text strings.Builder
}

func (j *journal) Write(p []byte) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.Write(p)
}

func (j *journal) String() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.String()
}

// controls has only a kill switch. Any other action panics.
type controls struct {
	ops.Controls
	operator string
	killedBy *journal
}

func (controls) Folder() string                    { return "/town" }
func (controls) Health() (ops.Health, error)       { return ops.Health{}, nil }
func (controls) Usage(string) (ops.Usage, error)   { return ops.Usage{}, nil }
func (controls) Audit(int) ([]ops.AuditRow, error) { return nil, nil }
func (controls) Audience() (ops.Audience, error)   { return ops.Audience{}, nil }

func (c controls) Kill() (string, error) {
	fmt.Fprintln(c.killedBy, c.operator)
	return "Killed.", nil
}

func newRig(t *testing.T, changes ...func(*sshd.Config)) *rig {
	t.Helper()
	r, dir := &rig{t: t, town: rules.New(towns.Grokbox(), 7, rules.Settings{})}, t.TempDir()
	r.config = sshd.Config{
		Studio:    tui.NewStudio(tui.Options{}),
		HostKey:   key(0),
		Limits:    sshd.DefaultLimits(),
		Log:       slog.New(slog.NewTextHandler(&r.logged, nil)),
		Operators: keys.Operators(filepath.Join(dir, "operators")),
		Controls:  func(operator string) ops.Controls { return controls{operator: operator, killedBy: &r.killedBy} },
		Bans:      filepath.Join(dir, "bans"),
	}
	r.config.Limits.WorkPercent = 1000 // the race detector makes everything dear
	r.list(listing)
	for _, change := range changes {
		change(&r.config)
	}
	r.step(1)
	r.start()
	return r
}

func (r *rig) start() {
	server, listener := must(sshd.New(r.config)), must(net.Listen("tcp", "127.0.0.1:0"))
	r.Server, r.address = server, listener.Addr().String()
	served := make(chan error)
	go func() { served <- server.Serve(listener) }()
	r.t.Cleanup(func() {
		ctx, cancel := context.WithTimeout(context.Background(), sshdtest.Patience)
		defer cancel()
		check(r.t, server.Shutdown(ctx))
		check(r.t, <-served)
	})
}

// behindProxy lets a test come from any address, by saying so in a PROXY header.
func behindProxy(c *sshd.Config) { c.Proxies = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")} }

func (r *rig) list(operators string) {
	check(r.t, os.WriteFile(string(r.config.Operators), []byte(operators), 0o600))
}

// step runs the town on by some ticks, with minds that answer at once.
func (r *rig) step(ticks int) *world.Snapshot {
	snap := *r.config.Studio.Snapshot()
	if snap.Tick == 0 {
		books := r.town.State()
		snap.State = &books
	}
	snap.Live, snap.Source = true, world.FromOffline
	for range ticks {
		events, cues := r.town.Step()
		for _, cue := range cues {
			r.town.Answer(cue.ID, offlinetest.Think(cue))
		}
		next := snap.Next(r.town.Now(), events)
		r.config.Studio.Show(next)
		snap = *next
	}
	return &snap
}

// stepUntil runs the town until the log gains an entry that matches, and returns it.
func (r *rig) stepUntil(match func(world.Entry) bool) world.Entry {
	r.t.Helper()
	after := r.config.Studio.Snapshot().Last
	for range world.TicksPerDay {
		log := r.step(1).Log
		if i := slices.IndexFunc(log, func(e world.Entry) bool { return e.ID > after && match(e) }); i >= 0 {
			return log[i]
		}
	}
	r.t.Fatal("a whole day passed without it")
	return world.Entry{}
}

func isLine(e world.Entry) bool { return e.Kind == world.KindSay }

func (r *rig) connect() net.Conn {
	conn := must(net.Dial("tcp", r.address))
	r.t.Cleanup(func() { _ = conn.Close() })
	return conn
}

// connectFrom claims an address in a PROXY header.
func (r *rig) connectFrom(address string) net.Conn {
	conn, header := r.connect(), "PROXY TCP4 %s 192.0.2.255 40000 22\r\n"
	if strings.Contains(address, ":") {
		header = "PROXY TCP6 %s 2001:db8:ffff::1 40000 22\r\n"
	}
	must(fmt.Fprintf(conn, header, address))
	return conn
}

func (r *rig) dial(g sshdtest.Guest) *gossh.Client { return must(g.Greet(r.connect())) }

func (r *rig) dialFrom(address string, g sshdtest.Guest) *gossh.Client {
	return must(g.Greet(r.connectFrom(address)))
}

// watch opens a console and drops the boot overlay.
func (r *rig) watch(g sshdtest.Guest, client *gossh.Client) *sshdtest.Terminal {
	r.t.Helper()
	terminal := must(g.Terminal(client))
	r.await(terminal, sshdtest.Shows("WATCH"))
	r.press(terminal, "\r", sshdtest.Lacks("WATCH"))
	return terminal
}

func (r *rig) await(terminal *sshdtest.Terminal, until func(string) bool) {
	r.t.Helper()
	_, err := terminal.Await(until)
	check(r.t, err)
}

func (r *rig) press(terminal *sshdtest.Terminal, keys string, until func(string) bool) {
	r.t.Helper()
	check(r.t, terminal.Press(keys))
	r.await(terminal, until)
}

// wantEnd checks how a console ended, and that the terminal is as it was but for the goodbye.
func (r *rig) wantEnd(terminal *sshdtest.Terminal, code int, goodbye string) {
	r.t.Helper()
	got, screen := terminal.Wait(), strings.TrimSpace(terminal.Text())
	if got != code || !strings.Contains(screen, goodbye) || goodbye == "" && screen != "" || strings.Count(screen, "\n") > 1 {
		r.t.Errorf("exit code %d, want %d and only %q on this screen:\n%s", got, code, goodbye, screen)
	}
	if left := terminal.Unrestored(); len(left) > 0 {
		r.t.Errorf("terminal modes left switched: %v", left)
	}
}

// wantRun runs a command and checks its exit code and what it said.
func (r *rig) wantRun(client *gossh.Client, command string, code int, says string) {
	r.t.Helper()
	got := must(sshdtest.Run(client, command))
	said := got.Output
	if code != 0 {
		said = got.Errors
	}
	if got.Code != code || !strings.Contains(said, says) {
		r.t.Errorf("%.40s: got %+v, want exit code %d and %q", command, got, code, says)
	}
}

func (r *rig) awaitCount(n int) {
	r.t.Helper()
	eventually(r.t, fmt.Sprint(n, " are watching"), func() bool { return r.Count() == n })
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(sshdtest.Patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until", what)
		}
	}
}

func wantError(t *testing.T, err error, says string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), says) {
		t.Errorf("got error %v, want one that says %q", err, says)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
