package sshd_test

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"grokbox/sshd/command"
	"grokbox/sshd/sshdtest"
	"grokbox/world"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

// showsLine is the check that a screen has the hour of a line and every word of it, however it is wrapped.
func showsLine(line world.Entry) func(string) bool {
	words := append(strings.Fields(line.Text), fmt.Sprintf("Day %d %s", line.Day, line.Time))
	return func(screen string) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(screen, word) })
	}
}

func TestTwoViewersSeeTheSameSentenceAtTheSameHour(t *testing.T) {
	t.Parallel()
	r, wide := newRig(t), sshdtest.Guest{Columns: 160, Rows: 48, Env: []string{"COLORTERM=truecolor"}}
	terminals := []*sshdtest.Terminal{r.watch(spectator, r.dial(spectator)), r.watch(wide, r.dial(wide))}
	r.awaitCount(2)
	for range 3 {
		line := r.stepUntil(isLine)
		for _, terminal := range terminals {
			r.await(terminal, showsLine(line))
		}
	}
}

func mindOf(bot world.Key) string { return towns.Grokbox().Character(bot).Badge + " mind" }

func TestKeysAreEachViewersOwn(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	keen, other := r.watch(spectator, r.dial(spectator)), r.watch(spectator, r.dial(spectator))
	r.press(keen, "?", sshdtest.Shows("mute the bell"))
	r.press(keen, "\x1b", sshdtest.Lacks("mute the bell"))
	r.press(keen, "\t", sshdtest.Shows(mindOf(worldtest.Spark)))
	r.press(keen, "4", sshdtest.Shows(mindOf(worldtest.Glitch)))
	r.press(keen, "\x1b[Z", sshdtest.Shows(mindOf(worldtest.Root)))
	r.await(other, sshdtest.Shows(r.step(5).Tick.Clock()))
	r.await(other, sshdtest.Lacks(mindOf(worldtest.Root)))

	check(t, keen.Press("q"))
	r.wantEnd(keen, 0, "")
	check(t, other.Press("\x03"))
	r.wantEnd(other, 0, "")
	r.awaitCount(0)
}

func TestMutingIsForOneViewer(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	muted, listening := r.watch(spectator, r.dial(spectator)), r.watch(spectator, r.dial(spectator))
	r.press(muted, "m", sshdtest.Shows("muted"))
	r.stepUntil(func(e world.Entry) bool { return e.Chimes() })
	eventually(t, "the bell rings", func() bool { return listening.Bells() > 0 })
	r.await(muted, sshdtest.Shows(r.step(5).Tick.Clock()))
	if muted.Bells() != 0 {
		t.Error("the bell rang for the viewer who muted it")
	}
}

func TestOnlyOperatorsHaveTheAdminKeys(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	stranger := r.watch(spectator, r.dial(spectator))
	r.press(stranger, "?Ko", sshdtest.Shows("text is ignored"))
	if screen := strings.ToLower(stranger.Text()); r.killedBy.String() != "" || strings.Contains(screen, "kill") {
		t.Errorf("a spectator reached the kill switch:\n%s", screen)
	}
	check(t, r.watch(operator, r.dial(operator)).Press("K"))
	audited := "laptop " + gossh.FingerprintSHA256(key(1).PublicKey()) + "\n"
	eventually(t, "the minds are killed in the key's name", func() bool { return r.killedBy.String() == audited })
}

func TestStoppingRestoresTerminalsAndSaysGoodbye(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	client := r.dial(spectator)
	terminal, plain := r.watch(spectator, client), make(chan sshdtest.Outcome)
	go func() { plain <- must(sshdtest.Run(client, "")) }()
	r.connect() // still shaking hands
	r.awaitCount(2)
	stopped := make(chan error)
	go func() { stopped <- r.Shutdown(t.Context()) }()
	r.wantEnd(terminal, 0, "closing for now")
	if got := <-plain; got.Code != command.ExitFailed || !strings.Contains(got.Errors, "closing for now") {
		t.Errorf("the plain stream ended with %+v", got)
	}
	_ = client.Close() // as OpenSSH does
	check(t, <-stopped)
}

func TestWithoutATerminalTheLogIsPlainText(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	session := must(r.dial(spectator).NewSession()) // its input is at an end from the start
	defer time.AfterFunc(sshdtest.Patience, func() { _ = session.Close() }).Stop()
	lines := bufio.NewScanner(must(session.StdoutPipe()))
	check(t, session.Shell())
	r.awaitCount(1)
	for range 2 {
		for want := r.stepUntil(isLine).Text; !strings.Contains(lines.Text(), want); {
			if !lines.Scan() || strings.Contains(lines.Text(), "\x1b") {
				t.Fatalf("got %q, want %q as plain text", lines.Text(), want)
			}
		}
	}
}

func TestADumbTerminalGetsTheLogUntilCtrlC(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.stepUntil(isLine)
	session := must(r.dial(spectator).NewSession())
	keys, output := must(session.StdinPipe()), bufio.NewReader(must(session.StdoutPipe()))
	check(t, session.RequestPty("dumb", 24, 80, nil))
	check(t, session.Shell())
	if line := must(output.ReadString('\n')); !strings.HasSuffix(line, "\r\n") || strings.Contains(line, "\x1b") {
		t.Errorf("got %q, want a plain line that returns the carriage", line)
	}
	must(io.WriteString(keys, "\x03"))
	wantError(t, session.Wait(), "status 130")
}

func TestCommandsHaveHonestExitCodes(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	client := r.dial(spectator)
	r.wantRun(client, "status --json", command.ExitOK, `"viewers"`)
	r.wantRun(client, `mind "spark"`, command.ExitOK, "Spark")
	r.wantRun(client, "log --day 99", command.ExitFailed, "day 99")
	r.wantRun(client, "sh -c id", command.ExitUsage, "unknown command")
	r.wantRun(client, "mind 'spark", command.ExitUsage, "unclosed quote")
	r.wantRun(client, "kill", command.ExitForbidden, "for operators")
	r.wantRun(r.dial(operator), "kill", command.ExitOK, "Killed.")
}

func TestAPanicEndsOneVisit(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	bystander := r.watch(spectator, r.dial(spectator))
	r.wantRun(r.dial(operator), "unban 192.0.2.1", command.ExitFailed, "Something went wrong") // the rig's controls panic
	r.await(bystander, sshdtest.Shows(r.step(5).Tick.Clock()))
	eventually(t, "its seat is free", func() bool { return len(r.Viewers()) == 1 })
	if !strings.Contains(r.logged.String(), "a visit failed") {
		t.Errorf("the log has only:\n%s", &r.logged)
	}
}
