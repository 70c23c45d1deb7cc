package converse_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"grokbox/minds/budget"
	"grokbox/world"
	"grokbox/world/daemon"
	"grokbox/world/operator"
	"grokbox/world/pack"
	"grokbox/world/store"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

const (
	fact     = "My sister Wilhelmina keeps bees in Tromsø."
	question = "Do you remember what my sister keeps?"
	secret   = "Wilhelmina"
	townDay  = 6 * time.Minute
)

func chatter(n int) (messages []string) {
	for i := range n {
		messages = append(messages, fmt.Sprintf([]string{"I keep thinking about boat %d.", "Do you remember storm %d?", "My neighbour says hello, day %d."}[i%3], i))
	}
	return messages
}

func TestAFactOutlastsDaysMessagesAndARestartAndReachesNobodyElse(t *testing.T) {
	w := newTown(t, harbor(t))
	w.say("ann", "ada", append([]string{fact}, chatter(200)...)...)
	if day := must(w.wait(500 * townDay).restart().store.About(t.Context())).Tick.Day(); day != 501 {
		t.Fatalf("it is day %d", day)
	}
	request := w.say("ann", "Ada", question)
	_, history, _ := strings.Cut(request, "The conversation so far:\n")
	if said := strings.Count(history, "Visitor: ") + strings.Count(history, "Ada: "); !strings.Contains(request, fact) || said != 5 {
		t.Errorf("with %d earlier messages, the request is:\n%s", said, request)
	}
	for human, parties := range map[string][]string{"ann": {"ben", "ada,ben", "net loft"}, "bob": {"ada"}} {
		for _, whom := range parties {
			w.knows(false, human, whom, question, secret)
		}
	}
	if said := must(must(w.ann().Begin(t.Context(), "ada")).History(t.Context(), 1000)); len(said) != 2*202 || said[0].Text != fact {
		t.Errorf("%d messages are kept", len(said))
	}
	if found := must(w.store.Search(t.Context(), secret)); len(found) > 0 {
		t.Errorf("find gives %v", found)
	}
}

func TestWhatSeveralHearEachRemembers(t *testing.T) {
	w := newTown(t, harbor(t))
	w.say("ann", "ada,ben,edie", append([]string{fact}, chatter(4)...)...)
	w.say("ann", "NET LOFT", append([]string{"My greyhound is called Pilchard."}, chatter(4)...)...)
	for whom, want := range map[string][2]bool{"ben": {true, true}, "edie,ada": {true, false}, "ada,cleo": {false, true}, "net loft": {false, true}} {
		w.knows(want[0], "ann", whom, question, secret)
		w.knows(want[1], "ann", whom, "What is my greyhound called?", "Pilchard")
	}
}

func TestAPersonsOwnMemoriesAreNotSaidBeforeOthers(t *testing.T) {
	w := newTown(t, worldtest.Pack(t, "open = true\n"+strings.ReplaceAll(worldtest.TOML(2), "bio =", "circles = ['loft']\nmemories = ['I hid the anchor.']\nbio =")))
	for whom, want := range map[string]bool{"ada": true, "ada,ben": false, "loft": false} {
		w.knows(want, "ann", whom, "Where is the anchor?", "I hid")
	}
}

func TestForgettingDeletes(t *testing.T) {
	w := newTown(t, harbor(t))
	w.reply = `{"say":"Wilhelmina, how nice.","note":"has a sister, Wilhelmina","follow_up":"Wilhelmina's bees"}`
	w.say("ann", "ada", fact)
	w.reply = ""
	for _, message := range chatter(30) { // so that rows move between pages
		w.say("bob", "ada", message)
	}
	w.say("ann", "ada,ben", "My greyhound is called Pilchard.")
	w.say("bob", "ada", "My ferret is called Mr Biscuit.")
	if len(w.onDisk(secret)) == 0 {
		t.Fatal("it was never stored")
	}

	must(w.ann().Forget(t.Context(), "ada"))
	if files := w.onDisk(secret); len(files) > 0 {
		t.Errorf("%v still hold it", files)
	}
	w.knows(true, "ann", "ada", question, "first time")
	for _, whom := range []string{"ada", "ada,ben"} {
		w.knows(false, "ann", whom, "What is my greyhound called?", "Pilchard")
	}
	w.knows(true, "ann", "ben", "What is my greyhound called?", "Pilchard")
	w.knows(true, "bob", "ada", "What is my ferret called?", "Biscuit")

	must(w.ann().Forget(t.Context(), "ben"))
	must(w.For("bob").Forget(t.Context(), ""))
	if files := append(w.onDisk("Pilchard"), w.onDisk("Biscuit")...); len(files) > 0 || w.store.Check(t.Context()) != nil {
		t.Errorf("%v still hold what everyone has forgotten", files)
	}
}

