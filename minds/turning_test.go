package minds_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"grokbox/minds"
	"grokbox/minds/budget"
	"grokbox/minds/provider/providertest"
	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/rules"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

func TestAModelMakesTheChoiceAndNamesTheEra(t *testing.T) {
	coat := &world.Choice{Of: "coat-question", Question: "What will you do?", Options: []world.Option{{Key: "coat-off", Words: "Give it away"}, {Key: "coat-sewn", Words: "Sew it shut"}}}
	era := &world.Choice{Question: "What will you call these times?", Options: []world.Option{{Key: "tree-falls", Words: "the Lying Down"}}}
	for i, c := range []struct {
		choice       *world.Choice
		reply, shown string
		picked       int // 0 for any
		words        string
		source       world.Source
	}{
		{coat, `{"thought":"It is mine.","choice":2,"say":"Fetch a needle."}`, "2. Sew it shut", 2, "", world.FromModel},
		{coat, `{"choice":"Give it away."}`, "1. Give it away", 1, "", world.FromModel},
		{coat, `{"choice":3,"say":"Neither."}`, "What will you do?", 0, "", world.FromFallback},
		{era, `{"words":"the Flat Time","say":"It is the Flat Time."}`, "The great tree came down.", 0, "the Flat Time", world.FromModel},
	} {
		r := newRig(t, func(context.Context, providertest.Call) providertest.Answer {
			return providertest.Answer{Text: c.reply}
		}, budget.Config{})
		cue := cueFor(world.CueChoose, worldtest.Bolt, i+1)
		cue.Choice = c.choice
		turn := r.Think(t.Context(), cue)
		_, picked := c.choice.Picked(&turn)
		if turn.Source != c.source || turn.Subject.Words != c.words || c.picked != 0 && turn.Choice != c.picked || !picked && c.words == "" {
			t.Errorf("%s became %+v", c.reply, turn)
		}
		if asked := r.server.Calls()[0].Prompt; !strings.Contains(asked, c.shown) {
			t.Errorf("%q is not in:\n%s", c.shown, asked)
		}
	}
}

func TestAnyPackOnAModelTurnsAsTheModelChooses(t *testing.T) {
	t.Parallel()
	p := worldtest.Pack(t, worldtest.TOML(2), pack.File{Name: "turning.toml", Text: `
[[turning]]
key = "oak"
when = ["season=spring|summer"]
question = "The oak is down. What is it to be?"
choices = [
  { key = "left", option = "Leave it", text = "The oak is left." },
  { key = "sawn", option = "Firewood", text = "The oak is sawn up.", people = [{ who = "ada", bio = "Smells of sawdust." }] },
]`})
	town := newSociety(t, func(ctx context.Context, call providertest.Call) providertest.Answer {
		if strings.Contains(call.Prompt, "2. Firewood") {
			return providertest.Answer{Text: `{"thought":"Winter.","choice":2,"say":"Fetch the saw."}`}
		}
		return actor(ctx, call)
	})
	town.config.Routes = minds.Routes{{Kind: world.CueChoose}: "grok", {Kind: world.CueReflect}: "grok"} // the rest would only be slow
	events, calls := town.live(t, p, 9)
	turned := world.Only(events, func(e world.Event) bool { return e.Turned != "" })
	kept := world.Only(events, func(e world.Event) bool { return e.Lasting != nil && e.Lasting.Tag == "sawn" })
	if len(turned) != 1 || turned[0].Turned != "sawn" || len(kept) != 2 {
		t.Errorf("%+v turned, and %d keep it in mind", turned, len(kept))
	}
	if !slices.ContainsFunc(events, func(e world.Event) bool { return e.Line != nil && e.Line.Text == "Fetch the saw." }) {
		t.Error("the model's word is not heard")
	}
	if !slices.ContainsFunc(calls, func(call providertest.Call) bool {
		return strings.Contains(call.Prefix+call.Prompt, "Smells of sawdust.")
	}) {
		t.Error("the model is never told what became of Ada")
	}
}

// BenchmarkAModelsHistory counts what a real day leaves in the original town, with every turn a model's.
func BenchmarkAModelsHistory(b *testing.B) {
	for b.Loop() {
		events := simulate(b, newLabRig(b, actor), 7101, int(world.RealDay/world.TicksPerDay), rules.Settings{})
		for unit, counts := range map[string]func(world.Event) bool{
			"turned":   func(e world.Event) bool { return e.Turned != "" },
			"chosen":   func(e world.Event) bool { return e.Turned != "" && towns.Grokbox().Outcome(e.Turned).Option != "" },
			"eras":     func(e world.Event) bool { return e.Era != "" },
			"traits":   func(e world.Event) bool { return e.Beat == world.BeatTrait },
			"retold":   func(e world.Event) bool { return e.Lasting != nil && e.Lasting.Legend.Was != "" },
			"scripted": func(e world.Event) bool { return e.Line != nil && e.Line.Source != world.FromModel },
		} {
			b.ReportMetric(float64(len(world.Only(events, counts))), unit)
		}
	}
}

func TestAModelIsToldWhatHasBecomeOfItselfAndOfWhereItStands(t *testing.T) {
	r := newRig(t, nil, budget.Config{})
	cue := cueFor(world.CueMutter, worldtest.Bolt, 1)
	cue.Turned, cue.Era, cue.Place = []world.Turned{{Key: "coat-off"}, {Key: "bridge-gives"}}, "the Vest", "bridge"
	cue.Self = towns.Grokbox().After(cue.Turned).Character(worldtest.Bolt).Profile
	r.Think(t.Context(), cue)
	call := r.server.Calls()[0]
	for _, want := range []string{"Gave the coat to the scarecrow.", "The middle of the bridge floated away.", "the Vest"} {
		if !strings.Contains(call.Prefix+call.Prompt, want) {
			t.Errorf("%q is not in:\n%s\n%s", want, call.Prefix, call.Prompt)
		}
	}
}
