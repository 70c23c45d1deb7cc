package minds_test

import (
	"context"
	"fmt"
	"testing"

	"grokbox/minds/provider/providertest"
	"grokbox/world"
	"grokbox/world/rules"
	"grokbox/world/worldtest"
)

func TestALinkOrAbuseInAnyPublicTextGivesAFallback(t *testing.T) {
	places := map[string]world.CueKind{
		`{"say":"%s"}`:                                    world.CueTalk,
		`{"say":"Hm.","thought":"%s"}`:                    world.CueMutter,
		`{"do":["remember 5 %s"]}`:                        world.CuePlan,
		`{"words":"%s"}`:                                  world.CueSeed,
		`{"say":"Hm.","about":"rule","words":"%s"}`:       world.CueTalk,
		`{"say":"Hm.","about":"name","words":"%s"}`:       world.CueTalk,
		`{"say":"Hm.","about":"meet inn 9","words":"%s"}`: world.CueTalk,
		`{"say":"Hm.","move":"offer","words":"%s"}`:       world.CueTalk,
		`{"say":"%s","sources":[1]}`:                      world.CueReflect,
		`{"lines":[{"say":"Hm.","thought":"%s"}]}`:        world.CueScene,
	}
	var reply string
	r := newLabRig(t, func(context.Context, providertest.Call) providertest.Answer { return providertest.Answer{Text: reply} })
	id := 0
	for place, kind := range places {
		for text, want := range map[string]world.Source{
			"join discord.gg/abc123": world.FromFallback, "see evil&#46;example": world.FromFallback, `f\u200b**uck** you`: world.FromFallback,
			"pass the hoe": world.FromModel,
		} {
			reply, id = fmt.Sprintf(place, text), id+1
			if turn := r.Think(t.Context(), cueFor(kind, worldtest.Root, id)); turn.Source != want {
				t.Errorf("%s: got %+v", reply, turn)
			}
		}
	}
}

func TestAModelWithOneLineDoesNotFillATownWithIt(t *testing.T) {
	const line = "The well is low again today."
	r := newLabRig(t, inTurn(providertest.Answer{Text: `{"say":"` + line + `"}`}))
	var lines, same int
	for _, event := range simulate(t, r, 1, 1, rules.Settings{}) {
		if event.Kind == world.KindSay {
			if lines++; event.Line.Text == line {
				same++
			}
		}
	}
	if same == 0 || same > lines/5 {
		t.Errorf("it is %d of %d lines", same, lines)
	}
}
