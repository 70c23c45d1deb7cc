package offline

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"grokbox/world"
	"grokbox/world/pack"
)

// This file lifts phrases out of a pack's own prose. Where the grammar is in doubt it gives nothing,
// and the lines that need the phrase are passed over.

// town is what lines may say of a town as a whole.
type town struct {
	size       string
	onStage    int
	premise    string // its first sentence
	oddity     string // the clause after its "where"
	surnames   bool   // most people have two names
	firstNames map[string]int
}

func townOf(p *pack.Pack) town {
	t := town{size: "small", onStage: len(p.Cast()), premise: firstSentence(p.Premise), firstNames: map[string]int{}}
	if p.Population != nil {
		t.size, t.onStage = "large", p.Population.Stage
	} else if t.onStage == 2 {
		t.size = "pair"
	}
	if _, clause, found := strings.Cut(t.premise, " where "); found && strings.Count(clause, " ") > 1 && !strings.ContainsAny(clause, `,;:"`) {
		t.oddity = strings.TrimRight(clause, ".!")
	}
	twoNames := 0
	for _, c := range p.Cast() {
		if first, _, found := strings.Cut(c.Name, " "); !slices.Contains(titles, strings.ToLower(first)) {
			if t.firstNames[first]++; found {
				twoNames++
			}
		}
	}
	t.surnames = p.Population != nil || 3*twoNames >= 2*len(p.Cast())
	return t
}

// sentences splits prose at its stops, but not at those of "Dr." or an initial.
func sentences(text string) (all []string) {
	start := 0
	for i := 1; i < len(text); i++ {
		if text[i] != ' ' || !strings.ContainsRune(".?!", rune(text[i-1])) {
			continue
		}
		word := text[strings.LastIndexByte(text[:i], ' ')+1 : i-1]
		if len(word) > 3 || word == strings.ToLower(word) {
			all, start = append(all, text[start:i]), i+1
		}
	}
	return append(all, text[start:])
}

func firstSentence(text string) string { return sentences(text)[0] }

// private reports whether somebody would keep a thing about themselves to themselves.
func private(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(privacies, func(sign string) bool { return strings.Contains(text, sign) })
}

var privacies = []string{"secret", "crush", "in love", "never told", "nobody knows", "no one knows", "hides", "hiding", "pretend"}

const (
	longestDeed = 52 // which leaves room in the bubble for the shorter ways of owning to one
	tradeWords  = 3
)

// asides begin the part of a sentence that the rest can do without.
var asides = regexp.MustCompile(`[;:]|,? (who|because|but|though|although|which|while) |, (and|when|so) `)

// calling matches "is a baker" and "A baker who never sleeps", and parts the two.
var calling = regexp.MustCompile(`^(?:is an?|An?) ([^,;:]+?)(?:,? who (.+))?$`)

// readBio returns what a bio says of somebody: deeds, which read after "the one who", and any trade.
func readBio(self *world.Profile) (deeds []string, trade string) {
	for _, sentence := range sentences(self.Bio) {
		if sentence = strings.TrimRight(sentence, ".!"); private(sentence) || strings.ContainsAny(sentence, `"?`) {
			continue
		}
		deed := predicate(sentence, self.Name)
		if parts := calling.FindStringSubmatch(cmp.Or(deed, sentence)); parts != nil {
			if trade == "" && deed != "" && strings.Count(parts[1], " ") < tradeWords {
				trade = parts[1]
			}
			deed = predicate(parts[2], self.Name)
		}
		if len(deed) > longestDeed {
			if at := asides.FindStringIndex(deed); at != nil {
				deed = deed[:at[0]]
			}
		}
		if len(deed) <= longestDeed && strings.Contains(deed, " ") {
			deeds = append(deeds, deed)
		}
	}
	return deeds, trade
}

var (
	youAnd  = regexp.MustCompile(`^You and ((?:\p{Lu}\pL+ ?)+) `)
	youToMe = strings.NewReplacer("You are ", "I am ", "You were ", "I was ", "You're ", "I'm ", "You'", "I'", "Your ", "My ", "You ", "I ",
		" your ", " my ", " you've ", " I've ", " you're ", " I'm ")
	addressed = regexp.MustCompile(`(?i)\byou(rs?|rself)?\b|^I and |^I .* and (are|were) `)
)

// firstPerson turns a memory that is addressed to its owner into their own words. A "you" that could
// be either "I" or "me" leaves it as it is.
func firstPerson(sentence string) string {
	own := youToMe.Replace(youAnd.ReplaceAllString(sentence, "$1 and I "))
	if addressed.MatchString(own) {
		return sentence
	}
	return own
}

// predicate returns a sentence about somebody from its verb on, or "".
func predicate(sentence, name string) string {
	first, _, _ := strings.Cut(name, " ")
	for _, subject := range []string{name, first, "He", "She"} {
		if rest, found := strings.CutPrefix(sentence, subject+" "); found {
			sentence = rest
			break
		}
	}
	words := strings.Fields(strings.ToLower(sentence))
	if len(words) > 2 && slices.Contains(adverbs, words[0]) {
		words = words[1:]
	}
	// "Runs of luck" and "Plays are her life" begin with no verb.
	if len(words) < 2 || !verbs[words[0]] || slices.Contains([]string{"is", "are", "was", "were", "of"}, words[1]) && words[0] != "thinks" {
		return ""
	}
	return world.WithFirst(sentence, unicode.ToLower)
}

var adverbs = strings.Fields("always never still once often rarely only mostly usually sometimes")

var verbs = func() map[string]bool {
	all := map[string]bool{}
	for verb := range strings.FieldsSeq(`is was has had can cannot can't does doesn't did didn't will won't would used
		answers argues arrives asks bakes believes borrows brews brings builds buys cares carries carves catches checks cleans climbs
		collects comes complains cooks counts cuts dances delivers digs distrusts draws dreams drinks drives eats enjoys expects fears
		feeds finds fishes fixes flies forgets gets gives goes grows guards hates hears helps herds hopes hums hunts keeps knits knows
		leads learns lends lights likes listens lives looks loses loves maintains makes manages means mends minds misses needs notices
		opens organises organizes owes owns paints picks plans plays polishes prefers preaches reads refuses remembers repairs rides rings
		rows runs sails says sees sells serves sews sings sits sleeps speaks spends studies sweeps swims takes talks teaches tells tends
		thinks travels treats tries trusts tunes waits walks wants washes watches wears weaves wishes works worries writes
		arrived bought built came fell flew fought found gave grew inherited kept knew left lived lost made married moved opened owned
		played ran sailed sang saw served sold spent stayed studied taught took went won worked wrote`) {
		all[verb] = true
	}
	return all
}()

// withArticle returns a trade as it reads after "I'm": "a baker". "Retired" and "Farming" name nobody.
func withArticle(trade string) string {
	first, _, _ := strings.Cut(trade, " ")
	if len(first) < 2 || first[1:] == strings.ToLower(first[1:]) { // but not "DJ"
		trade = world.WithFirst(trade, unicode.ToLower)
	}
	switch first = strings.ToLower(first); {
	case trade == "" || strings.HasSuffix(trade, "ed") || strings.HasSuffix(trade, "ing") || first == "none":
		return ""
	case first == "a" || first == "an" || first == "the":
		return trade
	case strings.ContainsRune("aeiou", rune(first[0])) && !strings.HasPrefix(first, "uni"):
		return "an " + trade
	}
	return "a " + trade
}
