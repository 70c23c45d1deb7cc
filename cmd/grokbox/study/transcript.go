package study

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"grokbox/sshd/command"
	"grokbox/tui"
	"grokbox/world"
	"grokbox/world/host/folder"
	"grokbox/world/lab"
)

const (
	barWidth = 24
	barEvery = 100 * time.Millisecond
)

// transcript prints a simulation as it is recorded: the log to standard output, and its progress
// and summary to standard error.
type transcript struct {
	*simulation
	out      *bufio.Writer
	notes    io.Writer
	terminal bool // notes go to one, so there is a progress bar

	first, reached, last world.Tick
	began, drawn         time.Time
	lines, turned        int
	turns                lab.Turns
}

func newTranscript(cmd *cobra.Command, s *simulation, first world.Tick) *transcript {
	return &transcript{
		simulation: s, out: bufio.NewWriter(cmd.OutOrStdout()), notes: cmd.ErrOrStderr(), terminal: term.IsTerminal(os.Stderr.Fd()),
		first: first, reached: first - 1, last: world.DayStart(first.Day()+s.days) - 1, began: time.Now(),
	}
}

func (t *transcript) add(now world.Tick, events []world.Event) (err error) {
	t.reached = now
	if !t.quiet {
		t.eraseBar()
	}
	for i := range events {
		t.turns.Count(&events[i])
		if entry, logged := events[i].Entry(); logged {
			err = cmp.Or(err, t.print(entry)) // the summary still counts the rest
		}
	}
	err = cmp.Or(err, t.out.Flush())
	if t.terminal && (!t.quiet || time.Since(t.drawn) > barEvery) {
		t.drawBar()
	}
	return err
}

func (t *transcript) print(entry world.Entry) error {
	switch {
	case entry.Kind == world.KindSay:
		t.lines++
	case entry.Beat == world.BeatTurned:
		t.turned++
	}
	switch {
	case t.quiet:
		return nil
	case t.json:
		return command.WriteJSON(t.out, entry)
	case entry.Opens:
		fmt.Fprintln(t.out) // each talk is a paragraph
	}
	_, err := fmt.Fprintln(t.out, tui.LogLine(entry))
	return err
}

func (t *transcript) drawBar() {
	done := float64(t.reached+1-t.first) / float64(t.last+1-t.first)
	filled := int(done * barWidth)
	left := time.Duration(float64(time.Since(t.began)) * (1 - done) / max(done, 1e-6)).Round(time.Second)
	t.drawn = time.Now()
	fmt.Fprintf(t.notes, "\r%s%s %3.0f%%  day %d of %d, %s to go%s", strings.Repeat("█", filled), strings.Repeat("░", barWidth-filled),
		100*done, t.reached.Day(), t.last.Day(), left, ansi.EraseLineRight)
}

func (t *transcript) eraseBar() {
	if t.terminal {
		fmt.Fprint(t.notes, "\r"+ansi.EraseLineRight)
	}
}

// daysLeft returns how many days a run that stopped early has still to finish.
func (t *transcript) daysLeft() int { return t.last.Day() - (t.reached + 1).Day() + 1 }

func (t *transcript) summarize(dir folder.Folder, seed uint64, thinkers *labMinds) {
	t.eraseBar()
	fmt.Fprintf(t.notes, "\nRan from day %d to day %d %s in %s, with seed %d. Lines: %d. Turning points: %d.\n",
		t.first.Day(), t.reached.Day(), t.reached.Clock(), time.Since(t.began).Round(10*time.Millisecond), seed, t.lines, t.turned)
	fmt.Fprintf(t.notes, "Turns: %d model, %d offline, %d fallback. Cost: $%.4f.\n",
		t.turns.Model, t.turns.Offline, t.turns.Fallback, thinkers.spent().USD())
	for _, health := range thinkers.Cast() {
		if t.turns.Fallback > 0 && health.LastError != "" {
			fmt.Fprintf(t.notes, "%s last fell back because: %s\n", health.Who, health.LastError)
		}
	}
	fmt.Fprintf(t.notes, "The town is in %s. Study it with: grokbox report --data %[1]s\n", dir)
}
