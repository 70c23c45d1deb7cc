package provider_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"grokbox/minds/provider"
	"grokbox/minds/provider/providertest"
)

// refusing returns a server that answers 400 to a request that holds any key of refusals.
func refusing(t *testing.T, refusals map[string]string) *providertest.Server {
	server := providertest.New(func(_ context.Context, call providertest.Call) providertest.Answer {
		for part, message := range refusals {
			if strings.Contains(call.Body, part) {
				return providertest.Answer{Status: 400, Body: fmt.Sprintf(`{"error":{"message":%q}}`, message)}
			}
		}
		return providertest.Answer{}
	})
	t.Cleanup(server.Close)
	return server
}

func TestWhatAServiceRefusesIsLearnedOnce(t *testing.T) {
	type refusals = map[string]string
	const (
		noSchema = "This model does not support response format `json_schema`"
		noHeat   = "`temperature` is deprecated for this model."
	)
	for _, c := range []struct {
		provider string
		refusals refusals
		wasted   int
		keeps    string
	}{
		{"mine", refusals{"json_schema": noSchema}, 1, `"temperature":1.2,"response_format":{"type":"json_object"}}`},
		{"mine", refusals{"response_format": "This response_format type is unavailable now"}, 2, `"temperature":1.2}`},
		{"mine", refusals{"json_schema": noSchema, "temperature": noHeat}, 2, `"max_tokens":300,"response_format"`},
		{"mine", refusals{"json_schema": "Bad request"}, 1, `"max_tokens":300}`},
		{"mine", refusals{"max_tokens": "'max_tokens' is not supported with this model."}, 1, `"max_completion_tokens":300`},
		{"mine", refusals{`"system"`: "Developer instruction is not enabled"}, 1, `"Be brief.\n\nNoon."`},
		{"anthropic", refusals{"temperature": noHeat}, 1, `"max_tokens":300}`},
		{"openai", refusals{"temperature": "Unsupported value: 'temperature' does not support 1.2 with this model."}, 1, `"json_schema"`},
		{"grok", refusals{"json_schema": noSchema}, 1, `"text":{"format":{"type":"json_object"}}`},
		{"ollama", refusals{"reasoning_effort": `invalid think value: "none"`}, 1, `"json_schema"`},
	} {
		server := refusing(t, c.refusals)
		var settings provider.Settings
		if c.provider == "mine" {
			settings.Model = "m"
		}
		client := server.Client(c.provider, settings)
		const asks = 3
		for range asks {
			if _, err := client.Ask(t.Context(), request); err != nil {
				t.Errorf("%s %v: %v", c.provider, c.refusals, err)
			}
		}
		if calls := server.Calls(); len(calls) != asks+c.wasted || !strings.Contains(calls[len(calls)-1].Body, c.keeps) {
			t.Errorf("%s %v: %d calls, the last being %s", c.provider, c.refusals, len(calls), calls[len(calls)-1].Body)
		}
	}
}

func TestARefusalThatNoFormMendsTeachesNothing(t *testing.T) {
	server := refusing(t, map[string]string{"Midnight.": "Too long for max_tokens, temperature or schema"})
	client, long := server.Client("mine", provider.Settings{Model: "m"}), request
	long.Prompt = "Midnight."
	if reply, err := client.Ask(t.Context(), long); causeOf(err) != provider.Refused || reply.Bill != (provider.Bill{Known: true}) {
		t.Errorf("got %+v, %v", reply, err)
	}
	_, err := client.Ask(t.Context(), request)
	if calls := server.Calls(); err != nil || len(calls) > 6 || calls[len(calls)-1].Body != strings.Replace(calls[0].Body, "Midnight.", "Noon.", 1) {
		t.Errorf("%v, after %+v", err, calls)
	}
}

func TestAPaidModelIsNeverLeftToReason(t *testing.T) {
	server := refusing(t, map[string]string{"effort": "reasoning_effort is not supported"})
	if _, err := server.Client("openai", provider.Settings{}).Ask(t.Context(), request); causeOf(err) != provider.Refused || len(server.Calls()) != 1 {
		t.Errorf("%v, after %d calls", err, len(server.Calls()))
	}
}

func TestOllamaIsGivenTimeToLoadItsModel(t *testing.T) {
	loading := make(chan string, 1)
	client := serving(t, "ollama", func(_ http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); r.URL.Path == "/api/generate" {
			loading <- string(body)
		}
		<-r.Context().Done()
	})
	ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
	defer cancel()
	if _, err := client.Ask(ctx, request); causeOf(err) != provider.TimedOut {
		t.Fatal(err)
	}
	select {
	case got := <-loading:
		if got != `{"model":"llama3.2"}` {
			t.Errorf("it was sent %s", got)
		}
	case <-time.After(time.Minute):
		t.Error("nobody waits for the model")
	}
}

func TestLlamaIsWaitedForWhileItLoads(t *testing.T) {
	var asked atomic.Int32
	client := serving(t, "llamacpp", func(w http.ResponseWriter, _ *http.Request) {
		body := `{"data":[],"choices":[{"message":{"content":"{}"}}]}`
		if asked.Add(1)%2 == 1 {
			w.WriteHeader(http.StatusServiceUnavailable)
			body = `{"error":{"message":"Loading model","type":"unavailable_error","code":503}}`
		}
		_, _ = io.WriteString(w, body)
	})
	if _, err := client.Check(t.Context(), time.Now()); err != nil {
		t.Error(err)
	}
	if _, err := client.Ask(t.Context(), request); err != nil || asked.Load() != 4 {
		t.Errorf("%v, after %d requests", err, asked.Load())
	}
}
