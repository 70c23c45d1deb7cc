package world

import (
	"slices"
	"strings"
)

// shortPhrase is the length below which a phrase turns up inside other texts by chance.
const shortPhrase = 12

// phrase returns what hides the excerpt, or "" if it has no words. A short sentence goes in quotation
// marks, which hide it only where it stands alone or is quoted: striking "No." must not take every line
// that has the word. A name or a rumor is said within other sentences, so it is hidden there however short.
func (x Excerpt) phrase() string {
	phrase := Gist(x.Text)
	if phrase != "" && len(phrase) < shortPhrase && x.Topic != AboutRumor && x.Topic != AboutName {
		return quote(phrase)
	}
	return phrase
}

// holds reports whether a text, in lower case, holds a phrase.
func holds(text, phrase string) bool {
	bare := strings.Trim(phrase, `"`)
	switch {
	case !strings.Contains(text, bare):
		return false
	case bare != phrase:
		return slices.ContainsFunc(strings.Split(text, `"`), func(part string) bool { return Gist(part) == bare })
	}
	return len(phrase) >= shortPhrase || strings.ContainsFunc(phrase, Unspaced) || strings.Contains(spaced(text), spaced(phrase))
}

// spaced returns the words of a text with a space on each side of each.
func spaced(text string) string {
	return " " + strings.Join(Words(text), " ") + " "
}

// Quoted returns the words that a beat about the rumor repeats.
func (r *Rumor) Quoted() Subject { return Subject{Topic: AboutRumor, Words: r.Words()} }

// Quoted returns the words that a beat about the proposal repeats.
func (p *Proposal) Quoted() Subject { return Subject{Topic: p.Kind, Words: p.Words} }

// quoted returns the words of a mind's that the memory repeats, if it repeats any.
func (m Memory) quoted() Subject {
	switch m.Tag {
	case TagHearsay, TagOverheard, TagVigil, TagRitual:
		return Subject{Topic: AboutRumor, Words: m.Detail}
	case TagNamed:
		return Subject{Topic: AboutName, Words: m.Detail}
	case TagTalk, TagQuarrel, TagGift, TagGave, TagRift, TagMended, TagRuled, TagRefused, TagUnfinished:
		return Subject{Words: m.Detail}
	}
	return Subject{}
}
