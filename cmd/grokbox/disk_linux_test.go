package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"grokbox/minds/budget"
	"grokbox/sshd/sshdtest"
)

// breakDisk makes the system fail the daemon's writes to any file, until the returned function is called.
func (p *paidTown) breakDisk() (mend func()) {
	pid := p.daemon.Process.Pid
	var sound unix.Rlimit
	p.must(unix.Prlimit(pid, unix.RLIMIT_FSIZE, nil, &sound))
	p.must(unix.Prlimit(pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Max: sound.Max}, nil))
	return func() { p.must(unix.Prlimit(pid, unix.RLIMIT_FSIZE, &sound, nil)) }
}

func TestAFailingDiskSpendsNothingAndIsReportedAndRecovers(t *testing.T) {
	posts := make(chan string, 100)
	hook := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		posts <- string(body)
	}))
	t.Cleanup(hook.Close)
	p := newPaidTown(t, fmt.Sprintf("webhook = %q", hook.URL))
	p.start()
	p.watch()
	if !signalled(p.spoke, sshdtest.Patience) {
		t.Fatal("no model spoke")
	}

	mend := p.breakDisk()
	if !eventually(func() bool { return !p.status().Live }) {
		t.Fatal("the town is still live")
	}
	select {
	case post := <-posts:
		if !strings.Contains(post, string(budget.NoticeDisk)) {
			t.Errorf("the operator was told %s", post)
		}
	case <-time.After(sshdtest.Patience):
		t.Error("the operator was not told")
	}
	if p.forget(); signalled(p.called, 2*time.Second) {
		t.Error("a call went out on a failing disk")
	}

	mend()
	if !signalled(p.called, sshdtest.Patience) || !eventually(func() bool { return p.status().Live }) {
		t.Fatal("the town did not recover")
	}
	p.crash()
	(&crashAudit{paidTown: p}).check()
}
