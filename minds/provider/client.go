package provider

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"strings"
	"sync/atomic"
)

// Bounds on a response, in MiB. A turn is under a kilobyte, and the rest is room for a reasoning
// trace. A gateway lists hundreds of models, with a page on each.
const (
	longestReply = 1
	longestList  = 16
)

// Request is one question to a model.
type Request struct {
	Prefix      string          // the unchanging instructions, sent first so that prompt caches hit
	Prompt      string          // what is new in this call
	Schema      json.RawMessage // the JSON schema of the reply
	Temperature float64
	MaxOutput   int    // tokens
	CacheKey    string // keeps like requests on one of the service's prompt caches
}

// Reply is a model's answer, unchecked.
type Reply struct {
	Text string
	Bill Bill
}

// Client calls one provider. It is safe for concurrent use.
type Client struct {
	Spec
	key  func() string // a func, so that printing a Client cannot show the key
	http *http.Client
	form atomic.Pointer[form] // the last that was answered; nil before any

	open    context.Context // ends at Close
	close   context.CancelFunc
	loading atomic.Bool
}

// Open returns a client for spec, with the key that getenv holds for it. It sends nothing.
func Open(spec Spec, getenv func(string) string) (*Client, error) {
	var key string
	if spec.KeyEnv != "" {
		key = strings.TrimSpace(getenv(spec.KeyEnv))
		if key == "" {
			return nil, fmt.Errorf("provider %q has no key: set %s", spec.Name, spec.KeyEnv)
		}
		if strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }) {
			return nil, fmt.Errorf("provider %q: %s holds a space or an odd character: set it to the key alone", spec.Name, spec.KeyEnv)
		}
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = 4 // one for each bot
	c := &Client{Spec: spec, key: func() string { return key }, http: &http.Client{
		Transport: transport,
		// A redirect would take the key and the prompt somewhere the operator did not name.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	c.open, c.close = context.WithCancel(context.Background())
	return c, nil
}

// Through has the client reach its service by another way than the network, as a test on a virtual clock must.
func (c *Client) Through(transport http.RoundTripper) { c.http.Transport = transport }

// Close drops the client's idle connections, and stops waiting for a model to load.
func (c *Client) Close() {
	c.close()
	c.http.CloseIdleConnections()
}

// Ask makes one call, which lasts until ctx ends at most. If the service turns it away for its
// form, which is free, it goes again in a plainer one, and the form that is answered is kept.
// The reply's Bill holds even when there is an error, and every error is an *Error.
func (c *Client) Ask(ctx context.Context, r Request) (Reply, error) {
	proven := c.form.Load()
	f := *cmp.Or(proven, &form{})
	for {
		path, body := c.encode(r, f)
		answer, failure := whenLoaded(ctx, func() (response, *Error) {
			return c.exchange(ctx, http.MethodPost, c.BaseURL+path, c.headers(c.key(), r.CacheKey), body)
		})
		if failure != nil {
			if failure.Cause == TimedOut && c.dialect == ollama {
				c.keepLoading()
			}
			return Reply{Bill: Bill{Known: failure.unsent || rejected(answer.status)}}, failure
		}
		said := answer.complaint()
		reply, err := c.read(answer.body, said)
		if said == nil {
			c.form.Store(&f)
			return reply, err
		}
		plainer := c.plainer(f, said, proven != nil)
		if plainer == f || reply.Bill != (Bill{Known: true}) {
			return reply, err
		}
		f = plainer
	}
}

// read takes the text and the bill from a response's body.
func (c *Client) read(body []byte, said *complaint) (Reply, error) {
	var env envelope
	// What does decode still counts: an odd field must not hide the bill or the error.
	malformed := json.Unmarshal(body, &env) != nil
	reply := Reply{Text: c.withoutKey(env.text()), Bill: env.Usage.bill(c.Spec)}
	var failure *Error
	switch {
	case said != nil:
		failure = c.refusal(said)
		if !reply.Bill.Known {
			reply.Bill = c.billFor(failure)
		}
	case env.filtered():
		failure = c.fail(Blocked, "")
	case reply.Text == "" && malformed:
		failure = c.fail(Garbled, "")
	case reply.Text == "":
		failure = c.fail(Empty, "")
	default:
		return reply, nil
	}
	return Reply{Bill: reply.Bill}, failure
}

// withoutKey guards against a service that echoes its request. A key too short to be
// secret, as local servers are often given, may well be an ordinary word.
func (c *Client) withoutKey(text string) string {
	const shortestSecret = 8
	if key := c.key(); len(key) >= shortestSecret {
		return strings.ReplaceAll(text, key, "")
	}
	return text
}

// exchange sends one request and reads the whole answer.
func (c *Client) exchange(ctx context.Context, method, address string, header http.Header, body []byte) (response, *Error) {
	var connected atomic.Bool
	trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }}
	req, err := http.NewRequestWithContext(httptrace.WithClientTrace(ctx, trace), method, address, bytes.NewReader(body))
	if err != nil {
		return response{}, c.broken(ctx, err, false)
	}
	req.Header = header
	resp, err := c.http.Do(req)
	if err != nil {
		return response{}, c.broken(ctx, err, connected.Load())
	}
	defer func() { _ = resp.Body.Close() }()
	answer := response{status: resp.StatusCode, header: resp.Header}
	limit := int64(longestReply)
	if method == http.MethodGet {
		limit = longestList
	}
	answer.body, err = io.ReadAll(http.MaxBytesReader(nil, resp.Body, limit<<20))
	if _, tooBig := errors.AsType[*http.MaxBytesError](err); tooBig {
		return answer, c.fail(Garbled, fmt.Sprintf("over %d MiB", limit))
	}
	if err != nil {
		return answer, c.broken(ctx, err, true)
	}
	return answer, nil
}

func (c *Client) headers(key, cacheKey string) http.Header {
	h := http.Header{"Content-Type": {"application/json"}, "User-Agent": {"grokbox"}}
	if key != "" {
		h.Set("Authorization", "Bearer "+key)
	}
	if c.dialect == xai && cacheKey != "" {
		h.Set("X-Grok-Conv-Id", cacheKey)
	}
	if c.dialect == anthropic { // its list of models is not part of the compatible endpoint
		h.Set("X-Api-Key", key)
		h.Set("Anthropic-Version", "2023-06-01")
	}
	return h
}