func (w *town) rung() world.Rung {
	return must(w.ann().Inbox(w.Context())).Conversations[0].Bond.Rung
}

func TestABondGrowsByAtMostARungATalk(t *testing.T) {
	w := newTown(t, harbor(t))
	w.reply = `{"say":"Oh, I do like you.","feeling":9}`
	for range 3 { // to leave and come straight back is the same talk
		w.say("ann", "ada", chatter(10)...)
	}
	if w.rung() != world.Acquaintance {
		t.Fatalf("one talk made Ada %s", w.rung())
	}
	for range 8 {
		before := w.rung()
		if w.wait(townDay).say("ann", "ada", chatter(3)...); w.rung() > before+1 {
			t.Errorf("a talk went from %s to %s", before, w.rung())
		}
	}
	if w.rung() < world.CloseFriend {
		t.Errorf("nine warm talks made Ada %s", w.rung())
	}
}

func TestAFollowUpIsMadeOnceInALaterTalk(t *testing.T) {
	const due = "do that now: your interview"
	w := newTown(t, harbor(t))
	w.reply = `{"say":"I will ask how it went, Sam.","follow_up":"your interview","name":"Sam"}`
	w.knows(false, "ann", "ada", "I'm Sam, and I have an interview.", due)
	w.reply = `{"say":"Well.","name":"Nobody"}`
	w.knows(false, "ann", "ada", "Hello again.", due)
	w.wait(townDay).knows(true, "ann", "ada", "Hello once more.", due)
	w.wait(townDay).knows(false, "ann", "ada", "And again.", due)
	w.knows(true, "ann", "ada", "Who am I?", "Is called Sam")
}

func TestReachingOutIsOffUntilAllowedAndGivesItsReasons(t *testing.T) {
	w := newTown(t, harbor(t))
	w.say("ann", "edie", "Hello.")
	w.reply = `{"say":"I will ask.","follow_up":"your interview"}`
	for _, who := range []string{"ada", "ben", "cleo", "dev"} {
		w.say("ann", who, "I have an interview.")
	}
	calls := len(w.service.Calls())
	decided := func() (reasons map[string]int) {
		reasons = map[string]int{}
		latest := map[world.Key]string{}
		for _, d := range must(w.ann().Inbox(t.Context())).Decisions {
			latest[d.Who], _, _ = strings.Cut(d.Reason, ":")
		}
		for _, reason := range latest {
			reasons[reason]++
		}
		return reasons
	}
	want := func(want string) {
		t.Helper()
		if got := fmt.Sprint(decided()); got != want {
			t.Errorf("decided %s, not %s", got, want)
		}
	}
	w.wait(townDay)
	want("map[]")
	if err := w.ann().SetReachable(t.Context(), true); err != nil {
		t.Fatal(err)
	}
	want("map[cooldown:4 relevance:1]")
	w.wait(time.Hour)
	want("map[a follow-up fell due:3 allowance:1 relevance:1]")
	w.wait(25 * time.Hour)
	want("map[a follow-up fell due:1 relevance:4]")

	talk := must(w.ann().Begin(t.Context(), "ada"))
	for _, unread := range []bool{true, false} {
		if last := must(talk.History(t.Context(), 1))[0]; last.Pending != unread || !strings.Contains(last.Text, "your interview") {
			t.Errorf("the last message is %+v", last)
		}
	}
	if box := must(w.For("bob").Inbox(t.Context())); len(w.service.Calls()) != calls || box.Reachable || len(box.Conversations)+len(box.Decisions) > 0 {
		t.Errorf("it took %d calls, and another operator sees %+v", len(w.service.Calls())-calls, box)
	}
}

