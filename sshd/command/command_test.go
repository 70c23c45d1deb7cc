package command_test

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/cobra"

	"grokbox/minds/offline/offlinetest"
	"grokbox/sshd/command"
	"grokbox/tui"
	"grokbox/world"
	"grokbox/world/rules"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

// The operator's commands are tested with the real controls, in world/host/controls.

// past is a town's whole log.
type past []world.Entry

func (p past) Log(_ context.Context, q world.LogQuery) ([]world.Entry, error) {
	if q.Limit < 1 || q.Limit > world.MaxLogQuery {
		return nil, fmt.Errorf("a query for %d entries", q.Limit)
	}
	found := slices.DeleteFunc(slices.Clone(p), func(e world.Entry) bool { return !q.Matcher()(e) })
	if q.After > 0 {
		return found[:min(len(found), q.Limit)], nil
	}
	return found[max(len(found)-q.Limit, 0):], nil
}

// lived runs a town until its log takes more than two queries to read.
var lived = sync.OnceValues(func() (*world.Snapshot, past) {
	town, snap := rules.New(towns.Grokbox(), 1, rules.Settings{}), &world.Snapshot{State: &world.State{}}
	var log past
	for len(log) <= 2*world.MaxLogQuery {
		events, cues := town.Step()
		for _, cue := range cues {
			town.Answer(cue.ID, offlinetest.Think(cue))
		}
		snap = snap.Next(town.Now(), events)
		for i := range events {
			if entry, ok := events[i].Entry(); ok {
				log = append(log, entry)
			}
		}
	}
	return snap, log
})

func studioOn(history tui.History) *tui.Studio {
	snap, _ := lived()
	studio := tui.NewStudio(tui.Options{History: history})
	studio.Show(snap)
	return studio
}

func run(caller command.Caller, line string) (code int, out, errs string) {
	var stdout, stderr strings.Builder
	caller.Out, caller.Err = &stdout, &stderr
	code = command.Run(context.Background(), caller, strings.Fields(line))
	return code, stdout.String(), stderr.String()
}

func spectator() command.Caller {
	_, log := lived()
	return command.Caller{Town: studioOn(log), LogLines: 1000}
}

func decode[T any](t *testing.T, caller command.Caller, line string) (values []T) {
	t.Helper()
	code, out, errs := run(caller, line+" --json")
	if code != command.ExitOK {
		t.Fatalf("%s: exit %d: %s", line, code, errs)
	}
	for row := range strings.Lines(out) {
		var v T
		if err := json.Unmarshal([]byte(row), &v); err != nil {
			t.Fatalf("%s: %v in %s", line, err, row)
		}
		values = append(values, v)
	}
	return values
}

func TestLogSelectsEntries(t *testing.T) {
	_, log := lived()
	where := func(keep func(world.Entry) bool) past {
		return slices.DeleteFunc(slices.Clone(log), func(e world.Entry) bool { return !keep(e) })
	}
	last := func(n int, p past) past { return p[max(len(p)-n, 0):] }
	host := command.Caller{Town: studioOn(log)}
	for line, want := range map[string]past{
		"log":                 last(40, log),
		"log -n 0":            nil,
		"log -n 2001":         last(2001, log),
		"log --day 2":         where(func(e world.Entry) bool { return e.Day == 2 }),
		"log --who BOLT -n 5": last(5, where(func(e world.Entry) bool { return e.Who == worldtest.Bolt || e.To == worldtest.Bolt })),
		"chronicle --lines 3": last(3, where(func(e world.Entry) bool { return e.Kind == world.KindStory })),
		fmt.Sprint("log -n 1500 --after ", log[9].ID): log[10:1510],
	} {
		if diff := cmp.Diff(want, past(decode[world.Entry](t, host, line))); diff != "" {
			t.Errorf("%s: %s", line, diff)
		}
	}
}

func TestFollowGoesOnFromTheTail(t *testing.T) {
	snap, log := lived()
	studio := studioOn(log)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	printed, out := io.Pipe()
	code := make(chan int, 1)
	go func() {
		code <- command.Run(ctx, command.Caller{Town: studio, Out: out, Err: out}, strings.Fields("log -f -n 1 --ids"))
	}()
	lines := bufio.NewScanner(printed)
	if lines.Scan(); !strings.HasPrefix(strings.TrimSpace(lines.Text()), fmt.Sprint(log[len(log)-1].ID, " ")) {
		t.Fatalf("began with %q", lines.Text())
	}
	studio.Show(snap.Next(snap.Tick+1, []world.Event{
		{ID: snap.Last + 1, Tick: snap.Tick + 1, Kind: world.KindSay, Who: worldtest.Root, Line: &world.Line{Text: "Rain soon."}},
	}))
	if lines.Scan(); !strings.Contains(lines.Text(), "Rain soon.") {
		t.Fatalf("went on with %q", lines.Text())
	}
	if stop(); <-code != command.ExitOK {
		t.Error("ending a follow is not a failure")
	}
}

// arrivals gives each write of a command to a test.
type arrivals chan string

func (a arrivals) Write(data []byte) (int, error) { a <- string(data); return len(data), nil }

