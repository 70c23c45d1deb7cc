package offline_test

import (
	"strings"
	"testing"

	"grokbox/minds/offline/offlinetest"
	"grokbox/world"
	"grokbox/world/worldtest"
)

const noon = 5*world.TicksPerDay + 12*world.TicksPerHour

// eachWay gives a cue to each person with several seeds. Whoever is not asked can be the listener.
func eachWay(cue world.Cue, check func(world.Cue, world.Turn)) {
	for _, who := range worldtest.Four {
		for seed := range uint64(20) {
			cue.Who, cue.Seed, cue.Tick = who, seed, noon
			if len(cue.Heard) > 0 {
				cue.To = worldtest.Four.Without(who).First()
				cue.Present, cue.Heard[0].Who = world.Group{cue.To}, cue.To
			}
			check(cue, think(cue))
		}
	}
}

func TestItStandsInForAModelHalfwayThroughATalk(t *testing.T) {
	rumor := world.Subject{Topic: world.AboutRumor, ID: 7, Words: "the spoons are counting us", Stance: world.For}
	for name, c := range map[string]struct {
		heard world.Heard
		suits func(world.Turn) bool
	}{
		"question": {world.Heard{Move: world.Ask}, func(turn world.Turn) bool { return turn.Move == world.Answer }},
		"offer":    {world.Heard{Move: world.Offer}, func(turn world.Turn) bool { return turn.Move == world.Accept || turn.Move == world.Refuse }},
		"invitation": {
			world.Heard{Move: world.Propose, Subject: world.Subject{Topic: world.AboutPromise, Place: "inn", Hour: 19}},
			func(turn world.Turn) bool { return turn.Move == world.Accept || turn.Move == world.Refuse },
		},
		"rumor":  {world.Heard{Move: world.Claim, Subject: rumor}, func(turn world.Turn) bool { return turn.Subject.ID == rumor.ID }},
		"remark": {world.Heard{Move: world.Claim}, func(turn world.Turn) bool { return turn.Rests }},
	} {
		c.heard.Text = "Something that no script holds."
		cue := world.Cue{Kind: world.CueTalk, Heard: []world.Heard{c.heard}, Beliefs: []world.Belief{{Rumor: 7, Words: rumor.Words, Firmness: 50}}}
		eachWay(cue, func(cue world.Cue, turn world.Turn) {
			if turn.Say == "" || !c.suits(turn) {
				t.Errorf("%s answered a model's %s with %+v", cue.Who, name, turn)
			}
		})
	}
}

func TestTheLongestRumorIsStillPassedOn(t *testing.T) {
	belief := world.Belief{Rumor: 7, Words: strings.Repeat("very ", world.MaxWords/5-1) + "long", Firmness: 90}
	for _, who := range worldtest.Four {
		turn := think(world.Cue{
			Kind: world.CueTalk, Who: who, To: worldtest.Four.Without(who).First(), Others: acquainted,
			Beliefs: []world.Belief{belief}, Subject: world.Subject{Topic: world.AboutRumor, ID: belief.Rumor},
		})
		if turn.Subject.ID != belief.Rumor || !strings.Contains(turn.Say, "very long") {
			t.Errorf("%s said %q", who, turn.Say)
		}
	}
}

var acquainted = bonded(world.Bond{Familiarity: 100})

func bonded(bond world.Bond) []world.Contact { return worldtest.Introduce(world.Cue{}, bond).Others }

func think(cue world.Cue) world.Turn {
	return offlinetest.Think(worldtest.Introduce(cue, world.Bond{}))
}

func TestTrustWeighsHearsay(t *testing.T) {
	believers := func(trust int) (n int) {
		for id := range world.ID(25) {
			subject := world.Subject{Topic: world.AboutRumor, ID: id + 1, Words: "the spoons are counting us", Stance: world.For}
			cue := world.Cue{
				Kind: world.CueTalk, Heard: []world.Heard{{Subject: subject}},
				Beliefs: []world.Belief{{Rumor: subject.ID, Words: subject.Words, Firmness: 45}},
			}
			cue.Others = bonded(world.Bond{Familiarity: 100, Trust: trust})
			eachWay(cue, func(_ world.Cue, turn world.Turn) { n += int(turn.Subject.Stance) })
		}
		return n
	}
	if trusting, wary := believers(700), believers(-300); trusting <= 0 || wary >= 0 {
		t.Errorf("on balance %d believed a trusted teller and %d an untrusted one", trusting, wary)
	}
}

