package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	gossh "golang.org/x/crypto/ssh"

	"grokbox/sshd/keys"
	"grokbox/sshd/sshdtest"
	"grokbox/world"
	"grokbox/world/feed/feedtest"
	"grokbox/world/host/folder"
)

// station is an origin or a relay, with one viewer at it.
type station struct {
	*exec.Cmd
	client *gossh.Client
	viewer *sshdtest.Terminal
}

func (h host) station(command, name, nats string, flags ...string) station {
	h.Helper()
	dir := folder.Folder(filepath.Join(h.home, name))
	_ = os.Remove(dir.Path("addresses"))
	s := station{Cmd: h.command(append([]string{command, "--data", string(dir), "--nats", nats, "--public-name", "town.example:22"}, flags...)...)}
	h.must(s.Start())
	h.Cleanup(func() { _ = s.Wait() })
	if !eventually(func() bool { return len(dir.Addresses()) > 0 }) {
		h.Fatalf("%s did not start", name)
	}
	var guest sshdtest.Guest
	var err error
	s.client, err = guest.Dial(dir.Addresses()[0])
	h.must(err)
	h.Cleanup(func() { _ = s.client.Close() })
	s.viewer, err = guest.Terminal(s.client)
	h.must(err)
	h.await(s.viewer.Screen, "WATCH")
	h.must(s.viewer.Press("\r"))
	return s
}

func (h host) stop(s station) {
	h.must(s.Process.Signal(syscall.SIGTERM))
	h.must(s.Wait())
}

// agree waits for a moment at which every station shows the same live screen, cell for cell.
func (h host) agree(stations ...station) {
	h.Helper()
	// Either half block can draw the same two pixels, and the encoder takes whichever is cheaper.
	shape := func(s station) string { return strings.ReplaceAll(s.viewer.Text(), "▄", "▀") }
	same := func() bool {
		first := shape(stations[0])
		for _, s := range stations[1:] {
			if shape(s) != first {
				return false
			}
		}
		return isLive(first)
	}
	if !eventually(same) {
		h.Fatalf("the screens never agreed:\n%s\n%s", stations[0].viewer.Text(), stations[1].viewer.Text())
	}
}

func isLive(screen string) bool {
	return strings.Contains(screen, "LIVE") && !strings.Contains(screen, "NOT LIVE")
}

func (h host) seeOutage(stations ...station) {
	h.Helper()
	for _, s := range stations {
		_, err := s.viewer.Await(func(screen string) bool { return !isLive(screen) })
		h.must(err)
	}
}

func (h host) ask(s station, command string) sshdtest.Outcome {
	h.Helper()
	outcome, err := sshdtest.Run(s.client, command)
	h.must(err)
	return outcome
}

func TestAnOriginAndTwoRelaysShowTheSameScreenThroughRestarts(t *testing.T) {
	h := newHost(t)
	nats := feedtest.Start(t, nil)
	origin := h.station("serve", "town", nats.URL())
	east, west := h.station("relay", "east", nats.URL()), h.station("relay", "west", nats.URL())
	h.agree(origin, east, west)
	if !eventually(func() bool { return strings.Contains(h.ask(east, "status --json").Output, `"viewers":3`) }) {
		t.Error("the total never counted all three viewers")
	}

	h.stop(west)
	west = h.station("relay", "west", nats.URL())
	h.agree(origin, east, west)

	nats.Stop()
	h.seeOutage(east, west)
	nats.Resume()
	h.agree(origin, east, west)

	h.stop(origin)
	h.seeOutage(east, west)
	origin = h.station("serve", "town", nats.URL())
	h.agree(origin, east, west)

	var line world.Entry
	if !eventually(func() bool {
		for text := range strings.Lines(h.ask(east, "log --json").Output) {
			if json.Unmarshal([]byte(text), &line) == nil && line.Kind == world.KindSay {
				return true
			}
		}
		return false
	}) {
		t.Fatal("nobody spoke")
	}
	h.run("strike", strconv.Itoa(int(line.ID)))
	if !eventually(func() bool { return !strings.Contains(h.ask(west, "log").Output, line.Text) }) {
		t.Errorf("a relay still shows %q", line.Text)
	}
}