func TestFollowGoesOnWhenARestoredTownUsesIDsAgain(t *testing.T) {
	snap, log := lived()
	backup := *snap
	backup.Log, backup.State = snap.Log[:100], &world.State{Last: snap.Log[99].ID}
	say := func(s *world.Snapshot, text string) *world.Snapshot {
		at := max(s.Tick, snap.Tick) + 1
		return s.Next(at, []world.Event{{ID: s.Last + 1, Tick: at, Kind: world.KindSay, Who: worldtest.Root, Line: &world.Line{Text: text}}})
	}
	caughtUp := say(&backup, "Back again.")
	before := fmt.Sprint("log -f --after ", log[len(log)-1].ID)
	for _, c := range []struct {
		name, line string
		shown      []*world.Snapshot
	}{
		{"restored and then started", "log -f -n 0", []*world.Snapshot{snap, &backup, caughtUp}},
		{"next seen running, as on a relay", before, []*world.Snapshot{snap, caughtUp}},
		{"asked for an ID from before", before, []*world.Snapshot{&backup, caughtUp}},
	} {
		synctest.Test(t, func(t *testing.T) {
			studio, printed := tui.NewStudio(tui.Options{}), make(arrivals, 1000)
			studio.Show(c.shown[0])
			go command.Run(t.Context(), command.Caller{Town: studio, Out: printed, Err: printed}, strings.Fields(c.line))
			for _, next := range c.shown[1:] {
				synctest.Wait()
				studio.Show(next)
			}
			if synctest.Wait(); len(printed) != 1 || !strings.Contains(<-printed, "Back again.") {
				t.Errorf("%s: it did not print the one new line", c.name)
			}
		})
	}
}

func TestASpectatorsStatusHasNothingOfTheOperators(t *testing.T) {
	snap, _ := lived()
	status := decode[map[string]json.RawMessage](t, spectator(), "status")[0]
	for _, field := range []string{"day", "time", "tick", "live", "viewers", "source", "bots"} {
		if field == "day" && string(status[field]) != fmt.Sprint(snap.Tick.Day()) || status[field] == nil {
			t.Errorf("%s is %s", field, status[field])
		}
		delete(status, field)
	}
	if len(status) > 0 {
		t.Errorf("also shows %s", status)
	}
}

func TestMindAndRumors(t *testing.T) {
	snap, _ := lived()
	type reading struct {
		Who      world.Key
		Memories []world.Memory
		Bonds    []struct{ With world.Key }
	}
	mind := decode[reading](t, spectator(), "mind Glitch")[0]
	if mind.Who != worldtest.Glitch || len(mind.Bonds) != 3 || !reflect.DeepEqual(mind.Memories, snap.Person(worldtest.Glitch).Mind.Memories) {
		t.Errorf("read %+v", mind)
	}
	if diff := cmp.Diff(snap.Rumors, decode[[]world.Rumor](t, spectator(), "rumors")[0]); diff != "" {
		t.Error(diff)
	}
}

func TestExitCodesAndMessages(t *testing.T) {
	for line, want := range map[string]struct {
		code int
		says string
	}{
		"":                     {0, "chronicle"},
		"status":               {0, "Glitch"},
		"mind root":            {0, "Farmer"},
		"rumors":               {0, "Spark"},
		"log --day 99999":      {1, "has not come yet"},
		"log --day 0":          {2, "count from 1"},
		"log -n 1001":          {2, "0 to 1000"},
		"log -n -1":            {2, "0 to 1000"},
		"log -f --day 1":       {2, "together"},
		"log --who \x1b[2Jeve": {2, "nobody here"},
		"log --\x1b[2Jx":       {2, "unknown flag"},
		"mind":                 {2, "arg"},
		"status now":           {2, "now"},
		"rm -rf /":             {2, "unknown command"},
		"__complete l":         {2, "only on the host"},
		"kill":                 {3, "for operators"},
		"budget --hour 9":      {3, "for operators"},
		"audit --json":         {3, "for operators"},
		"strike":               {3, "for operators"},
	} {
		code, out, errs := run(spectator(), line)
		if code != want.code || !strings.Contains(out+errs, want.says) || strings.Contains(out+errs, "\x1b") || (code == 0) != (errs == "") {
			t.Errorf("%q: exit %d, printed %q and %q", line, code, out, errs)
		}
	}
	if _, help, _ := run(spectator(), "help"); strings.Contains(help, "kill") {
		t.Error("a spectator's help lists an operator's commands")
	}
}

type broken struct{}

func (broken) Log(context.Context, world.LogQuery) ([]world.Entry, error) {
	return nil, errors.New("/srv/town.db: disk I/O error")
}

func TestOnlyTheHostLearnsWhyTheLogFailed(t *testing.T) {
	for logLines, learns := range map[int]bool{1000: false, 0: true} {
		code, _, errs := run(command.Caller{Town: studioOn(broken{}), LogLines: logLines}, "log")
		if code != command.ExitFailed || strings.Contains(errs, "town.db") != learns {
			t.Errorf("exit %d: %s", code, errs)
		}
	}
}

func TestMountHandsOnOnlyTheCommandsOwnFlags(t *testing.T) {
	for typed, want := range map[string]string{
		"--data d log -fn 3 --json": "log --follow=true --json=true --lines=3 {true false false}",
		"kill --data d":             "kill {false true false}",
		"budget --hour=":            "budget --hour= {false true false}",
		"find -- -x y":              "find -- -x y {false true false}",
	} {
		var got string
		root := &cobra.Command{Use: "grokbox"}
		root.PersistentFlags().String("data", "", "")
		root.AddCommand(command.Mount(func(_ *cobra.Command, line []string, needs command.Needs) error {
			got = fmt.Sprint(strings.Join(line, " "), " ", needs)
			return nil
		})...)
		root.SetArgs(strings.Fields(typed))
		if err := root.Execute(); err != nil || got != want {
			t.Errorf("%s: got %q, %v", typed, got, err)
		}
	}
}