func TestNewsThatIsOutOfDateIsNotTold(t *testing.T) {
	memories := []world.Memory{
		{ID: 1, Tick: noon - 900, Tag: world.TagCorn, Detail: "knee high", Text: "The corn is knee high."},
		{ID: 2, Tick: noon - 300, Tag: world.TagBlight, Text: "The corn went brown and lay down."},
	}
	for held, want := range map[int]bool{1: true, 2: false} {
		turn := think(world.Cue{
			Kind: world.CueMutter, Who: worldtest.Root, Tick: noon, Memories: memories[:held], Subject: world.Subject{Topic: world.AboutMemory, ID: 1},
		})
		if told := turn.Subject.ID == 1; told != want {
			t.Errorf("with %d of the memories, Root said %q", held, turn.Say)
		}
	}
}

func TestSmallTalkFollowsOnFromTheLastExchange(t *testing.T) {
	heard := []world.Heard{{Text: "I was looking at the corn."}}
	eachWay(world.Cue{Kind: world.CueTalk, Heard: heard, Turning: true, Others: acquainted}, func(cue world.Cue, turn world.Turn) {
		if trailsOff := strings.HasSuffix(turn.Say, "..."); !trailsOff && !strings.Contains(strings.ToLower(turn.Say), "corn") {
			t.Errorf("%s went on to %q", cue.Who, turn.Say)
		}
	})
}

func TestABareCueOfAnyKindGetsATurn(t *testing.T) {
	for _, kind := range []world.CueKind{
		world.CueTalk, world.CueScene, world.CueMutter, world.CuePlan, world.CueReach, world.CueSeed, world.CueReflect, world.CueInterview,
	} {
		for _, topic := range world.Topics {
			eachWay(world.Cue{Kind: kind, Subject: world.Subject{Topic: topic, ID: 99}}, func(cue world.Cue, turn world.Turn) {
				if turn.Source != world.FromOffline || len(turn.Sources) > 0 || kind == world.CueSeed && turn.Subject.Words == "" {
					t.Errorf("%s, %s about an unknown %s: %+v", cue.Who, kind, topic, turn)
				}
			})
		}
	}
}

func TestAnInterviewAnswersFromMemoryAndCitesIt(t *testing.T) {
	memories := []world.Memory{
		{ID: 1, Tick: noon - 900, Text: "Looked into the brook. It left me out."},
		{ID: 2, Tick: noon - 600, Text: "Found a spoon in the bucket."},
	}
	for question, want := range map[string]world.ID{"What was in the BUCKET?": 2, "Tell me about brooks": 1, "What happened today?": 1} {
		eachWay(world.Cue{Kind: world.CueInterview, Question: question, Memories: memories}, func(cue world.Cue, turn world.Turn) {
			if len(turn.Sources) != 1 || turn.Sources[0] != want || !strings.Contains(turn.Say, memories[want-1].Text) {
				t.Errorf("%s answered %q with %q, citing %v", cue.Who, question, turn.Say, turn.Sources)
			}
		})
	}
	for _, question := range []string{"Who are you?", "Are you an AI?", "What is the capital of Peru?", "¿?", ""} {
		eachWay(world.Cue{Kind: world.CueInterview, Question: question}, func(cue world.Cue, turn world.Turn) {
			if turn.Say == "" || len(turn.Sources) > 0 {
				t.Errorf("%s, with no memories, answered %q with %q, citing %v", cue.Who, question, turn.Say, turn.Sources)
			}
		})
	}
}

func TestAPlainQuestionGetsAPlainAnswer(t *testing.T) {
	for question, want := range map[string]string{"What's your occupation?": "I am the Watch", "What are you doing, Bolt?": "walking the loop", "Any plans?": "I will be"} {
		eachWay(world.Cue{Kind: world.CueInterview, Question: question, Intent: "walking the loop"}, func(cue world.Cue, turn world.Turn) {
			if cue.Who == worldtest.Bolt && !strings.Contains(turn.Say, want) {
				t.Errorf("%q got %q", question, turn.Say)
			}
		})
	}
}
