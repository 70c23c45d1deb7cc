package offline

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

// walk visits each line of a script once, with the heading that it stands under.
func (s *script) walk(visit func(heading string, l *line, reply bool)) {
	seen := map[*line]bool{}
	var descend func(string, []*line, bool)
	descend = func(heading string, lines []*line, reply bool) {
		for _, l := range lines {
			if !seen[l] {
				seen[l] = true
				visit(heading, l, reply)
				descend(heading, l.replies, true)
			}
		}
	}
	for heading, pool := range s.pools {
		descend(heading, pool, false)
	}
}

func kindOf(heading string) string { return strings.Fields(heading)[0] }

func isClause(heading string) bool { return kindOf(heading) == "version" || kindOf(heading) == "seed" }

// inBubble reports whether a line is shown over a head, and not in a panel or an interview.
func inBubble(heading string, reply bool) bool {
	switch kindOf(heading) {
	case "plan", "reach":
		return reply
	case "why", "interview", "version", "seed", "then":
		return false
	}
	return true
}

var original = towns.Grokbox()

var (
	theScript     = readOnce(func() (*pack.Pack, error) { return original, nil })
	defaultScript = readOnce(func() (*pack.Pack, error) { return towns.Of(pack.File{Name: pack.MainFile, Text: worldtest.TOML(9)}) })
)

var junctionScript = readOnce(func() (*pack.Pack, error) { return towns.Junction(), nil })

func readOnce(load func() (*pack.Pack, error)) func() *script {
	return sync.OnceValue(func() *script {
		p, err := load()
		if err != nil {
			panic(err)
		}
		s, err := readScript(p)
		if err != nil {
			panic(err)
		}
		return s
	})
}

func eachScript(t *testing.T, test func(*testing.T, *script)) {
	t.Run("grokbox", func(t *testing.T) { test(t, theScript()) })
	t.Run("junction", func(t *testing.T) { test(t, junctionScript()) })
	t.Run("default", func(t *testing.T) { test(t, defaultScript()) })
}

type happening = pack.Happening

// happenings returns what can be noticed, by tag.
func (s *script) happenings() map[string]happening {
	all := map[string]happening{}
	for tag, chore := range s.pack.Chores {
		all[string(tag)] = chore
	}
	for _, h := range s.pack.Happenings {
		h.Details = slices.Concat(h.Details, all[string(h.Tag)].Details)
		all[string(h.Tag)] = h
	}
	return all
}

func speakerOf(who world.Key) speaker { return theScript().speakers[string(who)] }

// fillers returns what each slot can hold under a heading.
func (s *script) fillers(heading string, all map[string]happening) map[string][]string {
	f := map[string][]string{
		"when": {"earlier", "just now", "the other day"}, "hour": {"four", "nine tomorrow"}, "odd": {"fox"},
		"name": {"Um", "Little Wondering"}, "landmark": {"first talked at the inn"},
		"keepsake": {"Back in five..."}, "memory": {"Saw Root in the rows."}, "reflection": {"It was a day."},
		"heard": {"Mm."}, "era": {"the Lid", "the Comings and Goings"}, "thing": {"the peas", "the onion"}, "topic": {"the corn", "the trees"},
		"rumor": {"the sky is only paint", "the moon is the back of something"}, "detail": {"six"},
		"town": {"Harbor"}, "premise": {"A port with no tide."}, "oddity": {"the tide has stopped"}, "deed": {"hums tunes", "mends nets and counts boats"},
		"trade": {"an usher", "a net mender"}, "your-trade": {"a cook"}, "interest": {"birds", "the sea"}, "your-interest": {"birds", "chess"},
		"visitor": {"Sam"}, "said": {"I keep bees."}, "bio": {"Mends nets."}, "years": {"forty"}, "doing": {"resting at the inn"}, "people": {"Ada and Ben"}, "tie": {"sister"},
		"circle": {"the choir"}, "home": {"the cottage"}, "past": {"The tide stopped on a Sunday."},
	}
	f["then"], f["ago"], f["day"], f["days"] = []string{"we first talked"}, []string{"last year", "two years ago"}, []string{"1412"}, []string{"988"}
	f["weather"], f["told"], f["instead"], f["was"] = []string{"in fine weather"}, []string{"in the snow"}, []string{"at the well", "a leek"}, []string{"a leek"}
	f["mine"], f["plain"], f["words"] = f["rumor"], f["rumor"], []string{"noon is compulsory"}
	f["belief"], f["rule"] = f["rumor"][:1], f["words"]
	for _, slot := range []string{"you", "who", "from", "by", "sure", "me", "someone", "friend", "rival"} {
		f[slot] = []string{"Bolt", "Glitch"}
	}
	for _, place := range s.pack.Meetings {
		f["place"], f["at"] = append(f["place"], s.pack.Map.Site(place).Name), append(f["at"], s.pack.Map.Site(place).At)
	}
	f["here"], f["elsewhere"] = f["at"], f["place"]
	switch tag := strings.TrimPrefix(strings.TrimPrefix(heading, "memory "), "reflect "); {
	case heading == "era":
		f["words"] = f["era"]
	case strings.Contains(heading, "name"):
		f["words"] = f["name"]
	case strings.HasPrefix(heading, "keep"):
		f["words"] = f["keepsake"]
	case tag == "gift" || tag == "refused":
		f["detail"] = []string{"peas", "an onion"}
	case tag == "hearsay" || tag == "overheard":
		f["detail"] = f["rumor"][:1]
	case len(all[tag].Details) > 0:
		f["detail"] = all[tag].Details
	}
	return f
}

