package provider_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"grokbox/minds/money"
	"grokbox/minds/provider"
	"grokbox/minds/provider/providertest"
)

var request = provider.Request{
	Prefix: "Be brief.", Prompt: "Noon.", Schema: json.RawMessage(`{"type":"object"}`),
	Temperature: 1.2, MaxOutput: 300, CacheKey: "SPARK-01",
}

// answering returns a server that gives every call the same answer.
func answering(t *testing.T, answer providertest.Answer) *providertest.Server {
	server := providertest.New(func(context.Context, providertest.Call) providertest.Answer { return answer })
	t.Cleanup(server.Close)
	return server
}

func body(text string) providertest.Answer { return providertest.Answer{Status: 200, Body: text} }

func causeOf(err error) provider.Cause {
	if failure, ok := errors.AsType[*provider.Error](err); ok {
		return failure.Cause
	}
	return ""
}

func TestEachServiceGetsItsOwnDialect(t *testing.T) {
	const (
		messages = `[{"role":"system","content":"Be brief."},{"role":"user","content":"Noon."}]`
		format   = `"response_format":{"type":"json_schema","json_schema":{"name":"turn","schema":{"type":"object"},"strict":true}}`
	)
	for _, c := range []struct {
		name     string
		settings provider.Settings
		want     string
	}{
		{"grok", provider.Settings{}, `{"model":"grok-4.3","input":` + messages + `,"store":false,"max_output_tokens":300,"temperature":1.2,` +
			`"prompt_cache_key":"SPARK-01","reasoning":{"effort":"none"},"text":{"format":{"type":"json_schema","name":"turn","schema":{"type":"object"},"strict":true}}}`},
		{"grok", provider.Settings{API: provider.Chat}, `{"model":"grok-4.3","messages":` + messages +
			`,"max_completion_tokens":300,"temperature":1.2,"reasoning_effort":"none",` + format + `}`},
		{"grok", provider.Settings{API: provider.Chat, Model: "grok-4.20-0309-non-reasoning"}, `{"model":"grok-4.20-0309-non-reasoning","messages":` +
			messages + `,"max_completion_tokens":300,"temperature":1.2,` + format + `}`},
		{"openai", provider.Settings{}, `{"model":"gpt-6-luna","messages":` + messages +
			`,"max_completion_tokens":300,"temperature":1.2,"prompt_cache_key":"SPARK-01","reasoning_effort":"none",` + format + `}`},
		{"anthropic", provider.Settings{}, `{"model":"claude-haiku-4-5","messages":` + messages + `,"max_tokens":300,"temperature":1}`},
		{"ollama", provider.Settings{}, `{"model":"llama3.2","messages":` + messages + `,"max_tokens":300,"temperature":1.2,"reasoning_effort":"none",` + format + `}`},
		{"llamacpp", provider.Settings{}, `{"model":"default","messages":` + messages + `,"max_tokens":300,"temperature":1.2,"reasoning_effort":"none",` +
			format + `,"chat_template_kwargs":{"enable_thinking":false}}`},
	} {
		server := answering(t, providertest.Answer{Text: "Hm."})
		client := server.Client(c.name, c.settings)
		reply, err := client.Ask(t.Context(), request)
		call := server.Calls()[0]
		if err != nil || reply.Text != "Hm." || call.Body != c.want {
			t.Errorf("%s: got %q, %v for\n%s\nwant\n%s", c.name, reply.Text, err, call.Body, c.want)
		}
		if sent := call.Header.Get("Authorization") == "Bearer "+providertest.Key; sent != (client.KeyEnv != "") {
			t.Errorf("%s: key sent = %t", c.name, sent)
		}
		if kept := call.Header.Get("X-Grok-Conv-Id") == "SPARK-01"; kept != (c.name == "grok") {
			t.Errorf("%s: conversation header = %t", c.name, kept)
		}
	}
}

