package minds_test

import (
	"context"
	"strings"
	"testing"

	"grokbox/minds/budget"
	"grokbox/minds/provider/providertest"
	"grokbox/world"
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
