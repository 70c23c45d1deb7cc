package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	gossh "golang.org/x/crypto/ssh"

	"grokbox/minds/provider/providertest"
	"grokbox/sshd/keys"
	"grokbox/sshd/sshdtest"
	"grokbox/world"
	"grokbox/world/feed/feedtest"
	"grokbox/world/host/folder"
	"grokbox/world/worldtest"
)

// talkingTown is a host with an open town of three, whose model repeats whatever secret it is told.
type talkingTown struct {
	host
	service *providertest.Server
	failing atomic.Bool // the service refuses, and quotes the request
}

const confidence = "Wilhelmina"

func newTalkingTown(t *testing.T) *talkingTown {
	o := &talkingTown{host: newHost(t)}
	o.service = providertest.New(func(_ context.Context, call providertest.Call) providertest.Answer {
		switch {
		case !strings.Contains(call.Prompt, confidence):
			return providertest.Answer{}
		case o.failing.Load():
			return providertest.Answer{Status: 400, Body: `{"error":"cannot parse ` + confidence + `"}`}
		}
		return providertest.Answer{Text: strings.ReplaceAll(`{"thought":"X, then.","say":"X, is it?","note":"knows X","follow_up":"X"}`, "X", confidence)}
	})
	t.Cleanup(o.service.Close)
	o.must(os.Mkdir(o.home+"/pack", 0o700))
	o.must(os.WriteFile(o.home+"/pack/town.toml", []byte("open = true\n"+worldtest.TOML(3)), 0o600))
	o.must(os.WriteFile(o.home+"/paid.toml", fmt.Appendf(nil, "mind = 'grok'\n[providers.grok]\nbase_url = %q\n", o.service.URL), 0o600))
	o.run("simulate", "--town", "pack", "--data", "town", "--quiet")
	return o
}

func (o *talkingTown) paid(args ...string) *exec.Cmd {
	cmd := o.command(args...)
	cmd.Env = append(cmd.Env, "GROKBOX_CONFIG="+o.home+"/paid.toml", "XAI_API_KEY="+providertest.Key)
	return cmd
}

// tell pipes a line to Ada on the host, and returns her reply.
func (o *talkingTown) tell(line string) (reply world.Message) {
	o.Helper()
	cmd := o.paid("talk", "ada", "--json")
	cmd.Stdin = strings.NewReader("\ufeff" + line + "\r\n\r\n")
	out, err := cmd.Output()
	o.must(err)
	o.must(json.Unmarshal(out, &reply))
	return reply
}

func (o *talkingTown) operator(name string) (sshdtest.Guest, *gossh.Client) {
	key, err := keys.Host(filepath.Join(o.home, name))
	o.must(err)
	_, _, err = o.town.Operators().Add(bytes.NewReader(gossh.MarshalAuthorizedKey(key.PublicKey())))
	o.must(err)
	guest := sshdtest.Guest{User: "operator", Keys: []gossh.Signer{key}}
	return guest, o.dial(guest, o.town)
}

func (o *talkingTown) dial(guest sshdtest.Guest, at folder.Folder) *gossh.Client {
	client, err := guest.Dial(at.Addresses()[0])
	o.must(err)
	o.Cleanup(func() { _ = client.Close() })
	return client
}

func (o *talkingTown) start(cmd *exec.Cmd, ready func() bool) {
	o.must(cmd.Start())
	o.Cleanup(func() { _ = cmd.Wait() })
	if !eventually(ready) {
		o.Fatalf("%v did not start", cmd.Args)
	}
}

