package controls_test

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/json"
	"log/slog"
	"net"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"grokbox/minds"
	"grokbox/minds/budget"
	"grokbox/minds/money"
	"grokbox/minds/provider"
	"grokbox/minds/provider/providertest"
	"grokbox/sshd"
	"grokbox/sshd/keys"
	"grokbox/sshd/sshdtest"
	"grokbox/tui"
	"grokbox/world"
	"grokbox/world/daemon"
	"grokbox/world/host/controls"
	"grokbox/world/operator"
	"grokbox/world/store"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

// town is a whole running town, whose minds call a loopback service.
type town struct {
	t        *testing.T
	controls *controls.Town
	studio   *tui.Studio
	service  *providertest.Server
	address  string
	operator sshdtest.Guest
	ann      *gossh.Client
	cues     world.ID
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func newTown(t *testing.T, model providertest.Model) *town {
	t.Parallel()
	dir, quiet := t.TempDir(), slog.New(slog.DiscardHandler)
	w := &town{t: t, service: providertest.New(model), cues: 1 << 40}
	t.Cleanup(w.service.Close)

	d := &controls.Town{Folder: dir, Log: quiet, Governor: must(budget.Open(dir, budget.Config{TierGate: money.Standard, Appetite: 30 * money.Cent}))}
	t.Cleanup(d.Close)
	providers := []*provider.Client{
		w.service.Client("grok", provider.Settings{}),
		w.service.Client("deep", provider.Settings{Preset: "grok", Model: "grok-4.7"}),
		w.service.Client("ollama", provider.Settings{}),
	}
	d.Minds = must(minds.New(minds.Config{Pack: towns.Grokbox(), Providers: providers, Governor: d.Governor, Routes: minds.Routes{{}: "grok"}}))

	// The town itself runs offline, so that every call is one that the test asked for.
	books := must(store.Open(t.Context(), dir, 1))
	t.Cleanup(func() { _ = books.Close() })
	w.controls, w.studio = d, tui.NewStudio(tui.Options{History: books})
	d.Daemon = must(daemon.New(t.Context(), daemon.Config{Pack: towns.Grokbox(), Store: books, Minds: must(minds.New(minds.Config{Pack: towns.Grokbox()})), Publish: w.studio.Show, Logger: quiet}))

	key := must(gossh.NewSignerFromKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))))
	operators := keys.Operators(filepath.Join(dir, "operators"))
	if _, _, err := operators.Add(strings.NewReader(string(bytes.TrimSpace(gossh.MarshalAuthorizedKey(key.PublicKey()))) + " ann\n")); err != nil {
		t.Fatal(err)
	}
	d.Server = must(sshd.New(sshd.Config{
		Studio: w.studio, HostKey: must(keys.Host(filepath.Join(dir, "host_key"))), Limits: sshd.DefaultLimits(),
		Operators: operators, Controls: d.For,
	}))
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	var running sync.WaitGroup
	running.Go(func() { _ = d.Daemon.Run(t.Context()) })
	running.Go(func() { _ = d.Server.Serve(listener) })
	t.Cleanup(func() {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_ = d.Server.Shutdown(ctx)
		running.Wait()
	})

	w.address, w.operator = listener.Addr().String(), sshdtest.Guest{User: "operator", Keys: []gossh.Signer{key}}
	w.ann = w.dial(w.operator)
	w.await("the first tick", func() bool { return w.studio.Snapshot().Live })
	return w
}

func (w *town) dial(guest sshdtest.Guest) *gossh.Client {
	client := must(guest.Dial(w.address))
	w.t.Cleanup(func() { _ = client.Close() })
	return client
}

func (w *town) await(what string, happened func() bool) {
	w.t.Helper()
	for start := time.Now(); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > sshdtest.Patience {
			w.t.Fatal("still waiting for", what)
		}
	}
}

// think puts one cue to a bot's mind, and returns where the turn came from.
func (w *town) think(who world.Key) world.Source {
	w.cues++
	cue := world.Cue{ID: w.cues, Seed: uint64(w.cues), Kind: world.CueMutter, Who: who, Tick: world.Opening, Place: towns.Grokbox().Character(who).Home, Mood: world.Calm}
	return w.controls.Minds.Think(w.t.Context(), worldtest.Introduce(cue, world.Bond{})).Source
}

// firstLine waits until somebody has spoken.
func (w *town) firstLine() (line world.Entry) {
	w.await("a line", func() bool {
		for _, line = range w.studio.Snapshot().Log {
			if line.Kind == world.KindSay {
				return true
			}
		}
		return false
	})
	return line
}

// run runs a command as the operator Ann, and checks its exit code and that it prints each of says.
func (w *town) run(line string, code int, says ...string) string {
	w.t.Helper()
	got := must(sshdtest.Run(w.ann, line))
	for _, words := range append(says, "") {
		if got.Code != code || !strings.Contains(got.Output+got.Errors, words) {
			w.t.Fatalf("%s: want exit %d and %q, got %+v", line, code, words, got)
		}
	}
	return got.Output
}

func ask[T any](w *town, line string) (answer T) {
	w.t.Helper()
	if err := json.Unmarshal([]byte(w.run(line+" --json", 0)), &answer); err != nil {
		w.t.Fatal(line, err)
	}
	return answer
}

func (w *town) health() operator.Health { return must(w.controls.For("test").Health()) }
