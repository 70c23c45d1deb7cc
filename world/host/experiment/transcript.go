package experiment

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"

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

// Output is how an experiment is printed.
type Output struct {
	Log         io.Writer // takes a run's transcript or, as JSON, a line for each finished run of a group
	JSON, Quiet bool
	Bar         bool // the notes go to a terminal
}

// transcript prints runs as they are recorded, with one progress bar and one summary for them all.
type transcript struct {
	*Experiment
	runs  []*run
	out   *bufio.Writer
	notes io.Writer

	mu           sync.Mutex
	said         []string
	began, drawn time.Time
}

func newTranscript(e *Experiment, runs []*run) *transcript {
	return &transcript{Experiment: e, runs: runs, out: bufio.NewWriter(e.Output.Log), notes: e.Hiring.Notes, began: time.Now()}
}

func (t *transcript) begin(r *run) {
	t.mu.Lock()
	defer t.mu.Unlock()
	r.began = true
	for _, news := range r.news() {
		if !slices.Contains(t.said, news) {
			t.eraseBar()
			fmt.Fprintln(t.notes, world.Clean(news))
			t.said = append(t.said, news)
		}
	}
}

// finished is what --json prints for a run of a group.
type finished struct {
	Seed   uint64        `json:"seed"`
	Folder folder.Folder `json:"folder"`
	Lines  int           `json:"lines"`
	Turns  lab.Turns     `json:"turns"`
}

func (t *transcript) add(r *run, now world.Tick, events []world.Event) (err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	r.reached = now
	listed := !t.Output.Quiet && r.grouped() && t.Output.JSON && now == r.last
	printing := !t.Output.Quiet && !r.grouped()
	if printing || listed {
		t.eraseBar()
	}
	for i := range events {
		switch r.turns.Count(&events[i]); {
		case events[i].Kind == world.KindSay:
			r.lines++
		case events[i].Beat == world.BeatTurned:
			r.turned++
		}
		if printing {
			err = cmp.Or(err, t.print(&events[i])) // the summary still counts the rest
		}
	}
	if listed {
		err = command.WriteJSON(t.out, finished{r.seed, r.dir(), r.lines, r.turns})
	}
	err = cmp.Or(err, t.out.Flush())
	if t.Output.Bar && (printing || listed || time.Since(t.drawn) > barEvery) {
		t.drawBar()
	}
	return err
}

func (t *transcript) print(e *world.Event) error {
	entry, logged := e.Entry()
	switch {
	case !logged:
		return nil
	case t.Output.JSON:
		return command.WriteJSON(t.out, entry)
	case entry.Opens:
		fmt.Fprintln(t.out) // each talk is a paragraph
	}
	_, err := fmt.Fprintln(t.out, tui.LogLine(entry))
	return err
}

func (t *transcript) unfinished() []*run {
	return world.Only(t.runs, func(r *run) bool { return r.days() > 0 })
}

func (t *transcript) drawBar() {
	var lived, all world.Tick
	for _, r := range t.runs {
		lived, all = lived+r.reached+1-r.first, all+max(r.last+1-r.first, 0)
	}
	stage := fmt.Sprintf("day %d of %d", t.runs[0].reached.Day(), t.runs[0].last.Day())
	if t.runs[0].grouped() {
		stage = fmt.Sprintf("%d of %d runs done", len(t.runs)-len(t.unfinished()), len(t.runs))
	}
	done := float64(lived) / float64(all)
	filled := int(done * barWidth)
	left := time.Duration(float64(time.Since(t.began)) * (1 - done) / max(done, 1e-6)).Round(time.Second)
	t.drawn = time.Now()
	fmt.Fprintf(t.notes, "\r%s%s %3.0f%%  %s, %s to go%s", strings.Repeat("█", filled), strings.Repeat("░", barWidth-filled), 100*done, stage, left, ansi.EraseLineRight)
}

func (t *transcript) eraseBar() {
	if t.Output.Bar {
		fmt.Fprint(t.notes, "\r"+ansi.EraseLineRight)
	}
}

// summarize says what was done, and returns the experiment's error with how to go on.
func (t *transcript) summarize(thinkers *Minds, err error) error {
	if err != nil && !slices.ContainsFunc(t.runs, func(r *run) bool { return r.began }) {
		return err
	}
	var sum run
	for _, r := range t.runs {
		sum.lines, sum.turned = sum.lines+r.lines, sum.turned+r.turned
		sum.turns.Add(r.turns)
	}
	t.eraseBar()
	r, took, left := t.runs[0], time.Since(t.began).Round(10*time.Millisecond), t.unfinished()
	what, days := "town is", r.days()
	if r.grouped() {
		what, days = "runs are", t.Days
		fmt.Fprintf(t.notes, "\n%d of %d runs have their %s, after %s.", len(t.runs)-len(left), len(t.runs), lab.Counted(days, "day"), took)
	} else {
		fmt.Fprintf(t.notes, "\nRan from day %d to %s in %s, with seed %d.", r.first.Day(), lab.When(r.reached), took, r.seed)
	}
	fmt.Fprintf(t.notes, " Lines: %d. Turning points: %d.\nTurns: %d model, %d offline, %d fallback. Cost: $%.4f.\n",
		sum.lines, sum.turned, sum.turns.Model, sum.turns.Offline, sum.turns.Fallback, thinkers.Spent().USD())
	for _, health := range thinkers.Cast() {
		if sum.turns.Fallback > 0 && health.LastError != "" {
			fmt.Fprintf(t.notes, "%s last fell back because: %s\n", health.Who, health.LastError)
		}
	}
	fmt.Fprintf(t.notes, "The %s in %s. Study it with: grokbox report --data %[2]s\n", what, t.Dir)

	switch {
	case err != nil && len(left) > 0 && t.From != "":
		return fmt.Errorf("stopped early: %w\nTo go on, run it again without --from, and with: --data %s --days %d", err, t.Dir, days)
	case err != nil && len(left) > 0:
		return fmt.Errorf("stopped early: %w\nTo go on, run it again with: --data %s --days %d", err, t.Dir, days)
	case err == nil && sum.turns.Model == 0 && sum.turns.Fallback > 0:
		return errors.New("no reply of a model could be used")
	}
	return err
}
