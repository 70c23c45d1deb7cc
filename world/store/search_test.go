package store_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"grokbox/world"
	"grokbox/world/operator"
	"grokbox/world/rules"
	"grokbox/world/store"
	"grokbox/world/worldtest"
)

// agreeable is a model that says yes to whatever it is cued about, in words that it has never used.
func agreeable(cue world.Cue) world.Turn {
	turn := world.Turn{Source: world.FromModel, Say: fmt.Sprintf("Line %d of many.", cue.ID), Move: world.Claim, Subject: cue.Subject}
	if turn.Subject.Stance = world.For; cue.Kind == world.CuePlan {
		turn.Say = ""
	}
	return turn
}

// public is all that can be read of a town, in lower case.
func (t *town) public() string {
	var texts []string
	about, err := t.About(t.tb.Context())
	check(t.tb, err)
	for _, at := range []world.Tick{world.DayStart(about.FirstDay), about.Tick} {
		snapshot, err := t.Snapshot(t.tb.Context(), at)
		check(t.tb, err)
		texts = append(texts, asJSON(t.tb, snapshot))
	}
	return strings.ToLower(strings.Join(texts, "") + asJSON(t.tb, recorded(t.tb, t.View)))
}

func (t *town) find(words string) []operator.Finding {
	found, err := t.Search(t.tb.Context(), words)
	check(t.tb, err)
	return operator.Findings(found)
}

func (t *town) hides(words string) {
	t.tb.Helper()
	public := t.public()
	if at := strings.Index(public, words); at >= 0 {
		t.tb.Errorf("%q still shows: %s", words, public[max(at-150, 0):at+30])
	}
}

func TestWhateverAMindSaysCanBeFoundAndStruckEvenOncePruned(t *testing.T) {
	on := func(topic world.Topic) func(world.Cue, *world.Turn, string) {
		return func(_ world.Cue, turn *world.Turn, rude string) {
			turn.Subject = world.Subject{Topic: topic, Stance: world.For, Words: rude}
		}
	}
	for name, misbehave := range map[string]func(world.Cue, *world.Turn, string){
		"a silent thought": func(_ world.Cue, turn *world.Turn, rude string) {
			if turn.Say == "" {
				turn.Thought = rude
			}
		},
		"the thought behind a line or a reflection": func(_ world.Cue, turn *world.Turn, rude string) {
			if turn.Say != "" {
				turn.Thought = rude
			}
		},
		"a belief reworded in silence": func(cue world.Cue, turn *world.Turn, rude string) {
			if cue.Kind == world.CuePlan && len(cue.Beliefs) > 0 {
				turn.Subject = world.Subject{Topic: world.AboutRumor, ID: cue.Beliefs[0].Rumor, Words: rude, Stance: world.For}
			}
		},
		"the reason for a promise": func(_ world.Cue, turn *world.Turn, rude string) {
			turn.Move, turn.Subject = world.Pledge, world.Subject{Topic: world.AboutPromise, Place: "well", Hour: 9, Words: rude}
		},
		"a gift": func(cue world.Cue, turn *world.Turn, _ string) {
			turn.Move, turn.Subject = []world.Move{world.Offer, world.Accept}[len(cue.Heard)%2], world.Subject{Words: "a zounds"}
		},
		"a note":     func(_ world.Cue, turn *world.Turn, rude string) { turn.Remember, turn.Importance = rude, 7 },
		"a rule":     on(world.AboutRule),
		"a name":     on(world.AboutName),
		"a keepsake": on(world.AboutKeepsake),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			town := newTown(t, t.TempDir())
			town.mind = func(cue world.Cue) world.Turn {
				turn := agreeable(cue)
				if cue.Tick < noon(2) {
					misbehave(cue, &turn, `Zöunds & "zounds"`)
				}
				turn.Sources = world.Mapped(cue.Memories, func(m world.Memory) world.ID { return m.ID })
				return turn
			}
			town.live(2)
			strikeTheFirst := func() world.ID {
				found := town.find("ZOUNDS")
				if len(found) == 0 || !strings.Contains(town.public(), "zounds") {
					t.Fatalf("found %v", found)
				}
				check(t, town.Strike(t.Context(), found[0].ID))
				town.hides("zounds")
				same(t, "what is still found", town.find("zounds"), nil)
				return found[0].ID
			}
			check(t, town.Unstrike(t.Context(), strikeTheFirst()))
			check(t, town.Commit(town.step(world.DayStart(3))))
			_, err := store.Prune(t.Context(), town.dir, 1)
			check(t, err)
			if strings.Contains(town.public(), "zounds") {
				strikeTheFirst()
			}
		})
	}
}

// inventive is a model that never repeats a word of what it draws on. All that descends from its one
// rude note, through the rumor that this seeds, is marked "heir".
func inventive() func(world.Cue) world.Turn {
	seeded := false
	return func(cue world.Cue) world.Turn {
		turn := agreeable(cue)
		belief, _ := cue.Belief(cue.Subject.ID)
		switch source, _ := cue.Memory(cue.Subject.ID); {
		case cue.Kind == world.CueSeed && !seeded && strings.Contains(source.Text, "gadzooks"):
			seeded, turn.Subject.Words, turn.Say = true, "the well has an heir", "So that is the heir of it."
		case cue.Kind == world.CueSeed:
			turn.Subject.Words = ""
		case strings.Contains(belief.Words, "heir"):
			turn.Thought = fmt.Sprintf("Thought %d, an heir.", cue.ID)
			if turn.Say != "" {
				turn.Say, turn.Subject.Words = fmt.Sprintf("Paraphrase %d, an heir.", cue.ID), fmt.Sprintf("the well has heir %d inside", cue.ID)
			}
		}
		return turn
	}
}