// fillings returns a line as it reads with each filler of each of its slots.
func fillings(l *line, f map[string][]string) []string {
	texts := []string{l.fill(nil)}
	if len(l.parts) > 1 {
		texts = nil
	}
	for i := 1; i < len(l.parts); i += 2 {
		for _, filler := range f[l.parts[i]] {
			var slots pairs
			for slot, values := range f {
				slots.add(slot, values[len(values)-1])
			}
			slots.add(l.parts[i], filler)
			texts = append(texts, l.fill(slots))
		}
	}
	return texts
}

var slips = map[string]*regexp.Regexp{
	"starts in lower case":          regexp.MustCompile(`^"?[a-z]`),
	"has no closing punctuation":    regexp.MustCompile(`[^.?!"]$`),
	"has stray spacing or stops":    regexp.MustCompile(`  | [,;:?!]|[^.]\.\.($|[^.])|\.{4}|,,`),
	"has two articles together":     regexp.MustCompile(`(?i)\b(a|an|the|my|your) (a|an|the) `),
	"has a before a vowel":          regexp.MustCompile(`\b[Aa] [aeio]\w\w\w`),
	"has two prepositions of place": regexp.MustCompile(`(?i)\b(at|to|in) (at|in|on|by) the (well|bridge|brook|trees|rows)`),
	"has a plural place as one":     regexp.MustCompile(`(?i)\bthe (trees|rows) (is|was|has|does)\b`),
	"has a sentence in lower case":  regexp.MustCompile(`[a-z]{3}[.?!] [a-z]`),
}

func TestEveryLineFitsAndReadsWithEveryFiller(t *testing.T) {
	eachScript(t, func(t *testing.T, s *script) {
		all := s.happenings()
		s.walk(func(heading string, l *line, reply bool) {
			if isClause(heading) || kindOf(heading) == "then" {
				return
			}
			for _, text := range fillings(l, s.fillers(heading, all)) {
				if n := utf8.RuneCountInString(text); n > world.MaxLine || n > world.MaxBubble && inBubble(heading, reply) {
					t.Errorf("%s: %d characters is too long: %s", heading, n, text)
					return
				}
				for slip, pattern := range slips {
					if pattern.MatchString(text) {
						t.Errorf("%s: %s: %s", heading, slip, text)
						return
					}
				}
			}
		})
	})
}

// longestRumor leaves room in the bubble for the shorter ways of telling one.
const longestRumor = 54

func TestRumorsAreShortClauses(t *testing.T) {
	eachScript(t, func(t *testing.T, s *script) {
		clause := regexp.MustCompile(`^[a-z][^.?!{]*[a-z]$`)
		firstPerson := regexp.MustCompile(`(^| )(I|me|my)\b`)
		check := func(words string) {
			if firstPerson.MatchString(words) {
				t.Errorf("would be about somebody else in each mouth: %s", words)
			}
			if !clause.MatchString(words) || len(words) > longestRumor {
				t.Errorf("want a clause of at most %d characters, with no capital or stop: %s", longestRumor, words)
			}
		}
		for _, theme := range s.pack.Themes {
			check(theme.Words)
		}
		s.walk(func(heading string, l *line, _ bool) {
			if isClause(heading) {
				check(strings.Join(l.parts, "{"))
			}
		})
	})
}

// A version may have two parts, as in "the corn forgives, and we eat it anyway".
func TestOnlyAPlainClauseFollowsIfOrWhether(t *testing.T) {
	eachScript(t, func(t *testing.T, s *script) {
		for _, theme := range s.pack.Themes {
			if strings.Contains(theme.Words, ",") {
				t.Errorf(`does not read after "in case": %s`, theme.Words)
			}
		}
		nested := regexp.MustCompile(`(?i)\b(if|whether|or not|given that|seeing as|in case) \{(rumor|mine)\{|\{(rumor|mine)\{, (and|but|then)`)
		s.walk(func(heading string, l *line, _ bool) {
			if text := strings.Join(l.parts, "{"); nested.MatchString(text) || kindOf(heading) == "seed" && strings.Contains(text, ",") {
				t.Errorf("%s: needs a clause in one part: %s", heading, text)
			}
		})
	})
}

