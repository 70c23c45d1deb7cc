package rules_test

import (
	"slices"
	"strings"
	"testing"

	"grokbox/world"
	"grokbox/world/towns"
)

// harping says the same words as whatever it can make of them: a rumor, or else the given topic.
func harping(topic world.Topic, words, say string) func(world.Cue) world.Turn {
	return func(cue world.Cue) world.Turn {
		turn := agreeable(cue)
		if turn.Say = say; cue.Subject.Topic != topic {
			turn.Subject = world.Subject{Topic: topic, Stance: world.For}
		}
		if cue.Kind != world.CueSeed || topic == world.AboutRumor {
			turn.Subject.Words = words
		}
		for _, memory := range cue.Memories {
			turn.Sources = append(turn.Sources, memory.ID)
		}
		return turn
	}
}

func TestStruckWordsAreGoneFromEverywhereWhicheverEntryIsStruck(t *testing.T) {
	const rude = "zounds"
	for name, mind := range map[string]func(world.Cue) world.Turn{
		"a rumor":       harping(world.AboutRumor, "the well is full of zounds", "The well is full of zounds."),
		"a short rumor": harping(world.AboutRumor, "zounds fly", "They say zounds fly."),
		"a short name":  harping(world.AboutName, "Zounds", "Welcome to Zounds, then."),
		"a rule":        harping(world.AboutRule, "No zounds after dark", "No zounds after dark."),
		"a keepsake":    harping(world.AboutKeepsake, "And then the zounds...", "And then the zounds..."),
	} {
		r, tried := newRun(1, mind).throughDay(4), map[string]bool{}
		whole := (&world.Snapshot{State: &world.State{}}).Next(r.Now(), r.events)
		for _, e := range r.events {
			entry, _ := e.Entry()
			sort := string(e.Kind) + " " + string(e.Beat)
			if e.Memory != nil && e.Memory.Tag == world.TagHearsay {
				entry.Text = e.Memory.Text
			}
			aside := e.Reflection != nil || e.Line != nil && e.Line.Subject.Words == ""
			if tried[sort] || aside || !strings.Contains(strings.ToLower(entry.Text), rude) {
				continue
			}
			tried[sort] = true
			strikes := e.Phrases(towns.Grokbox().Mishear)
			public := strings.ToLower(string(slices.Concat(mustJSON(t, strikes.Snapshot(whole)), mustJSON(t, strikes.Events(r.events)))))
			if at := strings.Index(public, rude); at >= 0 {
				t.Errorf("%s, struck as %q, still shows: %s", name, entry.Text, public[max(at-120, 0):at+20])
			}
		}
		if len(tried) < 2 || !strings.Contains(strings.ToLower(string(mustJSON(t, r.State()))), rude) {
			t.Errorf("%s: tried only %v, or the strike reached the minds", name, tried)
		}
	}
}

func TestAShortStrikeSparesOtherTexts(t *testing.T) {
	line := world.Event{Line: &world.Line{Text: "No.", Subject: world.Subject{Topic: world.AboutName, Words: "Ash"}}}
	for text, hidden := range map[string]bool{
		"No.": true, `Talked with Bolt. "No."`: true, "No, not now.": false,
		"I still call it Ash, you know.": true, "The washing is out.": false,
	} {
		if got := line.Phrases(towns.Grokbox().Mishear).Text(text); (got == world.Struck) != hidden {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestStrikingAGiftHidesTheMemoryOfIt(t *testing.T) {
	offer := world.Event{Line: &world.Line{Text: "Have this.", Subject: world.Subject{Words: "a slug"}}}
	gift := world.Memory{Tag: world.TagGift, Detail: "a slug", Text: "Root offered me a slug at the inn, and I accepted."}
	if got := offer.Phrases(towns.Grokbox().Mishear).Events([]world.Event{{Memory: &gift}})[0].Memory; got.Text != world.Struck || got.Detail != "" {
		t.Errorf("the memory is still %+v", got)
	}
}
