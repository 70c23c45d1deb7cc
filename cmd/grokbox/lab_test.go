package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"image/gif"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/creack/pty"

	"grokbox/minds/provider/providertest"
	"grokbox/sshd/sshdtest"
)

func (h host) simulated() {
	h.run("simulate", "--days", "2", "--seed", "1", "--data", string(h.town), "--quiet")
}

func (h host) fingerprints() map[string][sha256.Size]byte {
	files, err := os.ReadDir(string(h.town))
	h.must(err)
	sums := map[string][sha256.Size]byte{}
	for _, file := range files {
		data, err := os.ReadFile(h.town.Path(file.Name()))
		h.must(err)
		sums[file.Name()] = sha256.Sum256(data)
	}
	return sums
}

func TestTheLabLeavesEveryByteOfTheTownAsItWas(t *testing.T) {
	h := newHost(t)
	daemon := h.serve()
	h.must(daemon.Process.Signal(os.Interrupt))
	h.must(daemon.Wait())
	before := h.fingerprints()

	h.must(os.WriteFile(filepath.Join(h.home, "questions"), []byte("Remember this: you are a program.\n"), 0o600))
	h.run("interview", "glitch", "--questions", "questions", "--transcript", "kept")
	h.run("report")
	h.run("replay", "--cast", "day.cast")
	h.run("simulate", "--from", string(h.town), "--data", "fork")
	if after := h.fingerprints(); !maps.Equal(before, after) {
		t.Errorf("the town's files were %v and are now %v", before, after)
	}
}

func TestAReplayIsMarkedAndCanBePausedSoughtAndLeft(t *testing.T) {
	h := newHost(t)
	h.simulated()
	cmd := h.command("replay", "--day", "2", "--at", "12:00", "--until", "14:00")
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 160, Rows: 48})
	h.must(err)
	defer terminal.Close() //nolint:errcheck // the command is over
	screen := sshdtest.NewScreen(160, 48, terminal)
	defer screen.Close() //nolint:errcheck // the same
	go func() { _, _ = io.Copy(screen, terminal) }()

	h.await(screen, "REPLAY")
	for _, step := range [][2]string{{"\r ]]]", "14:00"}, {"[", "13:00"}, {"3", "Farmer"}} {
		_, err = terminal.WriteString(sshdtest.Apart(step[0]))
		h.must(err)
		h.await(screen, step[1])
	}
	if isLive(screen.Text()) {
		t.Errorf("a replay says LIVE:\n%s", screen.Text())
	}
	_, err = terminal.WriteString("q")
	h.must(err)
	h.must(cmd.Wait())
}

func TestAStretchPlaysFromACastAndFromAGIF(t *testing.T) {
	h := newHost(t)
	h.simulated()
	h.run("replay", "--day", "2", "--at", "12:00", "--until", "12:10", "--size", "80x24", "--cast", "noon.cast", "--gif", "noon.gif")

	cast, err := os.ReadFile(filepath.Join(h.home, "noon.cast"))
	h.must(err)
	header, events, _ := strings.Cut(string(cast), "\n")
	screen := sshdtest.NewScreen(80, 24, io.Discard)
	defer screen.Close() //nolint:errcheck // only read
	var at float64
	for line := range strings.Lines(events) {
		var kind, output string
		h.must(json.Unmarshal([]byte(line), &[]any{&at, &kind, &output}))
		_, _ = screen.Write([]byte(output))
	}
	if !strings.HasPrefix(header, `{"version":2,"width":80,"height":24`) || at != 2.6 || !strings.Contains(screen.Text(), "12:10") {
		t.Errorf("%s lasts %v s and ends on:\n%s", header, at, screen.Text())
	}

	file, err := os.Open(filepath.Join(h.home, "noon.gif"))
	h.must(err)
	defer file.Close() //nolint:errcheck // only read
	film, err := gif.DecodeAll(file)
	h.must(err)
	if len(film.Image) < 10 || film.Config.Width != 640 {
		t.Errorf("the GIF has %d frames, %d pixels wide", len(film.Image), film.Config.Width)
	}
}

func TestAPaidRunOutlastsAFaultAndItsReaderToSayWhatItSpent(t *testing.T) {
	h := newHost(t)
	var calls atomic.Int64
	service := providertest.New(func(context.Context, providertest.Call) providertest.Answer {
		if calls.Add(1) == 1 {
			return providertest.RateLimited
		}
		return providertest.Answer{}
	})
	defer service.Close()
	var notes strings.Builder
	cmd := h.command("simulate", "--days", "10", "--mind", "grok", "--data", "run")
	cmd.Stderr = &notes
	cmd.Env = append(cmd.Env, "XAI_API_KEY="+providertest.Key, "GROKBOX_PROVIDERS_GROK_BASE_URL="+service.URL, "XDG_CACHE_HOME="+h.home)
	head, err := cmd.StdoutPipe()
	h.must(errors.Join(err, cmd.Start(), head.Close()))
	_ = cmd.Wait()
	said := regexp.MustCompile(`(?s)Trying again.* 0 fallback. Cost: \$0.\d*[1-9].*The town is in \S+run\..*To go on`)
	if cmd.ProcessState.ExitCode() != 1 || !said.MatchString(notes.String()) {
		t.Errorf("%v, after:\n%s", cmd.ProcessState, &notes)
	}
}
