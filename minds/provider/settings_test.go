package provider_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"grokbox/minds/money"
	"grokbox/minds/provider"
	"grokbox/minds/provider/providertest"
)

func TestGrokDefaults(t *testing.T) {
	spec, err := provider.Resolve("grok", provider.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprintln(spec.BaseURL, spec.API, spec.Model, spec.Effort, spec.KeyEnv, spec.Tier)
	if want := fmt.Sprintln("https://api.x.ai/v1 responses grok-4.3 none XAI_API_KEY standard"); got != want {
		t.Errorf("got %swant %s", got, want)
	}
}

func TestPricesTierAndEffortFollowTheModel(t *testing.T) {
	type s = provider.Settings
	for _, c := range []struct {
		name     string
		settings s
		want     string // input, cached and output for one token; tier; effort; key
	}{
		{"grok", s{}, "12500 2000 25000 standard none XAI_API_KEY"},
		{"grok", s{Model: "grok-4.7"}, "20000 5000 60000 deep low XAI_API_KEY"},
		{"deep", s{Preset: "grok", Model: "grok-4.5", Effort: "high"}, "20000 3000 60000 deep high XAI_API_KEY"},
		{"grok", s{Model: "grok-4.20-0309-non-reasoning", Effort: "none"}, "12500 2000 25000 standard  XAI_API_KEY"},
		{"grok", s{OutputPrice: new(3.0), Tier: new(money.Nano)}, "12500 2000 30000 nano none XAI_API_KEY"},
		{"grok", s{BaseURL: "http://localhost:9/v1/"}, "12500 2000 25000 standard none XAI_API_KEY"},
		{"twin", s{BaseURL: "https://api.x.ai/v1"}, "12500 2000 25000 standard none "},
		{"openai", s{}, "1000 100 5000 nano none OPENAI_API_KEY"},
		{"openai", s{Model: "gpt-4.1-mini"}, "4000 1000 16000 nano  OPENAI_API_KEY"},
		{"anthropic", s{}, "10000 10000 50000 standard  ANTHROPIC_API_KEY"},
		{"ollama", s{}, "0 0 0 free none "},
		{"llamacpp", s{}, "0 0 0 free none "},
		{"mine", s{BaseURL: "http://[::1]:9/v1", Model: "m"}, "0 0 0 free  "},
		{"ollama", s{BaseURL: "http://attic.test/v1", InputPrice: new(0.0), OutputPrice: new(0.0), Effort: "low"}, "0 0 0 free low "},
		{"cheap", s{BaseURL: "https://a.test", Model: "m", InputPrice: new(0.0001), OutputPrice: new(0.07)}, "1 1 700 nano  "},
	} {
		spec, err := provider.Resolve(c.name, c.settings)
		p := spec.Prices
		if got := fmt.Sprintf("%d %d %d %s %s %s", p.Input/1e6, p.Cached/1e6, p.Output/1e6, spec.Tier, spec.Effort, spec.KeyEnv); err != nil || got != c.want {
			t.Errorf("%s %+v: got %q, %v; want %q", c.name, c.settings, got, err, c.want)
		}
	}
}

func TestBadSettingsNameTheFix(t *testing.T) {
	type s = provider.Settings
	for _, c := range []struct {
		name     string
		settings s
		want     string
	}{
		{"gork", s{}, "not built in (anthropic, grok, llamacpp, ollama, openai)"},
		{"x", s{Preset: "gork"}, `no preset "gork"`},
		{"x", s{BaseURL: "https://a.test/v1", Model: "m"}, "set input_price and output_price"},
		{"x", s{BaseURL: "http://127.0.0.1:9", Model: "m", InputPrice: new(1.0)}, "set input_price and output_price"},
		{"x", s{BaseURL: "http://127.0.0.1:9"}, "set model"},
		{"ollama", s{BaseURL: "http://attic.test/v1"}, "0 if it is free"},
		{"grok", s{Model: "grok-9"}, "set input_price"},
		{"grok", s{Model: "grok-9", BaseURL: "http://127.0.0.1:9"}, "set input_price"},
		{"grok", s{Model: "grok-3"}, "retired"},
		{"grok", s{Model: "grok-4-0709"}, "retired"},
		{"grok", s{Model: "grok-4-fast-reasoning"}, "retired"},
		{"grok", s{Model: "grok-4.7", Effort: "none"}, "use one of low, medium, high, xhigh"},
		{"grok", s{Model: "grok-4.20-0309-non-reasoning", Effort: "low"}, "remove effort"},
		{"grok", s{BaseURL: "http://a.test/v1"}, "use an https base_url"},
		{"grok", s{BaseURL: "http://localhost.a.test/v1"}, "use an https base_url"},
		{"grok", s{BaseURL: "http://127.0.0.1.a.test/v1"}, "use an https base_url"},
		{"grok", s{BaseURL: "a.test/v1"}, "must look like"},
		{"grok", s{BaseURL: "https://me:" + providertest.Key + "@a.test"}, "no password"},
		{"grok", s{BaseURL: "https://a.test?key=" + providertest.Key}, "no password or query"},
		{"grok", s{KeyEnv: providertest.Key}, "not the key itself"},
		{"grok", s{API: "grpc"}, `use "responses" or "chat"`},
		{"grok", s{Tier: new(money.Free)}, "tier is free, but it costs $1.25 input"},
		{"grok", s{Deadline: -time.Second}, "positive"},
		{"grok", s{InputPrice: new(-1.0)}, "makes no sense"},
		{"grok", s{OutputPrice: new(math.NaN())}, "makes no sense"},
		{"grok", s{CachedPrice: new(9.0)}, "above input_price"},
	} {
		_, err := provider.Resolve(c.name, c.settings)
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), providertest.Key) {
			t.Errorf("%s %+v: got %v, want %q and no key", c.name, c.settings, err, c.want)
		}
	}
}

func TestOpenNeedsAWellFormedKeyAndNeverPrintsIt(t *testing.T) {
	spec, _ := provider.Resolve("grok", provider.Settings{BaseURL: "http://127.0.0.1:9"})
	for key, want := range map[string]string{"": "set XAI_API_KEY", "Bearer " + providertest.Key: "the key alone"} {
		_, err := provider.Open(spec, func(string) string { return key })
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), providertest.Key) {
			t.Errorf("key %q: got %v, want %q", key, err, want)
		}
	}
	client, err := provider.Open(spec, func(string) string { return providertest.Key + "\r\n" })
	if printed := fmt.Sprintf("%+v %#v", client, client); err != nil || strings.Contains(printed, providertest.Key) {
		t.Errorf("got %s, %v", printed, err)
	}
}