func TestBills(t *testing.T) {
	const (
		choice = `{"choices":[{"message":{"content":"Hm."}}],"usage":`
		output = `{"output":[{"type":"message","content":[{"type":"output_text","text":"Hm."}]}],"usage":`
		// A real record from xAI's chat endpoint, which charged 232856000 ticks for it.
		record = `"prompt_tokens":10120,"prompt_tokens_details":{"cached_tokens":128},"completion_tokens":1499,"completion_tokens_details":{"reasoning_tokens":2809}`
	)
	realUsage := money.Tokens{Input: 10120, Cached: 128, Output: 4308, Reasoning: 2809}
	chat := provider.Settings{API: provider.Chat}
	for name, c := range map[string]struct {
		provider string
		settings provider.Settings
		body     string
		want     provider.Bill
	}{
		"xAI chat adds reasoning":   {"grok", chat, choice + `{` + record + `}}`, provider.Bill{Known: true, Cost: 232856000, Usage: realUsage}},
		"and does not add it twice": {"grok", chat, choice + `{` + record + `,"total_tokens":14428}}`, provider.Bill{Known: true, Cost: 232856000, Usage: realUsage}},
		"Responses includes it": {"grok", provider.Settings{}, output + `{"input_tokens":10120,"input_tokens_details":{"cached_tokens":128},` +
			`"output_tokens":4308,"output_tokens_details":{"reasoning_tokens":2809}}}`, provider.Bill{Known: true, Cost: 232856000, Usage: realUsage}},
		"so does OpenAI": {"openai", chat, choice + `{"prompt_tokens":10,"completion_tokens":5,"completion_tokens_details":{"reasoning_tokens":3}}}`,
			provider.Bill{Known: true, Cost: 35000, Usage: money.Tokens{Input: 10, Output: 5, Reasoning: 3}}},
		"the total shows hidden output": {"openai", chat, choice + `{"prompt_tokens":10,"completion_tokens":5,"total_tokens":20}}`,
			provider.Bill{Known: true, Cost: 60000, Usage: money.Tokens{Input: 10, Output: 10}}},
		"writing to a cache costs more": {"openai", chat, choice + `{"prompt_tokens":10,"prompt_tokens_details":{"cache_write_tokens":8},"completion_tokens":5}}`,
			provider.Bill{Known: true, Cost: 37000, Usage: money.Tokens{Input: 10, Output: 5}}},
		"the reported cost wins":  {"grok", chat, choice + `{` + record + `,"cost_in_usd_ticks":7}}`, provider.Bill{Known: true, Cost: 7, Usage: realUsage}},
		"and is enough":           {"grok", chat, choice + `{"cost_in_usd_ticks":7}}`, provider.Bill{Known: true, Cost: 7}},
		"a negative cost is not":  {"grok", chat, choice + `{"cost_in_usd_ticks":-7}}`, provider.Bill{}},
		"no usage":                {"grok", chat, choice + `null}`, provider.Bill{}},
		"empty usage":             {"grok", chat, choice + `{}}`, provider.Bill{}},
		"negative usage":          {"grok", chat, choice + `{"prompt_tokens":10,"completion_tokens":-50}}`, provider.Bill{}},
		"more cached than sent":   {"grok", chat, choice + `{"prompt_tokens":1,"completion_tokens":1,"prompt_tokens_details":{"cached_tokens":99}}}`, provider.Bill{}},
		"usage that overflows":    {"grok", chat, choice + `{"prompt_tokens":9000000000000000000,"completion_tokens":1}}`, provider.Bill{}},
		"usage of the wrong type": {"grok", chat, choice + `"lots"}`, provider.Bill{}},
	} {
		reply, err := answering(t, body(c.body)).Client(c.provider, c.settings).Ask(t.Context(), request)
		if err != nil || reply.Text != "Hm." || reply.Bill != c.want {
			t.Errorf("%s: got %+v, %v; want %+v", name, reply, err, c.want)
		}
	}
}

func TestOnlyTheAnswerIsRead(t *testing.T) {
	for _, text := range []string{
		`{"choices":[{"message":{"reasoning":"Secret.","reasoning_content":"Secret.","content":"Hm."}}]}`,
		`{"choices":[{"message":{"content":"<think>Secret.</think>\nHm."}}]}`,
		`{"choices":[{"message":{"content":"Secret.</think>Hm."}}]}`,
		`{"choices":[{"message":{"content":"<think>Secret.</think><think>More.</think>Hm.<think>Secret.</think>"}}]}`,
		`{"choices":[{"message":{"content":"<Thinking>Secret.</Thinking>Hm."}}]}`,
		`{"choices":[{"message":{"content":"<reasoning>Secret.</reasoning><thought>More.</thought>Hm."}}]}`,
		`{"choices":[{"message":{"content":"[THINK]Secret.[/THINK]Hm."}}]}`,
		`{"choices":[{"message":{"content":"<|channel>thought Secret.<channel|>Hm."}}]}`,
		`{"choices":[{"message":{"content":[{"type":"thinking","text":"Secret."},{"type":"text","text":"Hm."}]}}]}`,
		`{"choices":[{"message":{"content":"Hm.` + providertest.Key + `"}}]}`,
		`{"error":null,"output":[{"type":"reasoning","content":[{"type":"text","text":"Secret."}]},{"type":"message","content":[{"type":"output_text","text":"Hm."}]}]}`,
	} {
		if reply, err := answering(t, body(text)).Client("grok", provider.Settings{}).Ask(t.Context(), request); err != nil || reply.Text != "Hm." {
			t.Errorf("%s: got %q, %v", text, reply.Text, err)
		}
	}
}

