package offline_test

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"grokbox/world"
	"grokbox/world/rules"
	"grokbox/world/towns"
)

var rewrite = flag.Bool("rewrite", false, "record the golden transcripts afresh, after a change that is meant to alter the town")

// A golden transcript has its first days in full, and a hash for each of the rest.
const (
	goldenDays = 40
	daysInFull = 2
)

func TestASeedGivesItsRecordedTownWordForWord(t *testing.T) {
	for name, town := range map[string]*rules.Town{
		"seed-1": rules.New(towns.Grokbox(), 1, rules.Settings{}),
		"seed-7": rules.New(towns.Grokbox(), 7, rules.Settings{StreamCap: 20}),
		"scenes": rules.New(towns.Grokbox(), 3, rules.Settings{Scenes: true}),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var got strings.Builder
			for day := 1; day <= goldenDays; day++ {
				var text strings.Builder
				live(town, day, watcher{happened: func(e *world.Event) { text.WriteString(golden(e)) }})
				if day <= daysInFull {
					got.WriteString(text.String())
				} else {
					fmt.Fprintf(&got, "day %d: %.8x\n", day, sha256.Sum256([]byte(text.String())))
				}
			}
			path := filepath.Join("testdata", name+".txt")
			if *rewrite {
				if err := os.WriteFile(path, []byte(got.String()), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			want, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(string(want), got.String()); diff != "" {
				t.Errorf("the town has changed; if that is meant, run this test with -rewrite:\n%.3000s", diff)
			}
		})
	}
}

// golden returns all that an audience could read of an event.
func golden(e *world.Event) string {
	var text string
	entry, _ := e.Entry()
	switch {
	case e.Line != nil:
		text = entry.Text + " / " + e.Line.Thought
	case e.Thought != nil:
		text = e.Thought.Text
	case e.Memory != nil:
		text = fmt.Sprint(e.Memory.Text, " / forgets ", e.Drop)
	case e.Body != nil && e.Tick > world.Opening:
		text = fmt.Sprint(e.Body.Intent, " / ", e.Body.Mood, " ", e.Body.Walk.Steps)
	default:
		text = entry.Text
	}
	if text == "" {
		return ""
	}
	return fmt.Sprintf("%d %s %s %s: %s\n", e.ID, e.Tick.Clock(), e.Kind, e.Who, text)
}
