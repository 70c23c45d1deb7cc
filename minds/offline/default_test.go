package offline

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"testing"

	"grokbox/world"
)

func spoken(heading string, reply bool) bool {
	return inBubble(heading, reply) && kindOf(heading) != "reflect"
}

// Only lines with the same longest word are compared, which is where a rewording would hide.
func TestTheDefaultScriptHasThousandsOfDistinctShapes(t *testing.T) {
	s := defaultScript()
	kept, total, own := map[string][][]string{}, 0, map[speaker]int{}
	s.walk(func(heading string, l *line, reply bool) {
		if !spoken(heading, reply) {
			return
		}
		words := l.wordSet()
		longest := slices.MaxFunc(words, func(a, b string) int { return len(a) - len(b) })
		if !slices.ContainsFunc(kept[longest], func(other []string) bool { return alike(words, other) }) {
			kept[longest], total = append(kept[longest], words), total+1
			for _, who := range l.who {
				own[who]++
			}
		}
	})
	if t.Logf("%d spoken shapes, of %d lines", total, len(s.shapes)); total < 3000 {
		t.Error("that is too few")
	}
	for name := range s.pack.Temperaments {
		if n := own[s.speakers[name]]; n < 80 {
			t.Errorf("the %s have only %d", name, n)
		}
	}
	for name := range s.pack.Roles {
		if n := own[s.speakers[s.keyOf(name)]]; n < 15 {
			t.Errorf("a %s has only %d", name, n)
		}
	}
}

func TestTheDefaultScriptHoldsInAnyTown(t *testing.T) {
	unfit := map[string]*regexp.Regexp{
		"belongs to the original town": regexp.MustCompile(`(?i)\b(spark|bolt|root|glitch|grokbox|bots?|robots?|machines?|simulat\w+|sealed|serial|the watch|the loop)\b`),
		"takes a gender for granted":   regexp.MustCompile(`(?i)\b(he|she|him|his|hers?|himself|herself)\b`),
		"needs weather or a period":    regexp.MustCompile(`(?i)\b(rain\w*|snow\w*|sun|sunny|sky|moon|winter|summer|\w*phones?|cars?|television|computers?|internet)\b`),
	}
	s := defaultScript()
	check := func(text string) {
		for fault, pattern := range unfit {
			if pattern.MatchString(text) {
				t.Errorf("%s: %s", fault, text)
			}
		}
	}
	var all strings.Builder
	var gather func(lines []*line)
	seen := map[*line]bool{}
	gather = func(lines []*line) {
		for _, l := range lines {
			if !seen[l] && !slices.ContainsFunc(l.needs, func(n need) bool { return !n.denied && (n.key == "weather" || n.key == "season") }) {
				seen[l] = true
				all.WriteString(l.text() + "\n")
				gather(l.replies)
			}
		}
	}
	for _, pool := range s.pools {
		gather(pool)
	}
	for _, theme := range s.pack.Themes {
		all.WriteString(theme.Words + "\n")
	}
	for _, h := range s.pack.Happenings {
		all.WriteString(h.Text + " " + strings.Join(h.Details, " ") + "\n")
	}
	for text := range strings.Lines(all.String()) {
		check(text)
	}
}

func TestTheFormalDoNotContract(t *testing.T) {
	s, casual := defaultScript(), regexp.MustCompile(`n't|'(ll|re|ve|m|d)\b|(?i:\b(it|that|there|what)'s)`)
	s.walk(func(heading string, l *line, _ bool) {
		if l.spokenBy(voice{s.speakers["formal"]}) && casual.MatchString(l.text()) {
			t.Errorf("%s: out of voice: %s", heading, l.text())
		}
	})
}