func TestEveryQuestionInAnExchangeHasAnAnswer(t *testing.T) {
	eachScript(t, func(t *testing.T, s *script) {
		s.walk(func(heading string, l *line, reply bool) {
			if kind := kindOf(heading); (reply || kind == "chat" || kind == "hear") && l.move == world.Ask && len(l.replies) == 0 {
				t.Errorf("%s: nobody answers: %s", heading, l.text())
			}
		})
	})
}

func TestBoltNeitherContractsNorUsesAQuestionMark(t *testing.T) {
	casual := regexp.MustCompile(`[?!]|n't|'(ll|re|ve|m|d)\b|(?i:\b(it|that|there|what)'s)`)
	theScript().walk(func(heading string, l *line, _ bool) {
		if text := l.text(); l.spokenBy(voice{speakerOf(worldtest.Bolt)}) && casual.MatchString(text) {
			t.Errorf("%s: out of voice: %s", heading, text)
		}
	})
}

// Two lines count as one shape if most of their words are the same, so rewording adds nothing.
func TestEachBotHasHundredsOfDistinctShapes(t *testing.T) {
	const want = 350
	distinct := map[speaker][][]string{}
	theScript().walk(func(heading string, l *line, reply bool) {
		if l.spokenBy(anyone) || !inBubble(heading, reply) || kindOf(heading) == "reflect" {
			return
		}
		words, kept := l.wordSet(), distinct[l.who[0]]
		if !slices.ContainsFunc(kept, func(other []string) bool { return alike(words, other) }) {
			distinct[l.who[0]] = append(kept, words)
		}
	})
	for _, who := range worldtest.Four {
		n := len(distinct[speakerOf(who)])
		if t.Logf("%s: %d spoken shapes", who, n); n < want {
			t.Errorf("%s has too few: want %d", who, want)
		}
	}
}

func (l *line) text() string { return strings.Join(l.parts, " ") }

func (l *line) wordSet() []string {
	return slices.Compact(slices.Sorted(slices.Values(world.Words(l.text()))))
}

// alike reports whether two sorted sets of words share more than half of the larger.
func alike(a, b []string) bool {
	most, shared := max(len(a), len(b)), 0
	for len(a) > 0 && len(b) > 0 {
		switch strings.Compare(a[0], b[0]) {
		case 0:
			a, b, shared = a[1:], b[1:], shared+1
		case -1:
			a = a[1:]
		default:
			b = b[1:]
		}
	}
	return 2*shared > most
}

func TestEveryThemeAndHappeningHasItsLines(t *testing.T) {
	has := func(heading string, who world.Key) {
		if !slices.ContainsFunc(theScript().pools[heading], func(l *line) bool { return l.spokenBy(voice{0, speakerOf(who)}) }) {
			t.Errorf("%s has no line under == %s", who, heading)
		}
	}
	if len(towns.Grokbox().Themes) < 60 {
		t.Errorf("only %d themes", len(towns.Grokbox().Themes))
	}
	for _, theme := range towns.Grokbox().Themes {
		for _, who := range worldtest.Four {
			has("version "+string(theme.Key), who)
			has("hear "+string(theme.Key), who)
			has("dwell "+string(theme.Key), who)
		}
	}
	for tag, h := range theScript().happenings() {
		for _, who := range h.Who {
			has("memory "+tag, who)
			has("reflect "+tag, who)
			if tag != string(world.TagUnfinished) {
				has("then "+tag, who)
			}
		}
	}
}

func TestNoLineWaitsForSomethingThatCannotHappen(t *testing.T) {
	eachScript(t, func(t *testing.T, s *script) {
		all := s.happenings()
		social := []world.Tag{
			world.TagTalk, world.TagQuarrel, world.TagGift, world.TagRefused, world.TagHearsay, world.TagOverheard, world.TagKept,
			world.TagStoodUp, world.TagBroke, world.TagFollowed, world.TagTrailed, world.TagVigil, world.TagNote, world.TagMeeting, world.TagCourtship, world.TagPast, world.TagSighting, world.TagUnfinished,
			world.TagGave, world.TagRift, world.TagMended, world.TagRitual, world.TagCustom, world.TagNamed, world.TagRuled,
		}
		check := func(tag string) {
			if slices.Contains(vocabulary["seen"], tag) {
				return
			}
			if _, ok := all[tag]; !ok && tag != "turning" && s.pack.Outcome(world.Tag(tag)) == nil && !slices.Contains(social, world.Tag(tag)) {
				t.Errorf("no memory has the tag %q", tag)
			}
		}
		s.walk(func(heading string, l *line, _ bool) {
			switch kind, key, _ := strings.Cut(heading, " "); {
			case key != "" && (kind == "memory" || kind == "reflect" || kind == "seed" || kind == "then" || kind == "recall" && key != "lost" && key != "changed"):
				check(key)
			case (kind == "version" || kind == "dwell" || kind == "hear") && key != "" && key != "misheard" && s.pack.Theme(world.Tag(key)).Key == "" &&
				defaultScript().pack.Theme(world.Tag(key)).Key == "": // a pack with themes of its own still inherits the default's lines
				t.Errorf("== %s names no theme", heading)
			}
			for _, n := range l.needs {
				if n.key == "knows" {
					for _, tag := range n.values {
						check(tag)
					}
				}
			}
		})
	})
}

