package converse_test

import (
	"context"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"grokbox/minds"
	"grokbox/minds/budget"
	"grokbox/minds/cache"
	"grokbox/minds/money"
	"grokbox/minds/provider"
	"grokbox/minds/provider/providertest"
	"grokbox/world"
	"grokbox/world/converse"
	"grokbox/world/daemon"
	"grokbox/world/operator"
	"grokbox/world/pack"
	"grokbox/world/store"
	"grokbox/world/worldtest"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// harbor is an open town of five, of whom the first four are in a circle.
func harbor(t *testing.T) *pack.Pack {
	return worldtest.Pack(t, "open = true\n"+strings.Replace(worldtest.TOML(5), "bio =", "circles = ['Net Loft']\nbio =", 4))
}

// town is a stored town whose minds are a model on loopback, and a clock that the test moves.
type town struct {
	*testing.T
	*converse.Town
	pack     *pack.Pack
	store    *store.Store
	minds    *minds.Minds
	governor *budget.Governor
	service  *providertest.Server
	reply    string // what the model says to a human, if not the usual
	now      time.Time
	stop     func()
}

func newTown(t *testing.T, p *pack.Pack) *town {
	t.Parallel()
	w := &town{T: t, pack: p, now: time.Now(), stop: func() {}}
	w.Town = &converse.Town{Folder: t.TempDir()}
	w.service = providertest.New(func(_ context.Context, call providertest.Call) providertest.Answer {
		if !isConversation(call) {
			return providertest.Answer{}
		}
		return providertest.Answer{Text: w.reply}
	})
	t.Cleanup(w.service.Close)
	t.Cleanup(func() { w.stop() })
	return w.restart()
}

func isConversation(call providertest.Call) bool { return strings.HasPrefix(call.CacheKey, "converse") }

// restart opens everything afresh, and brings the town up to the clock.
func (w *town) restart() *town {
	w.stop()
	dir, plenty := w.Folder, 1000*money.Dollar
	w.store = must(store.Open(w.Context(), dir, 1))
	w.governor = must(budget.Open(dir, budget.Config{TierGate: money.Standard, Caps: budget.Caps{Hour: &plenty, Day: &plenty}, FreeUnwatched: true, Watched: func() bool { return false }}))
	replies := must(cache.Open(filepath.Join(dir, cache.FileName), cache.DefaultSize))
	opened := w.store
	w.stop = func() { _, _, _ = replies.Close(), w.governor.Close(), opened.Close() }
	w.minds = must(minds.New(minds.Config{
		Pack: w.pack, Directory: w.store, Governor: w.governor, Cache: replies, Routes: minds.Routes{{}: "grok", {Kind: minds.Review}: "grok"},
		Providers: []*provider.Client{w.service.Client("grok", provider.Settings{})},
	}))
	now := func() time.Time { return w.now }
	must(daemon.New(w.Context(), daemon.Config{
		Store: w.store, Pack: w.pack, Minds: w.minds, Publish: func(*world.Snapshot) {}, Now: now, Logger: slog.New(slog.DiscardHandler),
	}))
	w.Town = &converse.Town{Folder: dir, Think: w.minds.Converse, Now: now}
	return w
}

func (w *town) wait(d time.Duration) *town { w.now = w.now.Add(d); return w }

func (w *town) ann() operator.Conversations { return w.For("ann") }

// say holds one talk, and returns the last request that it made.
func (w *town) say(human, whom string, messages ...string) string {
	w.Helper()
	talk := must(w.For(human).Begin(w.Context(), whom))
	for _, message := range messages {
		if replies := must(talk.Say(w.Context(), message)); replies.Trouble != nil || len(replies.Messages) == 0 {
			w.Fatalf("%q got %+v", message, replies)
		}
	}
	calls := w.service.Calls()
	return calls[len(calls)-1].Prefix + "\n" + calls[len(calls)-1].Prompt
}

// knows checks whether words are in the request that a question makes.
func (w *town) knows(want bool, human, whom, question, words string) {
	w.Helper()
	if request := w.say(human, whom, question); strings.Contains(request, words) != want {
		w.Errorf("%s asks %s, and %q is there: %t\n%s", human, whom, words, !want, request)
	}
}

func (w *town) onDisk(words string) (files []string) {
	for _, entry := range must(os.ReadDir(w.Folder)) {
		// Another process reads it, since closing a file drops this one's locks on it.
		if exec.Command("grep", "-qaF", words, filepath.Join(w.Folder, entry.Name())).Run() == nil {
			files = append(files, entry.Name())
		}
	}
	return files
}