func TestACircleOfAThousandCostsOneCallAndMayBeDormant(t *testing.T) {
	csv := "name,bio,circles\n"
	for i := range 1000 {
		csv += fmt.Sprintf("Singer%d Brown,Sings.,choir\n", i)
	}
	csv += "Zora Quill,Breeds axolotls.,choir\n"
	w := newTown(t, worldtest.Pack(t, "open = true\n"+worldtest.TOML(2), pack.File{Name: "people.csv", Text: csv}))
	w.reply = `{"lines":[{"who":"Nobody Here","say":"Boo."},{"who":"Zora","say":"I do."},{"who":"Zora","say":"Twice."}]}`
	replies := must(must(w.ann().Begin(t.Context(), "choir")).Say(t.Context(), "Does anybody know about axolotls?"))
	calls := w.service.Calls()
	if len(calls) != 1 || strings.Count(calls[0].Prefix, "Voice:") != 3 || len(replies.Messages) != 1 || replies.Messages[0].Who != "zora-quill" {
		t.Errorf("%d calls gave %+v", len(calls), replies)
	}
	w.reply = ""
	w.knows(true, "ann", "zora quill", "What did I ask about axolotls?", "Does anybody know")
}

func TestTheKillSwitchLeavesTheOfflineMindToAnswer(t *testing.T) {
	w := newTown(t, harbor(t))
	if err := w.governor.Kill("test"); err != nil {
		t.Fatal(err)
	}
	talk := must(w.ann().Begin(t.Context(), "ada"))
	replies := must(talk.Say(t.Context(), "Who are you?"))
	if !errors.Is(replies.Trouble, budget.ErrKilled) || replies.Messages[0].Source != world.FromFallback || len(w.service.Calls()) > 0 {
		t.Errorf("got %+v", replies)
	}
	if _, err := talk.Say(t.Context(), strings.Repeat("é", world.MaxAsked+1)); !errors.Is(err, operator.ErrLongMessage) {
		t.Errorf("a long message: %v", err)
	}
}

func TestASealedTownTakesNoHumanTextAtAnyLevel(t *testing.T) {
	w := newTown(t, towns.Grokbox())
	_, begun := w.ann().Begin(t.Context(), "bolt")
	c := must(store.OpenConversations(t.Context(), w.Folder, "ann"))
	kept := errors.Join(c.Keep(t.Context(), store.Exchange{Messages: []world.Message{{Text: fact}}}), c.Close())
	for _, err := range []error{begun, kept, w.ann().SetReachable(t.Context(), true)} {
		if !errors.Is(err, store.ErrSealed) {
			t.Errorf("got %v", err)
		}
	}
	if _, err := w.minds.Converse(t.Context(), world.Cue{Kind: world.CueConverse, Question: fact}); err == nil || w.store.Breach(t.Context(), w.pack) == nil {
		t.Error("a mind took it, or a live town could be marked")
	}

	lab := t.TempDir()
	for _, breach := range []bool{true, false} { // a fork of the marked copy is marked too
		if err := w.store.Fork(t.Context(), lab); err != nil {
			t.Fatal(err)
		}
		copied := must(store.Open(t.Context(), lab, 0))
		t.Cleanup(func() { _ = copied.Close() })
		if breach && copied.Breach(t.Context(), w.pack) != nil {
			t.Fatal("a lab copy cannot be marked")
		}
		if _, err := daemon.New(t.Context(), daemon.Config{Store: copied, Pack: w.pack}); !errors.Is(err, store.ErrBreached) {
			t.Errorf("serving it: %v", err)
		}
		w.store, lab = copied, t.TempDir()
	}
}