func TestAnAnswerFiledAsReasoningIsUsedButADraftIsNot(t *testing.T) {
	const turn = `{"say":"Hm."}`
	for _, c := range []struct{ field, text, ending, want string }{
		{"reasoning_content", turn, "stop", turn},
		{"reasoning", "\n```json\n" + turn + "\n```", "stop", turn},
		{"reasoning_content", turn, "length", ""},
		{"reasoning_content", "Perhaps " + turn, "stop", ""},
		{"reasoning_content", turn + " No, too short.", "stop", ""},
		{"content", "Perhaps " + turn + " No, too", "length", ""},
		{"content", "<|channel|>analysis<|message|>Perhaps " + turn, "stop", ""},
		{"content", `{"say":"Hm.","mo`, "length", `{"say":"Hm.","mo`},
	} {
		answer := body(fmt.Sprintf(`{"choices":[{"finish_reason":%q,"message":{%q:%q}}]}`, c.ending, c.field, c.text))
		reply, err := answering(t, answer).Client("ollama", provider.Settings{}).Ask(t.Context(), request)
		if reply.Text != c.want || (causeOf(err) == provider.Empty) != (c.want == "") {
			t.Errorf("%+v: got %q, %v", c, reply.Text, err)
		}
	}
}

func TestFailures(t *testing.T) {
	type answer = providertest.Answer
	free, unknown := provider.Bill{Known: true}, provider.Bill{}
	for name, c := range map[string]struct {
		answer answer
		cause  provider.Cause
		bill   provider.Bill
		advice string
	}{
		"bad key as 400":   {providertest.BadKey, provider.BadKey, free, "put a valid key in XAI_API_KEY"},
		"bad key as 401":   {answer{Status: 401}, provider.BadKey, free, "XAI_API_KEY"},
		"no credit as 403": {providertest.NoCredit, provider.NoCredit, free, "add credit"},
		"no credit as 429": {answer{Status: 429, Body: `{"error":"Your team has used all available credits"}`}, provider.NoCredit, free, "add credit"},
		"no quota, nested": {answer{Status: 429, Body: `{"error":{"message":"Over.","type":"insufficient_quota"}}`}, provider.NoCredit, free, "add credit"},
		"rate limit":       {providertest.RateLimited, provider.RateLimited, free, "wait"},
		"model as 404":     {providertest.UnknownModel, provider.UnknownModel, free, `no "grok-4.3": set model`},
		"model as 400":     {answer{Status: 400, Body: `{"error":"Model not found: x"}`}, provider.UnknownModel, free, "set model"},
		"wrong path":       {answer{Status: 404, Body: "<html>"}, provider.Refused, free, "base_url"},
		"odd argument":     {answer{Status: 400, Body: `{"error":{"message":"Argument not supported: stop"}}`}, provider.Refused, free, "not supported: stop"},
		"blocked":          {answer{Status: 403, Body: `{"error":"Content violates usage guidelines. API key ID: 1"}`}, provider.Blocked, provider.Bill{Known: true, Cost: 5e8}, "filter"},
		"filtered":         {body(`{"incomplete_details":{"reason":"content_filter"}}`), provider.Blocked, unknown, "filter"},
		"declined":         {body(`{"choices":[{"message":{"content":null,"refusal":"No."}}]}`), provider.Blocked, unknown, "filter"},
		"error as 200":     {providertest.Overloaded, provider.Down, unknown, "Timed out"},
		"server error":     {providertest.Down, provider.Down, unknown, "is running"},
		"timeout status":   {answer{Status: 408}, provider.Down, unknown, "HTTP 408"},
		"a web page":       {body("<html>"), provider.Garbled, unknown, "speaks the responses API"},
		"too long":         {body(strings.Repeat(" ", 2<<20)), provider.Garbled, unknown, "over 1 MiB"},
		"all reasoning":    {body(`{"choices":[{"message":{"content":"<think>Well"}}],"usage":{"cost_in_usd_ticks":9}}`), provider.Empty, provider.Bill{Known: true, Cost: 9}, "effort"},
	} {
		server := answering(t, c.answer)
		reply, err := server.Client("grok", provider.Settings{}).Ask(t.Context(), request)
		if causeOf(err) != c.cause || reply != (provider.Reply{Bill: c.bill}) || !strings.Contains(err.Error(), c.advice) {
			t.Errorf("%s: got %+v, %v", name, reply, err)
		}
		if calls := len(server.Calls()); calls != 1 {
			t.Errorf("%s: %d calls", name, calls)
		}
	}
}

