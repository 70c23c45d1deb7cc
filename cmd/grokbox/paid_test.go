package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"grokbox/minds/money"
	"grokbox/minds/provider/providertest"
	"grokbox/sshd/sshdtest"
	"grokbox/world"
	"grokbox/world/store"
)

// paidTown is a real daemon whose minds are a stand-in for xAI, with a viewer who notes every line.
type paidTown struct {
	host
	config  string
	service *providertest.Server
	daemon  *exec.Cmd
	called  chan struct{} // a call has reached the service
	spoke   chan struct{} // a model's line has reached the viewer

	viewer sync.WaitGroup
	seen   []world.Entry // the viewer's own, until it has left
}

func newPaidTown(t *testing.T, settings string) *paidTown {
	p := &paidTown{host: newHost(t), called: make(chan struct{}, 1), spoke: make(chan struct{}, 1)}
	var calls atomic.Int64
	p.service = providertest.New(func(context.Context, providertest.Call) providertest.Answer {
		nudge(p.called)
		time.Sleep(10 * time.Millisecond)
		return providertest.Answer{Cost: money.Amount(1000 + calls.Add(1))} // no two calls cost the same
	})
	t.Cleanup(p.service.Close)
	p.config = p.home + "/paid.toml"
	p.must(os.WriteFile(p.config, fmt.Appendf(nil, "mind = 'grok'\n%s\n[budget]\nhour = 100\nday = 1000\n[providers.grok]\nbase_url = %q\n",
		settings, p.service.URL), 0o600))
	return p
}

func nudge(signal chan<- struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}

// forget drops the signals that have come so far.
func (p *paidTown) forget() {
	signalled(p.called, time.Millisecond)
	signalled(p.spoke, time.Millisecond)
}

func signalled(signal <-chan struct{}, within time.Duration) bool {
	select {
	case <-signal:
		return true
	case <-time.After(within):
		return false
	}
}

func (p *paidTown) start() {
	p.forget()
	daemon := p.command("serve", "--config", p.config)
	daemon.Env = append(daemon.Env, "XAI_API_KEY="+providertest.Key)
	p.must(daemon.Start())
	p.Cleanup(func() { _ = daemon.Wait() })
	p.daemon = daemon
}

// watch waits for the town to open, and follows its log over SSH for as long as it runs.
func (p *paidTown) watch() {
	p.Helper()
	if !eventually(func() bool { return p.town.Running() }) {
		p.Fatal("the town did not start")
	}
	client, err := sshdtest.Guest{}.Dial(p.town.Addresses()[0])
	p.must(err)
	past, err := sshdtest.Run(client, "log --json")
	p.must(err)
	p.note(strings.NewReader(past.Output), nil)

	session, err := client.NewSession()
	p.must(err)
	out, err := session.StdoutPipe()
	p.must(errors.Join(err, session.Start("log --json --follow --lines 0")))
	p.viewer.Go(func() {
		defer client.Close() //nolint:errcheck // the town has hung up
		p.note(out, p.spoke)
	})
}

// note reads entries up to the end, or to one that a crash cut short.
func (p *paidTown) note(log io.Reader, spoke chan<- struct{}) {
	for decoder := json.NewDecoder(log); ; {
		var entry world.Entry
		if decoder.Decode(&entry) != nil {
			return
		}
		if p.seen = append(p.seen, entry); entry.Source == world.FromModel {
			nudge(spoke)
		}
	}
}

func (p *paidTown) crash() {
	p.Helper()
	p.must(p.daemon.Process.Kill())
	if _ = p.daemon.Wait(); p.daemon.ProcessState.Exited() {
		p.Fatalf("the daemon had ended by itself: %v", p.daemon.ProcessState)
	}
	p.viewer.Wait()
}

type townStatus struct {
	Live         bool
	Killed       bool
	BlockedCalls int `json:"blocked_calls"`
}

func (p *paidTown) status() (status townStatus) {
	p.Helper()
	out, _ := p.command("status", "--json").Output() // it is the output that counts
	p.must(json.Unmarshal(out, &status))
	return status
}

// stayDown makes it seem that the daemon was down until an hour of the next day, which saves
// waiting out the quiet hours and has the next start seal a day.
func (p *paidTown) stayDown(hour world.Tick) {
	db, err := sql.Open("sqlite3", "file:"+p.town.Path(store.File)+"?mode=rw")
	p.must(err)
	_, err = db.Exec(`UPDATE town SET epoch = ?1 - ((tick / ?2 + 1) * ?2 + ?3) * ?4 WHERE epoch IS NOT NULL`,
		time.Now().UnixMilli(), world.TicksPerDay, hour*world.TicksPerHour, world.TickLength.Milliseconds())
	p.must(errors.Join(err, db.Close()))
}