func scriptOf(text string) (*script, error) {
	p := *original
	p.Script.Files = []pack.File{{Name: "lines/test.txt", Text: text}}
	return readScript(&p)
}

func TestAMistakeInTheScriptIsNamedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"spark: Hello.":                          "test.txt:1: this comes before any heading",
		"== chat\nsprak: Hello.":                 `test.txt:2: "sprak" is no person, temperament or role: did you mean spark?`,
		"== chat\nspark Hello.":                  "write a line as",
		"== chat\nspark loudly: Hello.":          `"loudly" is not a mark`,
		"== chat\nspark at=moon: Hello.":         `"moon" is not a place`,
		"== chat\nspark mood=smug: Hello.":       `mood cannot be "smug"`,
		"== chat\nspark tide=low: Hello.":        `"tide" is not a condition`,
		"== chat at=moon":                        `test.txt:1: "moon" is not a place`,
		"== chat\nspark weight=0: Hello.":        "a weight is a whole number",
		"== chat\nspark: Hello {them}.":          "there is no slot {them}",
		"== chat\nspark: Hello {you.":            "not closed",
		"== chat\nspark: Hello.\n     bolt: No.": "test.txt:3: indent a reply by two spaces",
		"== chat\nspark: Hello.\n\tbolt: No.":    "test.txt:3: indent a reply by two spaces",
		"== chat\nspark: Hello.\nspark: Hello.":  "here twice",
	} {
		if _, err := scriptOf(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestAScriptSavedOnWindowsReadsTheSame(t *testing.T) {
	s, err := scriptOf("== chat \r\nspark: Hello? \r\n\r\n--\r\nbolt: Present.\r\n")
	if err != nil {
		t.Fatal(err)
	}
	hello := s.pools["chat"][0]
	if got := hello.fill(nil) + hello.replies[0].fill(nil); got != "Hello?Present." || hello.move != world.Ask {
		t.Errorf("got %q, as %s", got, hello.move)
	}
}

func FuzzReadScript(f *testing.F) {
	f.Add("== chat\nspark at=well|inn mood!=glad + weight=3: Have [a {you}]?\n  bolt accept: {here}.\n--\nroot go=rows: Mm.")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := scriptOf(text)
		if err != nil {
			return
		}
		for _, l := range s.shapes {
			if filled := l.fill(pairs{{"you", "Bolt"}}); strings.ContainsAny(filled, "{}[]") || l.weight < 1 {
				t.Errorf("accepted %q with weight %d", filled, l.weight)
			}
		}
	})
}

func TestNobodyTellsOfThemselvesByName(t *testing.T) {
	for sentence, want := range map[string]string{
		"Ada laid the path.":         "I laid the path.",
		"Ada's hives made honey.":    "My hives made honey.",
		"Ben built Ada a shed.":      "Ben built me a shed.",
		"We hung a swing for Ada.":   "We hung a swing for me.",
		"Ada finds a wall.":          "Ada finds a wall.",
		"Ada and Ben built a wall.":  "Ada and Ben built a wall.",
		"Adam left, and Ada stayed.": "Adam left, and Ada stayed.",
	} {
		if got := withPronouns(sentence, "Ada", "I", "My", "me"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAHeadingsConditionsHoldForItsLinesAndNotTheirReplies(t *testing.T) {
	s, err := scriptOf("== chat at=well\nspark: Deep.\n  spark: Very.\n== chat\nspark: Flat.")
	if err != nil {
		t.Fatal(err)
	}
	deep, flat := s.pools["chat"][0], s.pools["chat"][1]
	for place, want := range map[string]bool{"well": true, "inn": false} {
		fits := func(l *line) bool { return l.fits(pairs{{"at", place}}, nil, world.MaxBubble) }
		if fits(deep) != want || !fits(deep.replies[0]) || !fits(flat) {
			t.Errorf("at the %s: %t, its reply %t, the next pool's %t", place, fits(deep), fits(deep.replies[0]), fits(flat))
		}
	}
}