func TestWhatAnOperatorSaysReachesNobodyElse(t *testing.T) {
	o := newTalkingTown(t)
	if reply := o.tell("My sister is " + confidence + "."); reply.Who != "ada" || reply.Source != world.FromModel {
		t.Fatalf("a stopped town replied %+v", reply)
	}
	o.run("simulate", "--data", "town", "--days", "2", "--quiet")

	var log bytes.Buffer
	nats, relay := feedtest.Start(t, nil).URL(), folder.Folder(o.home+"/relay")
	daemon := o.paid("serve", "--nats", nats)
	daemon.Stderr = &log
	o.start(daemon, o.town.Running)
	o.start(o.command("relay", "--data", "relay", "--nats", nats), func() bool { return len(relay.Addresses()) > 0 })
	if reply := o.tell("Who is my sister?"); !strings.Contains(reply.Text, confidence) {
		t.Errorf("the running town replied %+v", reply)
	}
	o.failing.Store(true)
	if reply := o.tell("And my sister?"); reply.Source != world.FromFallback {
		t.Errorf("a refused request gave %+v", reply)
	}
	if own := o.output("recall", "ada", "my sister"); !strings.Contains(own, confidence) {
		t.Errorf("the host recalls:\n%s", own)
	}

	_, ann := o.operator("ann")
	relayed := o.dial(sshdtest.Guest{}, relay)
	eventually(func() bool { got, _ := sshdtest.Run(relayed, "status"); return got.Code == 0 })
	public := []string{"mind ada", "recall ada my sister -n 200", "log -n 1000", "rumors", "people", "digest"}
	for client, lines := range map[*gossh.Client][]string{
		o.dial(sshdtest.Guest{}, o.town): public, relayed: public,
		ann: append(public, "status", "route", "audit", "usage", "viewers", "inbox", "talk ada --history"),
	} {
		for _, line := range lines {
			if got, err := sshdtest.Run(client, line+" --json"); err != nil || got.Code != 0 || strings.Contains(got.Output, confidence) {
				t.Errorf("%s gives %+v, %v", line, got, err)
			}
		}
	}
	replayed, err := sshdtest.Guest{Command: "replay 2 12:00", Columns: 100, Rows: 90}.Terminal(relayed)
	o.must(err)
	o.await(replayed.Screen, "REPLAY")
	o.must(replayed.Press("1"))
	if o.await(replayed.Screen, "Memories"); strings.Contains(replayed.Text(), confidence) || strings.Contains(replayed.Text(), "sister") {
		t.Errorf("a replay shows:\n%s", replayed.Text())
	}
	for client, want := range map[*gossh.Client]map[string]int{ann: {"find " + confidence: 1}, relayed: {"talk ada": 3, "inbox": 3, "forget ada": 3}} {
		for line, code := range want {
			if got, _ := sshdtest.Run(client, line); got.Code != code {
				t.Errorf("%s gives %+v", line, got)
			}
		}
	}
	o.must(daemon.Process.Signal(syscall.SIGTERM))
	o.must(daemon.Wait())
	if strings.Contains(log.String(), confidence) || strings.Contains(log.String(), "sister") {
		t.Errorf("the log has:\n%s", &log)
	}
	for _, call := range o.service.Calls() {
		if strings.Contains(call.Body, confidence) && call.CacheKey != "converse-ada" {
			t.Errorf("it is in a request for %s", call.CacheKey)
		}
	}
}

func TestAnOperatorTalksOverSSHAndFromTheConsole(t *testing.T) {
	o := newTalkingTown(t)
	o.serve()
	guest, ann := o.operator("ann")

	piped, err := ann.NewSession()
	o.must(err)
	piped.Stdin = strings.NewReader("My greyhound is called Pilchard.\nWho are you?")
	if out, err := piped.Output("talk ben"); err != nil || strings.Count(string(out), "Ben: ") != 2 {
		t.Errorf("a pipe gave %q, %v", out, err)
	}

	typed, err := ann.NewSession()
	o.must(err)
	keys, err := typed.StdinPipe()
	o.must(err)
	screen := sshdtest.NewScreen(200, 30, io.Discard)
	defer screen.Close() //nolint:errcheck // only read
	typed.Stdout, typed.Stderr = screen, screen
	o.must(typed.RequestPty("xterm", 30, 200, nil))
	o.must(typed.Start("talk ben"))
	o.await(screen, "> Who are you?")
	_, err = io.WriteString(keys, "Hellp\x7fo there\r\x04")
	o.must(err)
	o.must(typed.Wait())

	console, err := guest.Terminal(ann)
	o.must(err)
	o.await(console.Screen, "WATCH")
	for _, step := range [][2]string{{"\r", "T talk"}, {"T", "Talk to whom?"}, {"\r", "You: Hello there"}, {"OK, what is my greyhound called?\r", "You: OK, what"}} {
		o.must(console.Press(step[0]))
		o.await(console.Screen, step[1])
	}
	if !eventually(func() bool { return strings.Count(console.Text(), "Pilchard") >= 2 }) || strings.Contains(o.output("status"), "KILLED") {
		t.Errorf("the console shows:\n%s", console.Text())
	}
}

func TestTheOriginalTownCannotBeTalkedTo(t *testing.T) {
	h := newHost(t)
	h.run("simulate", "--data", "town", "--quiet")
	for range 2 { // stopped, and then running
		if out, err := h.command("talk", "bolt").CombinedOutput(); err == nil || !strings.Contains(string(out), "sealed") {
			t.Errorf("talk gives %q, %v", out, err)
		}
		if !h.town.Running() {
			h.serve()
		}
	}
}
