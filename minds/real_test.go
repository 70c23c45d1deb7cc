package minds_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"testing"
	"time"

	"grokbox/minds"
	"grokbox/minds/provider"
	"grokbox/minds/provider/providertest"
	"grokbox/world"
	"grokbox/world/rules"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

// These tests meet a real llama.cpp server. `make test-llama MODEL=chat.gguf` runs them.

const realDays = 3

func TestLlamaRunsATown(t *testing.T) {
	client := startLlama(t)
	fallbacks, turns := map[string]int{}, 0
	m := must[*minds.Minds](t)(minds.New(minds.Config{
		Pack: towns.Grokbox(), Providers: []*provider.Client{client}, Routes: minds.Routes{{}: client.Name}, Governor: labGovernor(t),
		Observe: func(thought minds.Thought) {
			turns++
			if failure, ok := errors.AsType[*provider.Error](thought.Err); ok {
				t.Errorf("a %s call failed: %v", thought.Kind, failure)
			}
			if thought.Err != nil {
				fallbacks[thought.Err.Error()]++
			}
		},
	}))
	simulate(t, narrated{m, t}, 1, realDays, rules.Settings{})
	fellBack := 0
	for cause, n := range fallbacks {
		t.Logf("%d times: %s", n, cause)
		fellBack += n
	}
	if t.Logf("%d of %d turns were the model's", turns-fellBack, turns); fellBack > turns/2 {
		t.Error("most turns fell back")
	}
}

// narrated prints each turn as it comes, since a day can take minutes.
type narrated struct {
	*minds.Minds
	t *testing.T
}

func (n narrated) Think(ctx context.Context, cue world.Cue) world.Turn {
	turn := n.Minds.Think(ctx, cue)
	n.t.Logf("day %d %s %s %s, %s: %q (%s)", cue.Tick.Day(), cue.Tick.Clock(), cue.Who, cue.Kind, turn.Source, turn.Say, turn.Thought)
	return turn
}

func TestLlamaAcceptsEverySchema(t *testing.T) {
	client := startLlama(t)
	r := newLabRig(t, nil)
	r.route(t, "review", "grok")
	for i, kind := range everyKind {
		r.Think(t.Context(), cueFor(kind, worldtest.Spark, i))
	}
	for _, call := range r.server.Calls() {
		reply, err := client.Ask(t.Context(), call.Request)
		if err != nil || reply.Text[0] != '{' || reply.Bill.Usage.Output > call.MaxOutput || !reply.Bill.Known {
			t.Errorf("schema %s: got %+v, %v", call.Schema, reply, err)
		}
	}
}

func TestLlamaCountsTokensAsWeDo(t *testing.T) {
	client := startLlama(t)
	r := newLabRig(t, actor)
	simulate(t, r, 1, realDays, rules.Settings{})
	var ours, theirs int
	for _, call := range r.server.Calls() {
		reply := actor(t.Context(), providertest.Call{Request: call.Request})
		for _, text := range []string{call.Prefix, string(call.Schema), call.Prompt, reply.Text} {
			ours += provider.Tokens(text)
			theirs += tokenize(t, client, text)
		}
	}
	ratio := float64(ours) / float64(theirs)
	if t.Logf("we count %d tokens and llama.cpp %d: a ratio of %.3f", ours, theirs, ratio); ratio < 0.95 || ratio > 1.25 {
		t.Error("the estimate is too far out")
	}
}

func tokenize(t *testing.T, client *provider.Client, text string) int {
	body := must[[]byte](t)(json.Marshal(struct {
		Content string `json:"content"`
	}{text}))
	resp, err := http.Post(client.BaseURL[:len(client.BaseURL)-len("/v1")]+"/tokenize", "application/json", bytes.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = resp.Body.Close() }()
	var counted struct{ Tokens []int }
	if err := json.NewDecoder(resp.Body).Decode(&counted); err != nil {
		t.Fatal(err)
	}
	return len(counted.Tokens)
}

// startLlama serves $GROKBOX_GGUF on loopback until the test ends.
func startLlama(t *testing.T) *provider.Client {
	model := os.Getenv("GROKBOX_GGUF")
	if model == "" {
		t.Skip("needs llama.cpp and a model: see `make test-llama`")
	}
	free := must[net.Listener](t)(net.Listen("tcp", "127.0.0.1:0"))
	port := fmt.Sprint(free.Addr().(*net.TCPAddr).Port)
	_ = free.Close()

	var log bytes.Buffer
	server := exec.CommandContext(t.Context(), cmp.Or(os.Getenv("LLAMA_SERVER"), "llama-server"),
		"--model", model, "--host", "127.0.0.1", "--port", port, "--ctx-size", "8192", "--parallel", "4")
	server.Stderr = &log
	if err := server.Start(); err != nil {
		t.Fatalf("%v: put llama-server on PATH, or name it in LLAMA_SERVER", err)
	}
	running, stopped := context.WithCancel(context.Background())
	go func() { _ = server.Wait(); stopped() }()
	t.Cleanup(func() { <-running.Done() })

	spec := must[provider.Spec](t)(provider.Resolve("llamacpp",
		provider.Settings{BaseURL: "http://127.0.0.1:" + port + "/v1", Deadline: 5 * time.Minute}))
	client := must[*provider.Client](t)(provider.Open(spec, os.Getenv))
	for {
		if _, err := client.Check(running, time.Now()); err == nil { // it answers 503 while it loads
			return client
		}
		select {
		case <-running.Done():
			t.Fatalf("llama-server stopped:\n%s", &log)
		case <-time.After(100 * time.Millisecond):
		}
	}
}
