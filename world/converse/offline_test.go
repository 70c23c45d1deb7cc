package converse_test

import (
	"strings"
	"testing"

	"grokbox/minds"
	"grokbox/world"
	"grokbox/world/worldtest"
)

func TestTheOfflineMindHoldsASimpleConversation(t *testing.T) {
	w := newTown(t, worldtest.Pack(t, "open = true\n"+worldtest.TOML(2)+`
[[people]]
name = "Old Tom"
bio = "Kept the light."
trade = "lamplighter"
age = 71
memories = ["Ada found my dog.", "The tide stopped on a Sunday."]`))
	w.wait(townDay / 4).restart()
	must(w.minds.SetRoute("test", minds.Route{}, minds.Offline))
	say := func(whom, message string) string {
		replies := must(must(w.ann().Begin(t.Context(), whom)).Say(t.Context(), message))
		return strings.Join(world.Mapped(replies.Messages, func(m world.Message) string { return m.Name + ": " + m.Text }), "\n")
	}
	for _, step := range [][2]string{
		{"Who are you?", "I'm Old Tom"},
		{"Tom, what's your occupation?", "lamplighter"},
		{"How old are you", "eventy-one"},
		{"What are you doing?", "I'm "},
		{"Any plans?", "find me"},
		{"Who do you know?", "Ada"},
		{"When did the tide stop?", "Sunday"},
		{"What is my name?", "haven't told me"},
		{"Hi, I'm Sam.", "Sam"},
		{"My sister keeps bees in Porto.", ""},
		{"What is my dog called?", "told me"},
		{"Ask me about my interview next time.", "your interview"},
		{"Thanks", ""},
		{"What does my sister keep?", "bees in Porto"},
		{"What's my name?", "Sam"},
	} {
		if got := say("old tom", step[0]); !strings.Contains(got, step[1]) || strings.HasSuffix(got, "…") {
			t.Errorf("%q got %q", step[0], got)
		}
	}
	if w.wait(townDay); !strings.Contains(say("old tom", "Hello"), "your interview") {
		t.Error("the follow-up was not made")
	}
	if all, one := say("ada,ben,old tom", "Who are you?"), say("ada,ben,old tom", "Ben, who are you?"); strings.Count(all, "\n") != 2 || !strings.HasPrefix(one, "Ben: ") || strings.Contains(one, "\n") {
		t.Errorf("three were asked:\n%s\nand one:\n%s", all, one)
	}
}
