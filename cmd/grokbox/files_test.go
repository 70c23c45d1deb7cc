package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"grokbox/sshd/sshdtest"
	"grokbox/world"
	"grokbox/world/host/folder"
	"grokbox/world/sqlite"
	"grokbox/world/store"
)

func (h host) output(args ...string) string {
	h.Helper()
	out, err := h.command(args...).Output()
	h.must(err)
	return string(out)
}

func (h host) read(path string) []byte {
	h.Helper()
	content, err := os.ReadFile(filepath.Join(h.home, path))
	h.must(err)
	return content
}

// killOnSight runs a command, and kills it the moment that a path matches, unless it has ended by then.
func (h host) killOnSight(pattern string, args ...string) {
	h.Helper()
	cmd, ended := h.command(args...), make(chan error, 1)
	h.must(cmd.Start())
	go func() { ended <- cmd.Wait() }()
	for ; len(ended) == 0; time.Sleep(20 * time.Microsecond) {
		if seen, _ := filepath.Glob(filepath.Join(h.home, pattern)); seen != nil {
			_ = cmd.Process.Kill()
		}
	}
}

func TestAKilledRestoreIsWholeOrNothing(t *testing.T) {
	h := newHost(t)
	h.serve()
	h.run("kill")
	h.run("backup", "saved")
	for i, sight := range []string{".*", "lock", store.Incoming, "host_key", "town.db"} {
		into := fmt.Sprint("into", i)
		h.killOnSight(into+"/"+sight, "restore", "saved", "--data", into)
		if h.command("log", "--data", into).Run() != nil {
			if made, _ := filepath.Glob(filepath.Join(h.home, into, "[^.]*[^k]")); made != nil { // but for the lock
				t.Errorf("killed at %s, it left no town but %v", sight, made)
			}
			h.run("restore", "saved", "--data", into)
		}
		h.run("backup", into+".tar.gz", "--data", into)
		hidden, _ := filepath.Glob(filepath.Join(h.home, into, ".*"))
		if !strings.Contains(h.output("budget", "--json", "--data", into), `"killed":true`) || hidden != nil || !bytes.Equal(h.read(into+"/host_key"), h.read("town/host_key")) {
			t.Errorf("killed at %s, it left a town without its kill switch or its key, or with %v", sight, hidden)
		}
	}
}

func TestAKilledBackupOrPruneLeavesNothingBehind(t *testing.T) {
	h := newHost(t)
	h.run("simulate", "--data", "town", "--days", "5", "--quiet")
	h.killOnSight("town/.*", "backup", "killed")
	h.killOnSight("town/town.db-journal", "prune", "--keep", "1")
	h.run("log")
	h.run("backup", "saved")
	for _, pattern := range []string{"/.*", "/town/.*"} {
		if hidden, _ := filepath.Glob(h.home + pattern); hidden != nil {
			t.Errorf("there is still %v", hidden)
		}
	}
}

func TestADamagedTownNeverReplacesABackup(t *testing.T) {
	h := newHost(t)
	h.run("simulate", "--data", "town", "--days", "2", "--quiet")
	h.run("backup", "saved")
	good := h.read("saved")
	wantRefused := func(words string) {
		out, err := h.command("backup", "saved", "--force").CombinedOutput()
		if err == nil || !strings.Contains(string(out), words) || !bytes.Equal(h.read("saved"), good) {
			t.Errorf("got %v, or the backup changed: %s", err, out)
		}
	}
	h.must(os.WriteFile(h.town.Path(folder.HostKeyFile), []byte("half a key"), 0o600))
	wantRefused(h.town.Path(folder.HostKeyFile) + " is not a private key")

	db := sqlite.Connect(h.town.Path(store.File), "")
	var day []byte
	h.must(db.QueryRow(`SELECT events FROM days WHERE day = 1`).Scan(&day))
	day[len(day)/2] ^= 1
	_, err := db.Exec(`UPDATE days SET events = ? WHERE day = 1`, day)
	h.must(errors.Join(err, db.Close()))
	wantRefused(h.town.Path(store.File) + " is damaged (day 1")
}

