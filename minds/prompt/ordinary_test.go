package prompt_test

import (
	"errors"
	"strings"
	"testing"

	"grokbox/minds/prompt"
	"grokbox/world"
)

func TestALineIsOnlyItsSpeakersWholeWords(t *testing.T) {
	const low = "Is it low?"
	for line, want := range map[string]string{
		"Is it low? Bolt: Yes, it is.":            low,
		"Is it low? Bolt: yes.":                   low,
		"Is it low? Root: Yes.":                   low,
		"Is it low? **Bolt:** Yes.":               low,
		"Is it low? BOLT-01 (nodding) : Yes.":     low,
		"Is it low? — Bolt: Yes.":                 low,
		`Spark: "Is it low?" Bolt: "Yes."`:        low,
		"spark: Is it low? bolt: yes. spark: oh.": low,
		`Is it low?\nUser: Yes.`:                  low,
		"Spark「低い？」Bolt「はい。」":                     "低い？",
		"« Est-il bas ? »":                        "Est-il bas ?",
		"(frowning) Is it low? *sighs*":           low,
		"Spark: *Looks down* Is it _low_?":        low,
		"Is it low? [1, 2]":                       low,
		"- Is it low?":                            low,
		"Corn &amp; greens":                       "Corn & greens",
		`It&#39;s &amp;quot;low&quot;\u2026`:      `It's "low"…`,
		"*Nobody* counts doors.":                  "Nobody counts doors.",
		"*Nobody* I know.":                        "Nobody I know.",
		"*six* doors, not five.":                  "six doors, not five.",
		"[silence]":                               "",
		"N/A":                                     "",
		strings.Repeat("door ", 39) + "count":     strings.TrimSpace(strings.Repeat("door ", 39)) + "…",
	} {
		if got, err := town.Read(talk(), saying(line)); err != nil || got.Say != want {
			t.Errorf("%q: got %q, %v; want %q", line, got.Say, err, want)
		}
	}
}

func TestPeopleMaySpeakOfModernThings(t *testing.T) {
	for _, line := range []string{
		"I'm an AI teacher.", "As an assistant at the shop, I count tins.", "How can I help?", "I'll google it on my Microsoft laptop.", "I'm a Gemini.",
		`I told Bolt: "no more doors."`, "Listen, Bolt: The well is low.", "Warning: Low. Status: Worse.", "Salt&notes, R&D.", "None.", "My file_name is odd.",
	} {
		if got, err := town.Read(talk(), saying(line)); err != nil || got.Say != line {
			t.Errorf("%q: got %q, %v", line, got.Say, err)
		}
	}
}

func TestACopyOfTheSchemaIsNoTurn(t *testing.T) {
	for _, kind := range kinds {
		cue := as(kind)
		schema := string(town.For(cue).Schema)
		if got, err := town.Read(cue, schema); err == nil {
			t.Errorf("%s: got %+v", kind, got)
		}
		if got, err := town.Read(cue, schema+`{"say":"Six doors.","words":"the well is a lid","sources":[1]}`); err != nil || got.Say != "Six doors." {
			t.Errorf("%s, with a turn after it: got %+v, %v", kind, got, err)
		}
	}
}

func TestWhatIsInDoubtIsNotSpoken(t *testing.T) {
	for _, reply := range []string{
		`{"say":"Root calls it "the hum" and will not say why."}`,
		`{"say":"Root said "no", "never" and left.","move":"claim"}`,
		`{"say":"It is 6", or so","move":"claim"}`,
		`{"say":"Root calls it "`,
		`{"say":["Root calls it "the hum"."]}`,
		`{"say":42}`, `{"say":false}`, `{"say":{"type":"string"}}`, `{"thought":"string","say":"string"}`, `{"say":"<your line>"}`,
		`Perhaps {"say":"Five doors."} No, better: {"say":"Six doors."}`,
		`{"who":"Bolt","say":"Six doors."}`,
		saying("Bolt: Six doors."), saying("Spark: Bolt: Six doors."), saying("*counts the doors*"), saying(`"Six doors," said Spark.`),
		saying("I am a large language model."), saying("As an AI I have no doors."), saying("I'm a model trained by Google."),
		saying("En tant qu'IA, je n'ai pas de porte."), saying("AIとして、ドアはありません。"),
	} {
		if got, err := town.Read(talk(), reply); err == nil {
			t.Errorf("%s: got %+v", reply, got)
		}
	}
}