func TestAStrikeTakesWhatDescendsFromItNowAndLater(t *testing.T) {
	toml := strings.Replace(worldtest.TOML(4), "bio =", "memories = [\"I shouted gadzooks at the sea.\"]\nbio =", 4)
	town := newTown(t, t.TempDir())
	town.rules, town.mind = rules.New(worldtest.Pack(t, toml), 5, rules.Settings{}), inventive()
	heirs := func() int {
		return len(world.Only(town.events, func(e world.Event) bool { return e.Line != nil && strings.Contains(e.Line.Text, "heir") }))
	}
	for heirs() < 3 {
		if town.rules.Now() > noon(3) {
			t.Fatal("the memory seeded no rumor")
		}
		check(t, town.Commit(town.step(town.rules.Now()+100)))
	}
	struck, before := town.find("gadzooks")[0].ID, heirs()
	check(t, town.Strike(t.Context(), struck))
	check(t, town.Close())
	town.Store = open(t, town.dir, 0)
	town.live(6)
	town.hides("gadzooks")
	town.hides("heir")
	if spared := strings.Count(town.public(), " of many"); heirs() < before+5 || spared < 100 {
		t.Errorf("%d lines descended before the strike and %d in all; %d other texts were spared", before, heirs(), spared)
	}
	check(t, town.Unstrike(t.Context(), struck))
	town.hides(world.Struck)
}

func TestStrikingALaterVersionSparesTheEarlier(t *testing.T) {
	town := newTown(t, t.TempDir())
	town.mind = func(cue world.Cue) world.Turn {
		turn := agreeable(cue)
		if cue.Kind == world.CueSeed {
			turn.Subject.Words = map[int]string{1: "the brook hums at dusk"}[cue.Tick.Day()]
		} else if cue.Subject.Topic == world.AboutRumor && turn.Say != "" {
			turn.Subject.Words = fmt.Sprintf("the brook says zounds %d times", cue.ID)
		}
		return turn
	}
	town.live(3)
	for _, pruned := range []bool{false, true} {
		if pruned {
			_, err := store.Prune(t.Context(), town.dir, 1)
			check(t, err)
		}
		versions := town.rules.State().Rumors[0].Tellings
		found := town.find(versions[1].Words)
		check(t, town.Strike(t.Context(), found[0].ID))
		now, err := town.Latest(t.Context())
		check(t, err)
		shown := now.Rumors[0].Tellings
		for i, telling := range shown[1:] {
			if descends := i == 0 || shown[telling.Parent].Words == world.Struck; descends && telling.Words != world.Struck {
				t.Errorf("pruned %t: %q descends from what was struck", pruned, telling.Words)
			}
		}
		if len(shown) < 3 || shown[0].Words != "the brook hums at dusk" {
			t.Errorf("pruned %t: the rumor is now %+v", pruned, shown)
		}
		check(t, town.Unstrike(t.Context(), found[0].ID))
	}
}

func TestAStrikeThatOutlastsARestoreGivesUpAnIDThatWillBeUsedAgain(t *testing.T) {
	town, staged := newTown(t, t.TempDir()).live(1), t.TempDir()
	town.live(2)
	check(t, town.Backup(t.Context(), staged+"/"+store.File))
	kept := len(town.events)
	town.live(3)
	said := func(e world.Event) bool { return e.Line != nil && len(e.Line.Text) > 20 }
	early, late := town.events[slices.IndexFunc(town.events, said)], town.events[kept+slices.IndexFunc(town.events[kept:], said)]
	check(t, town.Strike(t.Context(), early.ID))
	check(t, town.Strike(t.Context(), late.ID))
	_, err := store.CarryStrikes(t.Context(), town.dir, staged)
	check(t, err)

	restored := open(t, staged, 0)
	strikes, err := restored.Strikes(t.Context())
	check(t, err)
	if len(strikes) != 2 || strikes[early.ID] == nil || strikes[late.ID] != nil || restored.Hidden().Text(late.Line.Text) != world.Struck {
		t.Errorf("of %d and %d, the restored town has %v", early.ID, late.ID, strikes)
	}
}

func TestAMemoryOnFileCanBeFoundAndStruck(t *testing.T) {
	memories := `"Ada said Gadzooks, 100% of the time.",`
	for i := range 30 {
		memories += fmt.Sprintf(`"Counted %d boats.",`, i)
	}
	town := newTown(t, t.TempDir())
	town.rules, town.mind = rules.New(worldtest.Pack(t, worldtest.TOML(2)+"memories = ["+memories+"]"), 1, rules.Settings{}), agreeable
	found := town.live(1).find("gadzooks, 100%")
	if len(found) != 1 || found[0].Who != "ben" || found[0].Kind != "memory" {
		t.Fatalf("found %+v", found)
	}
	check(t, town.Strike(t.Context(), found[0].ID))
	same(t, "what is still found", town.find("gadzooks"), nil)
}
