package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"grokbox/sshd/sshdtest"
	"grokbox/world/host/folder"
)

// timed runs the real binary on one town, as a user does.
type timed struct{ binary, home string }

func (t timed) command(b *testing.B, line string) *exec.Cmd {
	cmd := exec.CommandContext(b.Context(), t.binary, strings.Fields(line)...)
	cmd.Dir, cmd.Env = t.home, isolated(t.home)
	return cmd
}

func (t timed) run(b *testing.B, line string) {
	if err := t.command(b, line).Run(); err != nil {
		b.Fatalf("grokbox %s: %v", line, err)
	}
}

// each times command lines, any of which may write the file "out".
func (t timed) each(b *testing.B, lines ...string) {
	for _, line := range lines {
		b.Run(strings.Fields(line)[0], func(b *testing.B) {
			for b.Loop() {
				_ = os.Remove(filepath.Join(t.home, "out"))
				t.run(b, line)
			}
		})
	}
}

// serve returns once the town answers.
func (t timed) serve(b *testing.B, flags ...string) (address string, stop func() *os.ProcessState) {
	daemon, town := t.command(b, "serve "+strings.Join(flags, " ")), folder.Folder(filepath.Join(t.home, "town"))
	if err := daemon.Start(); err != nil {
		b.Fatal(err)
	}
	for began := time.Now(); !town.Running(); time.Sleep(time.Millisecond) {
		if time.Since(began) > sshdtest.Patience {
			b.Fatal("the town did not start")
		}
	}
	return town.Addresses()[0], func() *os.ProcessState {
		_ = daemon.Process.Signal(os.Interrupt)
		_ = daemon.Wait()
		return daemon.ProcessState
	}
}

func built(b *testing.B) (binary string) {
	binary = filepath.Join(b.TempDir(), "grokbox")
	if out, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return binary
}

// BenchmarkCommands times every command and pane through the interface that users call, on a
// young town and an old one.
func BenchmarkCommands(b *testing.B) {
	binary := built(b)
	for _, days := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(days, "-days"), func(b *testing.B) {
			t := timed{binary, b.TempDir()}
			t.write(b, "questions", "How is the corn?\n")
			t.write(b, "unrationed.toml", "limits.work_percent = 100\n") // a loop of key presses would wait for its share
			b.Run("simulate", func(b *testing.B) {
				for b.Loop() {
					_ = os.RemoveAll(filepath.Join(t.home, "town"))
					t.run(b, fmt.Sprintf("simulate --seed %d --days %[1]d --data town", days))
				}
			})
			b.Run("start", func(b *testing.B) {
				for b.Loop() {
					_, stop := t.serve(b)
					b.StopTimer()
					stop()
					b.StartTimer()
				}
			})
			reading := []string{"status", "log", "mind root", "rumors", "chronicle", "usage", "audit", "budget"}
			b.Run("stopped", func(b *testing.B) { t.each(b, reading...) })

			address, stop := t.serve(b, "--config", "unrationed.toml")
			defer stop()
			b.Run("running", func(b *testing.B) {
				t.each(b, append(reading, "kill", "find corn", "report", "check", "backup out",
					fmt.Sprintf("replay --day %d --at 12:00 --until 12:00 --cast out", days/2),
					fmt.Sprintf("interview root --day %d --questions questions --transcript out", days/2))...)
			})
			b.Run("panes", func(b *testing.B) { benchmarkPanes(b, address) })
			began := time.Now()
			t.run(b, "prune --keep 100") // there is only one first time
			pruned := time.Since(began)
			b.Run("prune", func(b *testing.B) { b.ReportMetric(float64(pruned), "ns/op") })
		})
	}
}

// benchmarkPanes times a key press until its pane is on an emulated screen.
func benchmarkPanes(b *testing.B, address string) {
	guest := sshdtest.Guest{Columns: 160, Rows: 48}
	client, err := guest.Dial(address)
	if err != nil {
		b.Fatal(err)
	}
	defer client.Close() //nolint:errcheck // only hangs up
	viewer, err := guest.Terminal(client)
	if err != nil {
		b.Fatal(err)
	}
	press := func(b *testing.B, key string, until func(string) bool) time.Duration {
		began := time.Now()
		if err := viewer.Press(key); err != nil {
			b.Fatal(err)
		}
		shown, err := viewer.Await(until)
		if err != nil {
			b.Fatal(err)
		}
		return shown.Sub(began)
	}
	press(b, "\r", sshdtest.Shows("? help"))
	for _, pane := range [][3]string{
		{"mind", "3", "ROOT-01 mind"}, {"rumors", "r", " Rumors ─"}, {"chronicle", "h", " Chronicle ─"}, {"about", "a", " About ─"}, {"help", "?", "mute the bell"},
	} {
		b.Run(pane[0], func(b *testing.B) {
			var opening time.Duration
			for b.Loop() {
				opening += press(b, pane[1], sshdtest.Shows(pane[2]))
				press(b, "\x1b", sshdtest.Lacks(pane[2]))
			}
			b.ReportMetric(float64(opening)/float64(b.N), "ns/op")
		})
	}
}
