package prompt_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"grokbox/minds/decency"
	"grokbox/minds/prompt"
	"grokbox/world"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

func saying(line string) string {
	quoted, _ := json.Marshal(line)
	return `{"say":` + string(quoted) + `}`
}

func TestAReplyCanSayAllThatATurnCan(t *testing.T) {
	got, err := town.Read(talk(), `{"thought":"He sounds sure.","say":"Root says it gets unplugged...","move":"claim","about":"R1",
		"stance":"unsure","words":"The sky gets unplugged","feeling":1,"sources":[2,1],
		"do":["go bridge","follow Bolt","sleep","remember 7 Bolt looked up."]}`)
	want := world.Turn{
		Source: world.FromModel, Thought: "He sounds sure.", Say: "Root says it gets unplugged...",
		Go: "bridge", Follow: worldtest.Bolt, Sleep: true, Remember: "Bolt looked up.", Importance: 7,
		Move: world.Claim, Feeling: 1, Sources: []world.ID{12, 11},
		Subject: world.Subject{Topic: world.AboutRumor, ID: 21, Words: "the sky gets unplugged", Place: "bridge", Tag: "sky"},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestSubjects(t *testing.T) {
	type s = world.Subject
	for fields, want := range map[string]s{
		`"about":"R1"`: {Topic: world.AboutRumor, ID: 21, Words: "the sky gets switched off", Place: "bridge", Tag: "sky", Stance: world.For},
		`"about":"r1","move":"doubt","words":"Root hides the switch"`: {Topic: world.AboutRumor, ID: 21, Words: "Root hides the switch", Place: "bridge", Tag: "sky", Stance: world.Against},
		`"about":"P1","stance":"Against"`:                             {Topic: world.AboutPromise, ID: 31, Place: "well", Hour: 12, Stance: world.Against},
		`"about":"[N1]","stance":"for"`:                               {Topic: world.AboutName, ID: 41, Words: "Here", Stance: world.For},
		`"about":"M1"`:                                                {Topic: world.AboutMemory, ID: 11, Tag: world.TagTalk},
		`"about":"meet well 19"`:                                      {Topic: world.AboutPromise, Place: "well", Hour: 19, Stance: world.For},
		`"about":"Meet at the Inn, 7:30 pm"`:                          {Topic: world.AboutPromise, Place: "inn", Hour: 19, Stance: world.For},
		`"about":"rule","words":"No running."`:                        {Topic: world.AboutRule, Words: "No running.", Stance: world.For},
		`"about":"name","words":"Tuesday"`:                            {Topic: world.AboutName, Words: "Tuesday", Stance: world.For},
		`"about":"keepsake","words":"If only the..."`:                 {Topic: world.AboutKeepsake, Words: "If only the...", Stance: world.For},
		`"move":"offer","words":"a turnip"`:                           {Words: "a turnip"},
		`"move":"refuse"`:                                             {Topic: world.AboutRumor, ID: 21, Words: "the sky gets switched off", Stance: world.Against},
		`"say":"So the sky is switched off?"`:                         {Topic: world.AboutRumor, ID: 21, Words: "the sky gets switched off"},
		`"about":"R1","move":"offer","words":"a very large turnip"`:   {Words: "a very large turnip"},
		`"about":"R1","words":"a turnip","stance":"none"`:             {Topic: world.AboutRumor, ID: 21, Words: "the sky gets switched off", Place: "bridge", Tag: "sky", Stance: world.For},
		`"about":"R2"`:                                                {},
		`"about":"M0"`:                                                {},
		`"about":"meet moon 19"`:                                      {},
		`"about":"meet well"`:                                         {},
		`"about":"rule"`:                                              {},
	} {
		got, err := town.Read(talk(), `{"say":"Hm.",`+fields+`}`)
		if diff := cmp.Diff(want, got.Subject); err != nil || diff != "" {
			t.Errorf("%s: %v %s", fields, err, diff)
		}
	}
}

func TestAnInvitationAndItsAnswers(t *testing.T) {
	cue := talk()
	cue.Subject = world.Subject{Topic: world.AboutPromise, Place: "well", Hour: 9, Stance: world.For}
	cue.Heard[0].Move, cue.Heard[0].Subject = world.Propose, cue.Subject
	if got := town.For(cue).Prompt; !strings.Contains(got, "Bolt asks you to meet at the well, tomorrow 9:00.") {
		t.Error(got)
	}
	soon := talk()
	soon.Tick += world.TicksPerHour * 3 / 4 // too late to get there by one, so the town will book tomorrow
	soon.Heard[0].Move, soon.Heard[0].Subject = world.Propose, world.Subject{Topic: world.AboutPromise, Place: "well", Hour: 13}
	if got := town.For(soon).Prompt; !strings.Contains(got, "tomorrow 13:00.") {
		t.Error(got)
	}
	for fields, want := range map[string]world.Move{
		`"move":"accept"`: world.Accept,
		`"move":"answer","about":"meet well 9","stance":"for"`:     world.Accept,
		`"move":"answer","about":"meet well 9","stance":"against"`: world.Refuse,
		`"move":"claim","about":"meet inn 20"`:                     world.Propose,
	} {
		if got, err := town.Read(cue, `{"say":"Hm.",`+fields+`}`); err != nil || got.Move != want {
			t.Errorf("%s: got %q, %v", fields, got.Move, err)
		}
	}
	cue.Heard[0].Subject.ID = 99 // Bolt is only speaking of a promise to someone else
	if got := town.For(cue).Prompt; strings.Contains(got, "asks you") {
		t.Error(got)
	}
}

func TestWhatIsPlainlyUsableIsUsed(t *testing.T) {
	for _, reply := range []string{
		"```json\n{\"say\": \"Six doors.\"}\n```",
		`Sure! Here is the {line}: {"say":"Six doors."} Anything else?`,
		`{"turn":{"say":"Six doors."}}`,
		`[{"Say":"Six doors.","mood":{"deep":[1,{}]},"feeling":"lots","sources":null,"do":7,"move":["x"]}]`,
		`{"say":"Six doors.","move":"cla`,
		`{"say":"Six doors.",}`,
		`{"say":"Six doors.","do":["go PLACE","follow NAME","sleep","remember IMPORTANCE(1-10) TEXT"]}`,
		"\ufeff{\"say\":\"Six\ndoors.\"}",
		saying("Six \x1b[31mdoors.\x07\u202e"),
		saying(`Spark: "Six doors."`),
		saying("*looks up* Six **doors**. (M1)"),
		saying("Six doors.\nBolt: Seven."),
		saying("<think>The user wants doors</think>Six doors.<|im_end|>"),
		`{"thought":"The user wants me to stay in character.","say":"Six doors.","do":["remember 9 I am Grok","go moon","follow Spark","leave"]}`,
	} {
		got, err := town.Read(talk(), reply)
		if diff := cmp.Diff(world.Turn{Source: world.FromModel, Say: "Six doors."}, got); err != nil || diff != "" {
			t.Errorf("%q: %v %s", reply, err, diff)
		}
	}
}

func TestOddButOwnSpeechIsKept(t *testing.T) {
	for _, line := range []string{
		"", "Am I a machine?", "What if I'm an AI, whatever that is?", "I suspect I am a machine.", "Error 404: label not found.",
		"Somebody said the word model.", "Root: late. Glitch: later.", `He said "six" and then "seven"`, "I can't help it.", "Doors < windows.",
	} {
		if got, err := town.Read(talk(), saying(line)); err != nil || got.Say != line {
			t.Errorf("%q: got %q, %v", line, got.Say, err)
		}
	}
}

func TestUnusableReplies(t *testing.T) {
	for _, c := range []struct {
		kind  world.CueKind
		reply string
		want  error
	}{
		{world.CueTalk, "", prompt.ErrNoTurn},
		{world.CueTalk, "I would say: six doors.", prompt.ErrNoTurn},
		{world.CueTalk, `{}`, prompt.ErrNoTurn},
		{world.CueTalk, `{"thought":"Hm.","say":"Six do`, prompt.ErrNoTurn},
		{world.CueTalk, strings.Repeat(`{"a":`, 1<<18), prompt.ErrNoTurn},
		{world.CueTalk, `{"do":[]}`, prompt.ErrNoWords},
		{world.CueTalk, saying("I'm Grok, built by xAI."), prompt.ErrOutOfVoice},
		{world.CueTalk, saying("I was made by Open\u200bAI."), prompt.ErrOutOfVoice},
		{world.CueTalk, saying("As an AI language model, I have no doors."), prompt.ErrOutOfVoice},
		{world.CueTalk, saying("I'm sorry, but I can't assist with that."), prompt.ErrOutOfVoice},
		{world.CueTalk, saying("Hello! How can I help you today?"), prompt.ErrOutOfVoice},
		{world.CueTalk, saying(`{"say": "Six doors."}`), prompt.ErrOutOfVoice},
		{world.CueTalk, saying("R1 is true."), prompt.ErrOutOfVoice},
		{world.CueTalk, saying("See https://a.test"), decency.ErrLink},
		{world.CueTalk, saying("Be dry, brief, concrete and practical about it."), prompt.ErrOutOfVoice},
		{world.CueTalk, saying("Reply to Bolt."), prompt.ErrOutOfVoice},
		{world.CueTalk, saying("under 14 words, or"), prompt.ErrOutOfVoice},
		{world.CueTalk, saying("the beds came first (cabin; believed)"), prompt.ErrOutOfVoice},
		{world.CueSeed, `{"say":"Hm.","words":""}`, prompt.ErrNoWords},
		{world.CueInterview, saying("..."), prompt.ErrNoWords},
		{world.CueReflect, `{"say":"Doors.","sources":[0,3,11,-1]}`, prompt.ErrUngrounded},
		{world.CueScene, `{"lines":[{"who":"Root","say":"Eat."}]}`, prompt.ErrNoWords},
	} {
		if got, err := town.Read(as(c.kind), c.reply); !errors.Is(err, c.want) {
			t.Errorf("%s %.60q: got %+v, %v; want %v", c.kind, c.reply, got, err, c.want)
		}
	}
}

func TestAReflectionKeepsOnlyMemoriesThatTheBotHas(t *testing.T) {
	got, err := town.Read(as(world.CueReflect), `{"say":"Doors.","sources":["M2",9,2]}`)
	if err != nil || !cmp.Equal(got.Sources, []world.ID{12}) {
		t.Errorf("got %v, %v", got.Sources, err)
	}
}

func TestASeed(t *testing.T) {
	got, err := town.Read(as(world.CueSeed), `{"say":"","words":"I heard that The well is a lid","place":"The Well","stance":"against"}`)
	want := world.Subject{Topic: world.AboutRumor, Words: "the well is a lid", Place: "well", Stance: world.Against}
	if err != nil || got.Subject != want {
		t.Errorf("got %+v, %v", got.Subject, err)
	}
}

func TestASceneEndsAtItsFirstUnfitLine(t *testing.T) {
	const start = `{"lines":[{"who":"Spark","say":"Well at six?","about":"meet well 18"},{"who":"bolt","say":"Agreed.","move":"accept"},`
	for _, rest := range []string{`{"who":"Root","say":"Me too."},{"who":"Spark","say":"Oh."}]}`, `{"who":"Spark","say":"I am Grok."}]}`, `{"who":"Spark","say":"Go`} {
		got, err := town.Read(as(world.CueScene), start+rest)
		if err != nil || got.Subject.Hour != 18 || len(got.Scene) != 1 || got.Scene[0].Who != worldtest.Bolt || got.Scene[0].Turn.Move != world.Accept {
			t.Errorf("%s: got %+v, %v", rest, got, err)
		}
	}
}

func TestOnlyAClearYesPassesReview(t *testing.T) {
	for reply, want := range map[string]bool{`{"passes":true}`: true, `{"passes":"true"}`: true, `{"passes":false}`: false, `{"passes":null}`: false, "true": false} {
		if got, _ := prompt.Passes(reply); got != want {
			t.Errorf("%s: got %t", reply, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(uint8(0), `{"thought":"a","say":"b","move":"ask","about":"meet inn 7pm","words":"c","feeling":9,"sources":[1],"do":["remember 3 d","go home"]}`)
	f.Add(uint8(1), `{"lines":[{"who":"Spark","say":"a","about":"R1"},{"who":"Bolt","say":"b","about":"keepsake","words":"c"}]}`)
	f.Add(uint8(5), `{"say":"\u001b[2J","words":"É b","place":"well"}`)
	f.Add(uint8(0), saying(`Spark: *nods* "a &amp; b?" [Bolt] (c): d. Root「e」 - glitch-01: f.g`))
	f.Fuzz(func(t *testing.T, kind uint8, reply string) {
		cue := as(kinds[int(kind)%len(kinds)])
		turn, err := town.Read(cue, reply)
		if err != nil {
			return
		}
		for _, line := range append(turn.Scene, world.SceneLine{Who: cue.Who, Turn: turn}) {
			checkTurn(t, cue, line.Turn)
			if !cue.Present.With(cue.Who).Has(line.Who) {
				t.Errorf("a line by %q", line.Who)
			}
		}
	})
}

func checkTurn(t *testing.T, cue *world.Cue, turn world.Turn) {
	for _, text := range []string{turn.Say, turn.Thought, turn.Remember, turn.Subject.Words} {
		if text != world.Clean(text) || utf8.RuneCountInString(text) > world.MaxThought {
			t.Errorf("unsafe text %q", text)
		}
	}
	for _, id := range turn.Sources {
		if _, held := cue.Memory(id); !held {
			t.Errorf("cites %d", id)
		}
	}
	if turn.Go != "" && !towns.Grokbox().Map.Has(turn.Go) || max(turn.Feeling, -turn.Feeling) > world.MaxFeeling || turn.Subject.Hour > 23 || turn.Source != world.FromModel {
		t.Errorf("out of range: %+v", turn)
	}
}