func TestErrorsHoldNoKeyIDOrControlCode(t *testing.T) {
	const team = "0b1c2d3e-aaaa-bbbb-cccc-0123456789ab"
	key := providertest.Key
	message, _ := json.Marshal("Odd \x1b[2J(" + key + "), xa***0G, ending " + key[len(key)-4:] + ", team " + team + strings.Repeat(" x", 9000))
	for _, status := range []int{200, 400, 401, 500} {
		_, err := answering(t, providertest.Answer{Status: status, Body: `{"error":` + string(message) + `}`}).
			Client("grok", provider.Settings{}).Ask(t.Context(), request)
		for _, secret := range []string{key[4:9], key[len(key)-4:], "0G", team[:8], "\x1b"} {
			if strings.Contains(err.Error(), secret) || len(err.Error()) > 400 {
				t.Errorf("status %d: %q holds %q, or is long", status, err, secret)
			}
		}
	}
}

func TestARedirectIsNotFollowed(t *testing.T) {
	elsewhere := answering(t, providertest.Answer{})
	redirecting := httptest.NewServer(http.RedirectHandler(elsewhere.URL+"/responses", http.StatusTemporaryRedirect))
	defer redirecting.Close()
	client := elsewhere.Client("grok", provider.Settings{})
	client.BaseURL = redirecting.URL
	reply, err := client.Ask(t.Context(), request)
	if causeOf(err) != provider.Redirected || !reply.Bill.Known || len(elsewhere.Calls()) != 0 {
		t.Errorf("got %+v, %v and %d calls elsewhere", reply, err, len(elsewhere.Calls()))
	}
}

func TestACallThatNeverLeftIsFree(t *testing.T) {
	server := providertest.New(nil)
	server.Close()
	reply, err := server.Client("grok", provider.Settings{}).Ask(t.Context(), request)
	if causeOf(err) != provider.Down || reply.Bill != (provider.Bill{Known: true}) {
		t.Errorf("got %+v, %v", reply, err)
	}
}

func TestACallCutShortMayBeBilled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	server := providertest.New(func(held context.Context, _ providertest.Call) providertest.Answer {
		cancel()
		<-held.Done()
		return providertest.Answer{}
	})
	defer server.Close()
	reply, err := server.Client("grok", provider.Settings{}).Ask(ctx, request)
	if causeOf(err) != provider.Cancelled || reply.Bill.Known {
		t.Errorf("got %+v, %v", reply, err)
	}
}

func TestABodyThatStallsTimesOut(t *testing.T) {
	stalling := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = w.Write([]byte(`{"output":`))
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	}))
	defer stalling.Close()
	client := answering(t, providertest.Answer{}).Client("grok", provider.Settings{})
	client.BaseURL = stalling.URL
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	if reply, err := client.Ask(ctx, request); causeOf(err) != provider.TimedOut || reply.Bill.Known {
		t.Errorf("got %+v, %v", reply, err)
	}
}

func FuzzAsk(f *testing.F) {
	f.Add(200, `{"choices":[{"message":{"content":"Hm."}}],"usage":{"prompt_tokens":1,"completion_tokens":1}}`)
	f.Add(400, providertest.BadKey.Body)
	answers := make(chan providertest.Answer, 1)
	server := providertest.New(func(context.Context, providertest.Call) providertest.Answer { return <-answers })
	f.Cleanup(server.Close)
	client := server.Client("grok", provider.Settings{API: provider.Chat})
	f.Fuzz(func(t *testing.T, status int, text string) {
		answers <- providertest.Answer{Status: min(max(status, 200), 599), Body: text}
		reply, err := client.Ask(t.Context(), request)
		if reply.Bill.Cost < 0 || (err == nil) == (reply.Text == "") || err != nil && strings.ContainsAny(err.Error(), "\x1b\n") {
			t.Errorf("got %+v, %q", reply, err)
		}
	})
}
