package metrics

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"grokbox/minds/budget"
	"grokbox/world"
)

func TestIllHealthShowsEvenWhenTheLedgerCannotBeRead(t *testing.T) {
	m := New("1.0.0", func() *world.Snapshot { return &world.Snapshot{Viewers: 7} }, func() error { return errors.New("the disk is full") })
	governor, err := budget.Open(t.TempDir(), budget.Config{})
	if err != nil {
		t.Fatal(err)
	}
	m.Ledger(governor)
	if err := governor.Close(); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		path, want string
		status     int
	}{
		{"/healthz", "the disk is full", http.StatusServiceUnavailable},
		{"/metrics", "grokbox_healthy 0\n", http.StatusOK},
		{"/metrics", "grokbox_viewers 7\n", http.StatusOK},
	} {
		page := httptest.NewRecorder()
		m.ServeHTTP(page, httptest.NewRequest(http.MethodGet, c.path, nil))
		if page.Code != c.status || !strings.Contains(page.Body.String(), c.want) {
			t.Errorf("%s: status %d, and no %q in:\n%s", c.path, page.Code, c.want, page.Body)
		}
	}
}
