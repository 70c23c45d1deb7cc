package offline_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/rules"
	"grokbox/world/worldtest"
)

const harbor = `name = "Harbor"
premise = "A fishing village where the tide has stopped."
[[people]]
name = "Ada Quill"
bio = "Mends nets and counts the boats."
trade = "Net mender"
interests = ["knots"]
memories = ["Ada lost her boat in the great storm. It was insured.", "You have a secret crush on Ben."]
[[people]]
name = "Ben Okoro"
bio = "Kept the light, when there was a reason to."
circles = ["net loft"]
memories = ["Ada found my dog", "You are afraid of gulls."]
`

// spoken runs a pack, checking each turn, and returns all that was said.
func spoken(t *testing.T, p *pack.Pack, seed uint64, days int) string {
	t.Helper()
	var said strings.Builder
	mind := mindOf(t, p)
	live(rules.New(p, seed, rules.Settings{}), days, watcher{mind: mind, asked: checkTurns(t, mind.Think), happened: func(e *world.Event) {
		if e.Line != nil {
			said.WriteString(e.Line.Text + "\n")
		}
	}})
	return said.String()
}

func TestTheDefaultScriptSpeaksOfThePacksOwnPeople(t *testing.T) {
	p, said := worldtest.Pack(t, harbor), ""
	for seed := range uint64(5) {
		said += spoken(t, p, seed, hourOfDays)
	}
	for _, want := range []string{
		"who mends nets and counts the boats", "who kept the light", "the tide has stopped", "a net mender", "knots", "the net loft", "Harbor",
		`"Ada found my dog."`, `"Ada lost her boat in the great storm."`, "I am afraid of gulls.",
	} {
		if !strings.Contains(said, want) {
			t.Errorf("nobody said %s", want)
		}
	}
	for _, unwanted := range []string{"crush", "Quill", "Okoro"} {
		if strings.Contains(said, unwanted) {
			t.Errorf("somebody said %s", unwanted)
		}
	}
}

func TestEveryStoryAndAnyTemperamentHasDefaultLines(t *testing.T) {
	toml := worldtest.TOML(7) + fmt.Sprintf(`
[[people]]
name = "Zed"
bio = "Odd."
temperament = "feral"
memories = [%q]
[temperaments.feral]
voice = "Wild."
[stories]
corn = { who = "ada", place = "rows" }
bench = { who = "ben", place = "square" }
rules = { who = "dev" }
names = {}
keepsakes = { who = "edie" }
[[happenings]]
text = "Saw a whale."
`, strings.Repeat("very long ", 199))
	said := spoken(t, worldtest.Pack(t, toml), 1, 4*hourOfDays)
	for _, want := range []string{"corn", "rule", "call", `..."`, "Saw a whale."} {
		if !strings.Contains(said, want) {
			t.Errorf("nobody said %s", want)
		}
	}
}

func TestAPacksOwnLinesOutrankTheDefaultsWhileTheyAreFresh(t *testing.T) {
	p := worldtest.Pack(t, worldtest.TOML(2), pack.File{Name: "lines/own.txt", Text: "== mutter\nada|ben: Still no tide.\n== why mutter\nanyone: Ours."})
	mind := mindOf(t, p)
	for seed := range uint64(20) {
		cue := world.Cue{Kind: world.CueMutter, Who: "ada", Self: p.People[0].Profile, Seed: seed, Tick: noon}
		first := mind.Think(cue)
		cue.Shapes = cue.Shapes.With(first.Shape)
		if second := mind.Think(cue); first.Say != "Still no tide." || first.Thought != "Ours." || second.Say == first.Say || second.Say == "" {
			t.Fatalf("said %q, thinking %q, and then %q", first.Say, first.Thought, second.Say)
		}
	}
}

func TestAnotherLanguageGetsNoEnglishAndNoFloodOfCues(t *testing.T) {
	const days = 3
	cuesOf := func(p *pack.Pack, check func(world.Turn)) (cues int) {
		live(rules.New(p, 1, rules.Settings{}), days, watcher{mind: mindOf(t, p), asked: func(_ world.Cue, turn world.Turn) {
			cues++
			check(turn)
		}})
		return cues
	}
	for _, people := range []int{2, 9, 25} {
		french := worldtest.Pack(t, "language = \"French\"\n"+worldtest.TOML(people))
		silent := cuesOf(french, func(turn world.Turn) {
			if text := turn.Say + turn.Thought + turn.Subject.Words + turn.Remember; text != "" {
				t.Errorf("with no script, a turn held %q", text)
			}
		})
		talking := cuesOf(worldtest.Pack(t, worldtest.TOML(people)), func(world.Turn) {})
		if t.Logf("%d people: %d cues in silence, %d with a script", people, silent, talking); silent > talking*21/20 {
			t.Error("silence costs more")
		}
	}

	script := "== invite\nanyone: À {hour} ?\n== invited\nanyone accept: Oui.\n== promise\nanyone: Merci pour {when}.\n  anyone: Bof.\n== chat\nanyone: Bon.\n  anyone: Bof."
	clock, invited := regexp.MustCompile(`^À \d\d:00 \?$`), false
	cuesOf(worldtest.Pack(t, "language = \"French\"\n"+worldtest.TOML(2), pack.File{Name: "lines/fr.txt", Text: script}), func(turn world.Turn) {
		if invited = invited || clock.MatchString(turn.Say); len(turn.Say) > len("Bon.") && !clock.MatchString(turn.Say) {
			t.Errorf("a French line was filled in English: %s", turn.Say)
		}
	})
	if !invited {
		t.Error("nobody was invited")
	}
}
