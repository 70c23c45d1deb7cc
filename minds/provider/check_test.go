package provider_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"grokbox/minds/provider"
	"grokbox/minds/provider/providertest"
)

var today = time.Date(2027, time.January, 2, 0, 0, 0, 0, time.UTC)

// serving returns a client of a server that is no more than handler.
func serving(t *testing.T, name string, handler http.HandlerFunc) *provider.Client {
	server := httptest.NewServer(handler)
	client := answering(t, providertest.Answer{}).Client(name, provider.Settings{})
	client.BaseURL = server.URL + "/v1"
	t.Cleanup(func() { client.Close(); server.Close() })
	return client
}

func TestCheckSpendsNothing(t *testing.T) {
	server := answering(t, providertest.Answer{})
	for _, name := range provider.Presets() {
		if _, err := server.Client(name, provider.Settings{}).Check(t.Context(), today); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	if _, err := server.Client("grok", provider.Settings{OutputPrice: new(1.0)}).Check(t.Context(), today); err == nil || !strings.Contains(err.Error(), "$2.5 output") {
		t.Errorf("a price that is too low: %v", err)
	}
	wrong, _ := provider.Open(server.Client("grok", provider.Settings{}).Spec, func(string) string { return providertest.WrongKey })
	if _, err := wrong.Check(t.Context(), today); causeOf(err) != provider.BadKey {
		t.Errorf("a wrong key: %v", err)
	}
	if calls := len(server.Calls()); calls != 0 {
		t.Errorf("%d calls", calls)
	}
}

func TestCheckReadsAnyListOfModels(t *testing.T) {
	const fine = "[] <nil>"
	for list, want := range map[string]string{
		`{"data":[{"id":"gpt-6-luna","shutdown_date":null}]}`:                                        fine,
		`[{"id":"gpt-6-luna"}]`:                                                                      fine,
		`{"data":[{"id":"models/gpt-6-luna"}]}`:                                                      fine,
		`{"data":[{"id":7,"aliases":"none"},{"id":"gpt-6-luna"}]}`:                                   fine,
		`{"data":[{"id":"gpt-6-luna","about":"` + strings.Repeat("x", 1<<20) + `"}]}`:                fine,
		`{"data":[{"id":"gpt-6-luna"},{"id":"gpt-6-luna-2026-01-01","shutdown_date":"2027-01-01"}]}`: fine,
		`{"data":[{"id":"gpt-6-luna","shutdown_date":"2027-01-14"}]}`:                                "shuts down on 2027-01-14: set model to its successor before then] <nil>",
		`{"data":[{"id":"gpt-6-luna","shutdown_date":"2027-01-01T00:00:00Z"}]}`:                      "[] openai: gpt-6-luna was shut down on 2027-01-01",
		`{"data":[{"id":"gpt-6"}]}`:                                                                  "unknown model",
		`{"data":null}`:                                                                              "unknown model",
		`<html>`:                                                                                     "garbled response",
	} {
		client := serving(t, "openai", func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Authorization") == "" {
				w.WriteHeader(http.StatusUnauthorized)
			}
			fmt.Fprint(w, list)
		})
		if got := fmt.Sprintln(client.Check(t.Context(), today)); !strings.Contains(got, want) {
			t.Errorf("%.80s: got %swant %s", list, got, want)
		}
	}
}

func TestAnAddressThatLeadsNowhereMayLackItsV1(t *testing.T) {
	for _, nowhere := range []http.HandlerFunc{
		http.NotFound,
		func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>") },
		func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, `{"error":"Unexpected endpoint or method. (GET /models)"}`)
		},
	} {
		client := serving(t, "ollama", nowhere)
		whole := client.BaseURL
		if _, err := client.Check(t.Context(), today); err == nil || strings.Contains(err.Error(), "try base_url") {
			t.Errorf("with /v1: %v", err)
		}
		client.BaseURL = strings.TrimSuffix(whole, "/v1")
		_, checked := client.Check(t.Context(), today)
		_, asked := client.Ask(t.Context(), request)
		if got := fmt.Sprint(checked, asked); strings.Count(got, `try base_url = "`+whole+`"`) != 2 {
			t.Errorf("without: %s", got)
		}
	}
}