func TestABanReachesRelays(t *testing.T) {
	h := newHost(t)
	nats := feedtest.Start(t, nil)
	h.station("serve", "town", nats.URL())
	relay := h.station("relay", "relay", nats.URL())
	h.run("ban", "127.0.0.0/8")
	if code := relay.viewer.Wait(); code != 1 || !strings.Contains(relay.viewer.Text(), "banned") {
		t.Errorf("exit code %d, on this screen:\n%s", code, relay.viewer.Text())
	}
	var err error
	relay.client, err = sshdtest.Guest{}.Dial(relay.client.RemoteAddr().String())
	h.must(err)
	defer relay.client.Close() //nolint:errcheck // only hangs up
	if said := h.ask(relay, "status").Errors; !strings.Contains(said, "banned") || strings.Contains(said, "127.") {
		t.Errorf("coming back was told %q", said)
	}
	h.run("unban", "127.0.0.0/8")
	if !eventually(func() bool { return h.ask(relay, "status").Code == 0 }) {
		t.Error("the ban was never lifted")
	}
}

func TestARelayHasNoTownAndNoOperatorsButCanShareAHostKey(t *testing.T) {
	h := newHost(t)
	dir := folder.Folder(filepath.Join(h.home, "relay"))
	h.must(os.Mkdir(string(dir), 0o700))
	shared, err := keys.Host(dir.Path(folder.HostKeyFile))
	h.must(err)
	h.must(os.WriteFile(dir.Path(folder.OperatorsFile), gossh.MarshalAuthorizedKey(shared.PublicKey()), 0o600))

	relay := h.station("relay", "relay", feedtest.Start(t, nil).URL())
	if outcome := h.ask(relay, "kill"); outcome.Code == 0 {
		t.Errorf("kill worked on a relay: %s", outcome.Output)
	}
	if _, err := (sshdtest.Guest{User: "operator", Keys: []gossh.Signer{shared}}).Dial(dir.Addresses()[0]); err == nil {
		t.Error("an operator got in")
	}
	client, err := gossh.Dial("tcp", dir.Addresses()[0], &gossh.ClientConfig{User: "anyone", HostKeyCallback: gossh.FixedHostKey(shared.PublicKey())})
	h.must(err)
	h.must(client.Close())
	if databases, _ := filepath.Glob(dir.Path("*.db")); len(databases) > 0 {
		t.Errorf("the relay made %v", databases)
	}
}

func TestCheckTriesNATSAndKeepsItsTokenQuiet(t *testing.T) {
	h := newHost(t)
	nats := feedtest.Start(t, nil)
	check := func(want string) {
		out, _ := h.command("check", "--nats", strings.Replace(nats.URL(), "//", "//hunter2@", 1)).CombinedOutput()
		if !strings.Contains(string(out), want) || strings.Contains(string(out), "hunter2") {
			t.Errorf("want %q and no token in:\n%s", want, out)
		}
	}
	check("ok    nats")
	nats.Stop()
	check("FAIL  nats")
}

func TestARelaysSpectatorCanSearchThePeopleAndReadADormantMind(t *testing.T) {
	h, nats := newHost(t), feedtest.Start(t, nil).URL()
	h.run("simulate", "--town", "junction", "--population", "200", "--seed", "1", "--quiet", "--data", "origin")
	origin, relay := h.station("serve", "origin", nats), h.station("relay", "relay", nats)
	defer h.stop(origin)
	defer h.stop(relay)
	h.await(relay.viewer.Screen, "LIVE")
	for line, want := range map[string]string{"people flask": "june-harker", "mind June": "Brings her brother a flask"} {
		session, err := relay.client.NewSession()
		h.must(err)
		if out, err := session.CombinedOutput(line); err != nil || !strings.Contains(string(out), want) {
			t.Errorf("%s gives %s, %v", line, out, err)
		}
	}
}