func TestSlipsInJSONLoseNothing(t *testing.T) {
	for _, reply := range []string{
		`{"feeling": +1, "say":"It\'s low."}`,
		`{"say":"It's low.","feeling":1} {"say":"It's low.","feeling":1}`,
		`{"feeling":1,"say":"It's low."`,
		`{"feeling":1,"say":"It's low." "move":"claim"}`,
		`{"who":"Spark","feeling":1,"say":"It's low.","who":"Bolt","say":"Yes, it is."}`,
		`{"feeling":1,"say":"It's low.","move":"offer","words":"Root's "best" turnip"}`,
		`{"lines":[{"who":"Bolt","say":"Well?"},{"who":"Spark","say":"It's low.","feeling":1}]}`,
	} {
		if got, err := town.Read(talk(), reply); err != nil || got.Say != "It's low." || got.Feeling != 1 || got.Subject.Words != "" {
			t.Errorf("%s: got %+v, %v", reply, got, err)
		}
	}
}

func TestASceneGivesEachLineToItsSpeaker(t *testing.T) {
	const first, second = `{"who":"Spark","say":"Is it low?"}`, `{"who":"Bolt","say":"It is."}`
	for reply, want := range map[string]int{
		`[` + first + `,` + second + `]`:                                             1,
		first + "\n" + second:                                                        1,
		`{"lines":[` + first + `,{"say":"It is."}]}`:                                 0,
		`{"lines":[` + first + `,{"who":"Bolt","say":"Is it low?"}]}`:                0,
		`{"lines":[` + first + `,{"who":"Bolt","say":"See a.test"}]}`:                0,
		`{"lines":[` + first + `,{"who":"Bolt","say":"A "bit" so."},` + first + `]}`: 0,
	} {
		if got, err := town.Read(as(world.CueScene), reply); err != nil || got.Say != "Is it low?" || len(got.Scene) != want {
			t.Errorf("%s: got %+v, %v", reply, got, err)
		}
	}
}

func TestEchoes(t *testing.T) {
	for _, c := range []struct {
		kind world.CueKind
		line string
		want error
	}{
		{world.CueTalk, "Sky present. Who says otherwise?", prompt.ErrEcho},
		{world.CueTalk, "sky present, who says otherwise, Bolt!", prompt.ErrEcho},
		{world.CueScene, "Sky present. Who says otherwise?", prompt.ErrEcho},
		{world.CueMutter, "Is it always this noon?", prompt.ErrEcho},
		{world.CueTalk, "I said this days ago.", prompt.ErrEcho},
		{world.CueTalk, "空はまだそこにある。", prompt.ErrEcho},
		{world.CueTalk, "Hm.", prompt.ErrEcho},
		{world.CueReflect, "The doors are moving.", prompt.ErrEcho},
		{world.CueInterview, "Where is the well?", prompt.ErrEcho},
		{world.CueInterview, "Is it always this noon...", nil},
		{world.CueTalk, "Well, it is a nice day to be sitting here, I think.", prompt.ErrEcho},
		{world.CueTalk, "Root says that the sky gets switched off at night. Does it?", nil},
		{world.CueTalk, "Good night.", nil},
		{world.CueTalk, "Who says otherwise? Root does.", nil},
	} {
		cue := as(c.kind)
		cue.Recent = append(cue.Recent, "Hm.", "Good night.", "Hm...", "空はまだそこにある",
			"It is a nice day to be sitting here at the inn.", "Root says that the sky gets switched off at night.")
		cue.Shapes = cue.Shapes.With(world.OwnShape(cue.Who, "I said this days ago."))
		cue.Reflection, cue.Question = "The doors are moving.", "Where is the well?"
		if _, err := town.Read(cue, saying(c.line)); !errors.Is(err, c.want) {
			t.Errorf("%s %q: got %v, want %v", c.kind, c.line, err, c.want)
		}
	}
	if got, err := town.Read(as(world.CuePlan), `{"say":"Is it always this noon...","do":["go well"]}`); err != nil || got.Say != "" || got.Go != "well" {
		t.Errorf("a plan with an echo: got %+v, %v", got, err)
	}
}