func TestStrikesOutlastARestore(t *testing.T) {
	h := newHost(t)
	h.run("simulate", "--data", "town", "--quiet")
	h.run("backup", "saved")
	var line world.Entry
	for text := range strings.Lines(h.output("log", "--json")) {
		if json.Unmarshal([]byte(text), &line) == nil && line.Kind == world.KindSay {
			break
		}
	}
	daemon := h.serve()
	h.run("strike", fmt.Sprint(line.ID))
	h.must(daemon.Process.Kill()) // so the strike is only in the write-ahead log
	_ = daemon.Wait()
	h.run("restore", "saved", "--force")
	if log := h.output("log"); strings.Contains(log, line.Text) || !strings.Contains(log, world.Struck) {
		t.Errorf("%q is not struck in:\n%s", line.Text, log)
	}
}

func TestFollowingAStoppedTownGoesOnAfterARestore(t *testing.T) {
	h := newHost(t)
	h.run("simulate", "--data", "town", "--quiet")
	h.run("backup", "saved")
	follow, screen := h.command("log", "--follow", "--lines", "1"), sshdtest.NewScreen(200, 50, io.Discard)
	defer screen.Close() //nolint:errcheck // only read
	follow.Stdout = screen
	h.must(follow.Start())
	h.Cleanup(func() { _ = follow.Wait() })
	h.await(screen, "Day ")
	h.run("restore", "saved", "--force")
	if !eventually(func() bool {
		h.run("simulate", "--data", "town", "--quiet")
		return strings.Count(screen.Text(), "Day ") > 1
	}) {
		t.Error("the restored town went on unheard")
	}
}

// fragileMain is grokbox with a bug that SIGUSR1 sets off, and as much room for a core as it may have.
func fragileMain() {
	var cores syscall.Rlimit
	_ = syscall.Getrlimit(syscall.RLIMIT_CORE, &cores)
	_ = syscall.Setrlimit(syscall.RLIMIT_CORE, &syscall.Rlimit{Cur: cores.Max, Max: cores.Max})
	bug := make(chan os.Signal, 1)
	signal.Notify(bug, syscall.SIGUSR1)
	go func() { panic(<-bug) }()
	main()
}

func TestAPanicIsNoWrongSettingAndLeavesNoCore(t *testing.T) {
	h := newHost(t)
	daemon := exec.CommandContext(t.Context(), "fragile-grokbox", "serve")
	daemon.Dir, daemon.Env = h.home, isolated(h.home)
	h.must(daemon.Start())
	if !eventually(h.town.Running) {
		t.Fatal("the town did not start")
	}
	h.must(daemon.Process.Signal(syscall.SIGUSR1))
	_ = daemon.Wait()
	if end := daemon.ProcessState.Sys().(syscall.WaitStatus); end.Signal() != syscall.SIGABRT || end.CoreDump() {
		t.Errorf("it ended with %v", daemon.ProcessState)
	}
}

func TestTheFirstFormatIsReadByEveryCommandAndStaysAsItIs(t *testing.T) {
	h := newHost(t)
	stored, err := os.ReadFile("../../world/store/testdata/v1.db")
	h.must(errors.Join(err, os.Mkdir(string(h.town), 0o700), os.WriteFile(h.town.Path(store.File), stored, 0o600)))
	log := h.output("log", "--day", "2")
	for _, line := range []string{
		"status", "chronicle", "mind root", "report", "check", "replay --day 2 --at 12:00 --until 12:00 --cast cast",
		"simulate --from town --data fork --quiet", "backup saved", "restore saved --data restored",
	} {
		h.run(strings.Fields(line)...)
	}
	for _, copied := range []string{"fork", "restored"} {
		if h.output("log", "--day", "2", "--data", copied) != log || log == "" {
			t.Errorf("day 2 is not the same in %s", copied)
		}
	}
	if left, _ := os.ReadDir(string(h.town)); len(left) != 1 || !bytes.Equal(h.read("town/town.db"), stored) {
		t.Errorf("the town has changed, or its folder holds %v", left)
	}
}
