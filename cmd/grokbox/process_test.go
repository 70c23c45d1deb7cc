package main

import (
	"bufio"
	"bytes"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	gossh "golang.org/x/crypto/ssh"

	"grokbox/minds/budget"
	"grokbox/sshd/keys"
	"grokbox/sshd/sshdtest"
	"grokbox/world/host/folder"
)

// host is a machine on which to run the real binary, for what a transcript cannot do: signals and terminals.
type host struct {
	*testing.T
	home string
	town folder.Folder
}

func newHost(t *testing.T) host {
	t.Parallel()
	home := t.TempDir()
	return host{t, home, folder.Folder(filepath.Join(home, "town"))}
}

func (h host) must(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

func (h host) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(h.Context(), "grokbox", args...)
	cmd.Dir, cmd.Env = h.home, append(isolated(h.home), "TERM=xterm-256color")
	return cmd
}

func (h host) run(args ...string) {
	h.Helper()
	if out, err := h.command(args...).CombinedOutput(); err != nil {
		h.Fatalf("%v: %v\n%s", args, err, out)
	}
}

func (h host) serve() *exec.Cmd {
	h.Helper()
	daemon := h.command("serve")
	h.must(daemon.Start())
	h.Cleanup(func() { _ = daemon.Wait() })
	if !eventually(func() bool { return h.town.Running() }) {
		h.Fatal("the town did not start")
	}
	return daemon
}

func (h host) await(screen *sshdtest.Screen, words string) {
	h.Helper()
	_, err := screen.Await(sshdtest.Shows(words))
	h.must(err)
}

// console runs a bare grokbox on a terminal, watches, leaves, and returns what stays on the screen.
func (h host) console() string {
	h.Helper()
	cmd := h.command()
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 200, Rows: 50})
	h.must(err)
	defer terminal.Close() //nolint:errcheck // the command is over
	screen := sshdtest.NewScreen(200, 50, terminal)
	defer screen.Close() //nolint:errcheck // the same
	drained := make(chan struct{})
	go func() {
		defer close(drained)
		_, _ = io.Copy(screen, terminal)
	}()
	h.await(screen, "LIVE")
	h.await(screen, "ssh -p ")
	_, err = terminal.WriteString("q")
	h.must(err)
	h.must(cmd.Wait())
	<-drained
	if left := screen.Unrestored(); len(left) > 0 {
		h.Errorf("the terminal was left with modes %v", left)
	}
	return screen.Text()
}

func TestBareStartsTheTownAndStopsIt(t *testing.T) {
	h := newHost(t)
	left := h.console()
	if !strings.Contains(left, "Stopped the town") || strings.Contains(left, "level=") || h.town.Running() {
		t.Errorf("running: %v; the screen shows:\n%s", h.town.Running(), left)
	}
	if log, _ := os.ReadFile(h.town.Log()); !bytes.Contains(log, []byte("the town is open")) {
		t.Errorf("the log holds %q", log)
	}
}

func TestBareAttachesAndLeavesTheTownRunning(t *testing.T) {
	h := newHost(t)
	h.serve()
	if left := h.console(); !strings.Contains(left, "goes on") || !h.town.Running() {
		t.Errorf("running: %v; the screen shows:\n%s", h.town.Running(), left)
	}
}

func TestBareStreamsIntoAPipeUntilItCloses(t *testing.T) {
	h := newHost(t)
	cmd := h.command()
	out, err := cmd.StdoutPipe()
	h.must(err)
	h.must(cmd.Start())
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil || strings.Contains(line, "\x1b") {
		t.Errorf("read %q, %v", line, err)
	}
	h.must(out.Close())
	h.must(cmd.Wait())
}

func TestSIGTERMSaysGoodbye(t *testing.T) {
	h := newHost(t)
	daemon := h.serve()
	var guest sshdtest.Guest
	client, err := guest.Dial(h.town.Addresses()[0])
	h.must(err)
	defer client.Close() //nolint:errcheck // the town hangs up first
	viewer, err := guest.Terminal(client)
	h.must(err)
	h.await(viewer.Screen, "LIVE")

	for range 10 { // timeout(1) sends it more than once
		_ = daemon.Process.Signal(syscall.SIGTERM)
		time.Sleep(200 * time.Microsecond)
	}
	h.must(daemon.Wait())
	viewer.Wait()
	if !strings.Contains(viewer.Text(), "Thanks for watching") || len(viewer.Unrestored()) > 0 {
		t.Errorf("modes %v were left, on this screen:\n%s", viewer.Unrestored(), viewer.Text())
	}
}

func TestKillHoldsAgainstAFrozenDaemon(t *testing.T) {
	h := newHost(t)
	h.must(h.serve().Process.Signal(syscall.SIGSTOP))
	kill := h.command("kill")
	h.must(kill.Start())
	h.Cleanup(func() { _ = kill.Wait() })
	if !eventually(func() bool { killed, _ := budget.Killed(string(h.town)); return killed }) {
		t.Error("the switch is still off")
	}
}

func TestRootLeavesAServicesFilesToTheService(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can make a folder for another user")
	}
	const service = 54321
	h := newHost(t)
	h.must(os.Chmod(filepath.Dir(h.home), 0o755))
	h.must(os.Mkdir(string(h.town), 0o700))
	h.must(os.Chown(string(h.town), service, service))
	private := filepath.Join(h.home, "private")
	h.must(os.Mkdir(private, 0o700))

	h.must(h.serve().Process.Kill())
	eventually(func() bool { return !h.town.Running() })
	h.run("kill")
	h.run("backup", private+"/saved")
	h.run("restore", private+"/saved", "--force")
	h.run("prune")
	key, err := keys.Host(private + "/key")
	h.must(err)
	h.must(os.WriteFile(private+"/key.pub", gossh.MarshalAuthorizedKey(key.PublicKey()), 0o600))
	h.run("operator", "add", private+"/key.pub")
	h.must(filepath.Walk(string(h.town), func(path string, info fs.FileInfo, err error) error {
		if err == nil && (info.Sys().(*syscall.Stat_t).Uid != service || info.Mode().Perm()&0o077 != 0) {
			t.Errorf("%s is %v and belongs to %d", path, info.Mode(), info.Sys().(*syscall.Stat_t).Uid)
		}
		return err
	}))
}
