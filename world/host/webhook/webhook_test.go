package webhook

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"grokbox/minds/budget"
)

// receiver answers with each status in turn, and then with 200. Status 0 is no answer at all.
type receiver struct {
	statuses []int
	got      []string
}

func (r *receiver) RoundTrip(request *http.Request) (*http.Response, error) {
	var m message
	if err := json.NewDecoder(request.Body).Decode(&m); err != nil {
		return nil, err
	}
	r.got = append(r.got, m.Text)
	answer := httptest.NewRecorder()
	if len(r.statuses) > 0 {
		if answer.Code, r.statuses = r.statuses[0], r.statuses[1:]; answer.Code == 0 {
			return nil, errors.New("connection refused")
		}
	}
	return answer.Result(), nil
}

func notify(t *testing.T, r *receiver, tell func(*Notifier)) (logged string) {
	var log bytes.Buffer
	synctest.Test(t, func(t *testing.T) {
		n := New("https://chat.example/SECRET", "Town", slog.New(slog.NewTextHandler(&log, nil)))
		n.client.Transport = r
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		go n.Run(ctx)
		tell(n)
		time.Sleep(24 * time.Hour)
	})
	return log.String()
}

func TestATroubleIsToldOnceUntilItHasBeenAway(t *testing.T) {
	var r receiver
	notify(t, &r, func(n *Notifier) {
		for range 500 {
			n.Tell(budget.Notice{Kind: budget.NoticeDisk, Text: "full"})
			n.Tell(budget.Notice{Kind: budget.NoticeDisk, Text: "so is the ledger"})
			time.Sleep(time.Minute)
		}
		n.Tell(budget.Notice{Kind: budget.NoticeCap, Text: "spent"})
		time.Sleep(quiet)
		n.Tell(budget.Notice{Kind: budget.NoticeDisk, Text: "full"})
	})
	if want := []string{"Town: full", "Town: spent", "Town: full"}; !slices.Equal(r.got, want) {
		t.Errorf("got %q, want %q", r.got, want)
	}
}

func TestRetriesWhatMayPassAndKeepsTheURLOutOfTheLog(t *testing.T) {
	for posts, statuses := range map[int][]int{4: {0, 503, 429}, 1: {404}, attempts: make([]int, 50)} {
		r := receiver{statuses: statuses}
		logged := notify(t, &r, func(n *Notifier) { n.Tell(budget.Notice{Kind: budget.NoticeCredit, Text: "empty"}) })
		if len(r.got) != posts || !strings.Contains(logged, "the webhook failed") || strings.Contains(logged, "SECRET") {
			t.Errorf("%v: %d posts, want %d; logged:\n%s", statuses, len(r.got), posts, logged)
		}
	}
}

func TestTellNeverBlocks(t *testing.T) {
	logged := notify(t, &receiver{statuses: make([]int, 5)}, func(n *Notifier) {
		began := time.Now()
		for i := range 2 * waiting {
			n.Tell(budget.Notice{Kind: budget.NoticeCap, Text: strings.Repeat("!", i)})
		}
		if time.Since(began) > 0 {
			t.Error("Tell waited for the receiver")
		}
	})
	if !strings.Contains(logged, "too far behind") {
		t.Error("alerts were dropped without a word")
	}
}
