// Package providertest is a model service on loopback, for tests. It speaks xAI's
// Responses API and chat completions, refuses what xAI refuses, and bills as xAI
// does, prompt cache included.
package providertest

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httptrace"
	"slices"
	"strings"
	"sync"

	"grokbox/minds/money"
	"grokbox/minds/provider"
)

// Key is a well-formed key. The server takes any key but WrongKey.
const (
	Key      = "xai-Zq7Lw2Rv9Kp4Tn6Yb8Hd3Jf5Mc1Xs0G"
	WrongKey = "xai-Vb5Nq8Wz1Hy4Pk7Rd2Lm9Tc6Fj3Gx0S"
)

// Call is one request that the server got.
type Call struct {
	provider.Request
	API    provider.API
	Model  string
	Header http.Header
	Body   string
	Usage  money.Tokens // as billed; set once the call is answered
}

// Answer is how to respond to a call. The zero Answer is a plausible reply.
type Answer struct {
	Text string       // what the model says; by default a made-up turn that says Line
	Cost money.Amount // the reported charge; by default only usage is reported

	// If Status is set, it and Body are sent as they are.
	Status     int
	Body       string
	RetryAfter string // the header's value
}

// Errors as xAI sends them.
var (
	BadKey       = Answer{Status: 400, Body: `{"code":"Client specified an invalid argument","error":"Incorrect API key provided: xa***0S."}`}
	NoCredit     = Answer{Status: 403, Body: `{"code":"The caller does not have permission","error":"Team 0b1c2d3e-aaaa-bbbb-cccc-0123456789ab has no credits."}`}
	RateLimited  = Answer{Status: 429, Body: `{"code":"Some resource has been exhausted","error":"Too many requests."}`}
	UnknownModel = Answer{Status: 404, Body: `{"code":"Some requested entity was not found","error":"The model does not exist."}`}
	Overloaded   = Answer{Status: 200, Body: `{"code":"The service is currently unavailable","error":"Timed out waiting for first token"}`}
	Down         = Answer{Status: 503, Body: "no healthy upstream"}
)

// Model decides the answer to a call. It may block until ctx ends, and is called concurrently.
type Model func(ctx context.Context, call Call) Answer

// Server is a running service.
type Server struct {
	// URL is the base_url to give a provider.
	URL string

	mux   *http.ServeMux
	http  *httptest.Server // nil in memory
	model Model

	mu     sync.Mutex
	calls  []Call
	cached map[string]bool
}

// New starts a server. With a nil model, every call gets the zero Answer.
func New(model Model) *Server {
	s := InMemory(model)
	s.http = httptest.NewServer(s.mux)
	s.URL = s.http.URL + "/v1"
	return s
}

// InMemory returns a server that only its own clients reach. It has no socket, which would stop a virtual clock.
func InMemory(model Model) *Server {
	if model == nil {
		model = func(context.Context, Call) Answer { return Answer{} }
	}
	s := &Server{URL: "http://localhost/v1", mux: http.NewServeMux(), model: model, cached: map[string]bool{}}
	s.mux.HandleFunc("POST /v1/responses", s.complete(provider.Responses))
	s.mux.HandleFunc("POST /v1/chat/completions", s.complete(provider.Chat))
	s.mux.HandleFunc("GET /v1/models", listModels)
	return s
}

// RoundTrip serves a request in memory.
func (s *Server) RoundTrip(r *http.Request) (*http.Response, error) {
	if trace := httptrace.ContextClientTrace(r.Context()); trace != nil {
		trace.GotConn(httptrace.GotConnInfo{})
	}
	w := httptest.NewRecorder()
	if s.mux.ServeHTTP(w, r); r.Context().Err() != nil {
		return nil, r.Context().Err()
	}
	return w.Result(), nil
}

// Close stops the server and ends the calls that it is holding.
func (s *Server) Close() {
	if s.http != nil {
		s.http.CloseClientConnections()
		s.http.Close()
	}
}

// Calls returns every call so far, answered or not, in order of arrival.
func (s *Server) Calls() []Call {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.calls)
}

// Client returns a client of this server, holding Key. Settings that make no sense panic.
func (s *Server) Client(name string, settings provider.Settings) *provider.Client {
	settings.BaseURL = s.URL
	spec, err := provider.Resolve(name, settings)
	if err != nil {
		panic(err)
	}
	client, err := provider.Open(spec, func(string) string { return Key })
	if err != nil {
		panic(err)
	}
	if s.http == nil {
		client.Through(s)
	}
	return client
}

func (s *Server) complete(api provider.API) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // a short body is refused as malformed
		call, fault := decode(api, r.Header, body)
		n := s.arrive(call)
		var answer Answer
		switch {
		case hasWrongKey(r):
			answer = BadKey
		case fault != nil:
			answer = Answer{Status: http.StatusBadRequest, Body: fmt.Sprintf(`{"code":"invalid","error":%q}`, fault)}
		default:
			answer = s.model(r.Context(), call)
		}
		if answer.Status == 0 {
			if answer.Text == "" {
				answer.Text = fill(n)
			}
			answer.Status, answer.Body = http.StatusOK, encode(api, answer, s.bill(n, answer.Text))
		}
		send(w, answer)
	}
}

func (s *Server) arrive(call Call) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calls = append(s.calls, call)
	return len(s.calls) - 1
}

// cacheBlock is how many tokens xAI's prompt cache matches at a time.
const cacheBlock = 128

// bill counts call n's tokens. Each whole block counts as cached if it has come before, behind the
// same text and under the same cache key. The schema is taken to stand first, where it costs most to change.
func (s *Server) bill(n int, reply string) money.Tokens {
	s.mu.Lock()
	defer s.mu.Unlock()
	call := &s.calls[n]
	call.Usage = money.Tokens{Input: call.Tokens(), Output: provider.Tokens(reply)}
	read, blocks, tokens := sha256.New(), 0, 0
	fmt.Fprintln(read, call.CacheKey)
	for word := range strings.SplitSeq(string(call.Schema)+" "+call.Prefix+"\n"+call.Prompt, " ") {
		fmt.Fprint(read, " ", word)
		if tokens += provider.Tokens(" " + word); tokens/cacheBlock > blocks {
			sum := string(read.Sum(nil))
			if blocks = tokens / cacheBlock; s.cached[sum] {
				call.Usage.Cached = blocks * cacheBlock
			}
			s.cached[sum] = true
		}
	}
	return call.Usage
}

func listModels(w http.ResponseWriter, r *http.Request) {
	if hasWrongKey(r) {
		send(w, BadKey)
		return
	}
	send(w, Answer{Status: http.StatusOK, Body: `{"object":"list","data":[
		{"id":"grok-4.3","prompt_text_token_price":12500,"cached_prompt_text_token_price":2000,"completion_text_token_price":25000},
		{"id":"grok-4.7"},{"id":"gpt-6-luna"},{"id":"gpt-4.1-mini","shutdown_date":"2999-01-14"},
		{"id":"claude-haiku-4-5-20251001"},{"id":"llama3.2:latest"}]}`})
}

func hasWrongKey(r *http.Request) bool {
	return strings.HasSuffix(r.Header.Get("Authorization"), WrongKey)
}

func send(w http.ResponseWriter, a Answer) {
	if json.Valid([]byte(a.Body)) {
		w.Header().Set("Content-Type", "application/json")
	}
	if a.RetryAfter != "" {
		w.Header().Set("Retry-After", a.RetryAfter)
	}
	w.WriteHeader(a.Status)
	fmt.Fprint(w, a.Body)
}
