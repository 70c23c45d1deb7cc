// Package webhook posts a town's alerts to the operator's URL, without ever holding up the town.
package webhook

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"sync"
	"time"

	"grokbox/minds/budget"
)

const (
	// quiet is how long an alert must stay away before it is news again. A disk that fills and
	// frees every minute is one trouble.
	quiet = time.Hour
	// waiting is room for every kind of trouble at once, several times over.
	waiting = 64
	// A receiver that is down is tried after 5 seconds, and then at doubling gaps for about 40 minutes.
	firstRetry, attempts = 5 * time.Second, 10
	// postTime is far more than a chat service needs.
	postTime = 10 * time.Second
)

// message is the body of a post.
type message struct {
	Kind    string    `json:"kind"`
	Town    string    `json:"town"`
	Time    time.Time `json:"time"`
	Text    string    `json:"text"`    // the field that Slack shows
	Content string    `json:"content"` // the same, under Discord's name for it
}

// Notifier logs each alert once and posts it to a URL, if it has one.
type Notifier struct {
	url, town string
	log       *slog.Logger
	client    http.Client
	queue     chan message

	mu   sync.Mutex
	seen map[string]time.Time
}

// New returns a notifier that signs its messages with the town's name.
func New(url, town string, log *slog.Logger) *Notifier {
	// Following a redirect would turn the post into a GET and call that delivered.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Notifier{
		url: url, town: town, log: log,
		client: http.Client{Timeout: postTime, CheckRedirect: stay},
		queue:  make(chan message, waiting),
		seen:   map[string]time.Time{},
	}
}

// Tell raises an alert. It never blocks.
func (n *Notifier) Tell(notice budget.Notice) {
	kind, text, trouble := string(notice.Kind), notice.Text, notice.Text
	if notice.Kind == budget.NoticeDisk {
		trouble = kind // the town and the ledger share a disk, and each would speak of it
	}
	if !n.news(trouble) {
		return
	}
	n.log.Warn(text, "alert", kind)
	if n.url == "" {
		return
	}
	text = n.town + ": " + text
	select {
	case n.queue <- message{kind, n.town, time.Now().UTC().Truncate(time.Second), text, text}:
	default:
		n.log.Error("the webhook is too far behind to take this alert", "alert", kind)
	}
}

func (n *Notifier) news(alert string) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	for old, at := range n.seen {
		if time.Since(at) >= quiet {
			delete(n.seen, old)
		}
	}
	_, repeated := n.seen[alert]
	n.seen[alert] = time.Now()
	return !repeated
}

// Run posts alerts, in order, until ctx ends.
func (n *Notifier) Run(ctx context.Context) {
	for {
		select {
		case m := <-n.queue:
			n.deliver(ctx, m)
		case <-ctx.Done():
			return
		}
	}
}

func (n *Notifier) deliver(ctx context.Context, m message) {
	for attempt := range attempts {
		again, err := n.post(ctx, m)
		if err == nil || ctx.Err() != nil {
			return
		}
		again = again && attempt < attempts-1
		n.log.Error("the webhook failed", "alert", m.Kind, "error", err, "will_retry", again)
		if !again {
			return
		}
		select {
		case <-time.After(firstRetry << attempt):
		case <-ctx.Done():
			return
		}
	}
}

// post's errors leave out the URL, which is usually a secret.
func (n *Notifier) post(ctx context.Context, m message) (again bool, err error) {
	body, err := json.Marshal(m)
	if err != nil {
		return false, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, n.url, bytes.NewReader(body))
	if err != nil {
		return false, errors.New("its URL is malformed")
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := n.client.Do(request)
	if err != nil {
		return true, err.(*url.Error).Err //nolint:errorlint // Do documents that it returns no other type
	}
	defer response.Body.Close() //nolint:errcheck // never read
	if status := response.StatusCode; status/100 != 2 {
		return status >= 500 || status == http.StatusTooManyRequests, fmt.Errorf("the receiver answered with status %d", status)
	}
	return false, nil
}