// A pack may make up temperaments of its own, so every exchange must go through for anyone at all.
func TestAnyoneCanCarryOnAnyDefaultExchange(t *testing.T) {
	s := defaultScript()
	s.walk(func(heading string, l *line, reply bool) {
		opens := !reply && slices.Contains([]string{"chat", "greet", "memory", "dwell", "promise"}, kindOf(heading))
		if opens && !l.answeredBy(anyone) {
			t.Errorf("%s: not everyone can answer: %s", heading, l.text())
		}
		if l.move == world.Offer && (l.words == "" || !slices.ContainsFunc(l.replies, taking(world.For)) || !slices.ContainsFunc(l.replies, taking(world.Against))) {
			t.Errorf("an offer needs a gift, a yes and a no: %s", l.text())
		}
	})
}

func TestEveryDefaultThemeAndHappeningHasItsLines(t *testing.T) {
	s := defaultScript()
	has := func(heading string, least int) {
		if n := len(world.Only(s.pools[heading], func(l *line) bool { return l.spokenBy(anyone) })); n < least {
			t.Errorf("== %s has %d lines for anyone, want %d", heading, n, least)
		}
	}
	if len(s.pack.Themes) < 60 || len(s.pack.Happenings) < 60 {
		t.Errorf("only %d themes and %d happenings", len(s.pack.Themes), len(s.pack.Happenings))
	}
	for _, theme := range s.pack.Themes {
		has("version "+string(theme.Key), 3)
		has("hear "+string(theme.Key), 2)
		has("dwell "+string(theme.Key), 1)
	}
	for tag := range s.happenings() {
		has("memory "+tag, 2)
		has("reflect "+tag, 1)
	}
	s.walk(func(heading string, l *line, _ bool) {
		if l.theme != "" && s.pack.Theme(l.theme).Key == "" {
			t.Errorf("%s: there is no theme %s", heading, l.theme)
		}
	})
	for heading := range theScript().pools {
		kind, key, _ := strings.Cut(heading, " ")
		if key == "" || !slices.Contains([]string{"memory", "reflect", "seed", "version", "hear", "dwell", "turning", "then", "recall", "interlude"}, kind) {
			has(heading, 1)
		}
	}
}

func TestWhatABioSaysIsLiftedOnlyWhereTheGrammarIsSure(t *testing.T) {
	for bio, want := range map[string][]string{
		"Mends nets and counts the boats.":                                        {"mends nets and counts the boats"},
		"Kept the light, when there was a reason to. Tall.":                       {"kept the light, when there was a reason to"},
		"Ada Lin is a nurse. She never sleeps on Dr. Oke's ward":                  {"never sleeps on Dr. Oke's ward"},
		"Ada is the owner of a cafe who loves to make people feel welcome there.": {"is the owner of a cafe"},
		"A generous man who can make algae taste of anything.":                    {"can make algae taste of anything"},
		"Books are her life. Runs of luck scare her. Retired teacher.":            nil,
		"Is secretly in love with Tom. Ada's dog is old. Sings.":                  nil,
		"Répare les filets.": nil,
		"":                   nil,
	} {
		if got, _ := readBio(&world.Profile{Name: "Ada Lin", Bio: bio}); !slices.Equal(got, want) {
			t.Errorf("%q gave %q, want %q", bio, got, want)
		}
	}
	if _, trade := readBio(&world.Profile{Name: "Ada Lin", Bio: "Ada is a night nurse who hums."}); trade != "night nurse" {
		t.Errorf("took her for a %q", trade)
	}
	for memory, want := range map[string]string{
		"You love your family": "I love my family", "You and Maria Lopez are dormmates": "Maria Lopez and I are dormmates",
		"Tom is your friend, whom you've known for years": "Tom is my friend, whom I've known for years", "You are tall": "I am tall",
		"You think Tom likes you": "", "You and the dog swim": "", "You run and are tall": "", "Ada found my dog.": "",
	} {
		if got := firstPerson(memory); got != cmp.Or(want, memory) {
			t.Errorf("%q gave %q", memory, got)
		}
	}
	for trade, want := range map[string]string{
		"Net mender": "a net mender", "engineer": "an engineer", "DJ": "a DJ", "The mayor": "the mayor", "university porter": "a university porter",
		"Retired": "", "Farming": "", "": "",
	} {
		if got := withArticle(trade); got != want {
			t.Errorf("%q gave %q, want %q", trade, got, want)
		}
	}
}
