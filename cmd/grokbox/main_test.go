package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/ed25519"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	gossh "golang.org/x/crypto/ssh"

	"grokbox/minds/provider/providertest"
	"grokbox/sshd/sshdtest"
	"grokbox/world/host/folder"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"grokbox": main, "fragile-grokbox": fragileMain})
}

// isolated keeps a command to dir and to a free port, whatever is installed on this machine.
func isolated(dir string) []string {
	return []string{
		"GROKBOX_DATA=" + filepath.Join(dir, "town"),
		"XDG_STATE_HOME=" + filepath.Join(dir, "state"),
		"GROKBOX_CONFIG=" + os.DevNull,
		"GROKBOX_LISTEN=127.0.0.1:0",
		"GORACE=atexit_sleep_ms=0",
	}
}

// TestScripts runs the transcripts in testdata. Besides grokbox, they can use:
//
//	ready [DIR]            wait for the town to answer, and set $ADDR and $METRICS
//	until REGEXP CMD...    run a command again until its output matches
//	keygen NAME            write the key pair NAME and NAME.pub
//	ssh [-i KEY] CMD...    run a command at $ADDR: as a spectator, or with a key as operator@
//	get URL                print a web page
//	xai [broke]            start a stand-in for xAI at $XAI, whose page $CALLS counts its calls
//	receiver               start a webhook at $HOOK, whose page shows what was posted
//	expand FILE            replace the variables in a file
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, isolated(env.WorkDir)...)
			env.Setenv("GOOD_KEY", providertest.Key)
			env.Setenv("WRONG_KEY", providertest.WrongKey)
			return nil
		},
		Condition: func(name string) (bool, error) { // [soak] or [packaged]
			if name == "soak" {
				return os.Getenv("GROKBOX_SOAK") != "", nil
			}
			return folder.Default(folder.Service).Data == folder.Service.Data, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"ready": ready, "until": until, "keygen": keygen, "ssh": ssh, "get": get,
			"xai": xai, "receiver": receiver, "expand": expand,
		},
	})
}

func eventually(done func() bool) bool {
	for deadline := time.Now().Add(sshdtest.Patience); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

func ready(ts *testscript.TestScript, _ bool, args []string) {
	dir := folder.Folder(ts.MkAbs(cmp.Or(append(args, "town")...)))
	if !eventually(func() bool { return dir.Running() }) {
		ts.Fatalf("no town answers in %s", dir)
	}
	bound := append(dir.Addresses(), "")
	ts.Setenv("ADDR", bound[0])
	ts.Setenv("METRICS", "http://"+bound[1])
}

func until(ts *testscript.TestScript, _ bool, args []string) {
	want := regexp.MustCompile("(?m)" + args[0])
	var got string
	matches := func() bool {
		if args[1] == "get" {
			got = fetch(ts, args[2])
		} else {
			_ = ts.Exec(args[1], args[2:]...) // it is the output that counts
			got = ts.ReadFile("stdout")
		}
		return want.MatchString(got)
	}
	if !eventually(matches) {
		ts.Fatalf("%s never came; last there was:\n%s", want, got)
	}
}

func keygen(ts *testscript.TestScript, _ bool, args []string) {
	public, private, err := ed25519.GenerateKey(nil)
	ts.Check(err)
	block, err := gossh.MarshalPrivateKey(private, "")
	ts.Check(err)
	key, err := gossh.NewPublicKey(public)
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), pem.EncodeToMemory(block), 0o600))
	line := fmt.Sprintf("%s %s\n", bytes.TrimSpace(gossh.MarshalAuthorizedKey(key)), args[0])
	ts.Check(os.WriteFile(ts.MkAbs(args[0]+".pub"), []byte(line), 0o600))
}

func ssh(ts *testscript.TestScript, mustFail bool, args []string) {
	var guest sshdtest.Guest
	if args[0] == "-i" {
		key, err := gossh.ParsePrivateKey([]byte(ts.ReadFile(args[1])))
		ts.Check(err)
		guest, args = sshdtest.Guest{User: "operator", Keys: []gossh.Signer{key}}, args[2:]
	}
	outcome := sshdtest.Outcome{Code: -1}
	client, err := guest.Dial(ts.Getenv("ADDR"))
	if err == nil {
		defer client.Close() //nolint:errcheck // the command is over
		outcome, err = sshdtest.Run(client, strings.Join(args, " "))
	}
	fmt.Fprint(ts.Stdout(), outcome.Output)
	fmt.Fprint(ts.Stderr(), outcome.Errors)
	if failed := err != nil || outcome.Code != 0; failed != mustFail {
		ts.Fatalf("exit code %d, error %v", outcome.Code, err)
	}
}

func get(ts *testscript.TestScript, _ bool, args []string) {
	fmt.Fprint(ts.Stdout(), fetch(ts, args[0]))
}

func fetch(ts *testscript.TestScript, url string) string {
	response, err := http.Get(url)
	ts.Check(err)
	defer response.Body.Close() //nolint:errcheck // only read
	page, err := io.ReadAll(response.Body)
	ts.Check(err)
	return string(page)
}

func site(ts *testscript.TestScript, handler http.HandlerFunc) (url string) {
	server := httptest.NewServer(handler)
	ts.Defer(server.Close)
	return server.URL
}

func xai(ts *testscript.TestScript, _ bool, args []string) {
	var answer providertest.Answer
	if len(args) > 0 {
		answer = providertest.NoCredit
	}
	service := providertest.New(func(context.Context, providertest.Call) providertest.Answer { return answer })
	ts.Defer(service.Close)
	ts.Setenv("XAI", service.URL)
	ts.Setenv("CALLS", site(ts, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, len(service.Calls())) }))
}

func receiver(ts *testscript.TestScript, _ bool, _ []string) {
	var mu sync.Mutex
	var posts []byte
	ts.Setenv("HOOK", site(ts, func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		if body, _ := io.ReadAll(r.Body); r.Method == http.MethodPost {
			posts = fmt.Appendf(posts, "%s\n", body)
		}
		_, _ = w.Write(posts)
	}))
}

func expand(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(os.Expand(ts.ReadFile(args[0]), ts.Getenv)), 0o600))
}
