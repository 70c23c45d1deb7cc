package world

import (
	"slices"
	"strings"
)

// shortPhrase is the length below which a phrase turns up inside other texts by chance.
const shortPhrase = 12

// Phrases returns what striking the event must hide: its own words, and any that it quotes. It is
// empty if the event has no words.
func (e *Event) Phrases(mishear map[string]string) Strikes {
	switch {
	case e.Line != nil:
		return append(sentences(e.Line.Text, e.Line.Thought), e.Line.Subject.phrases(mishear)...)
	case e.Reflection != nil:
		return sentences(e.Reflection.Text, e.Reflection.Thought)
	case e.Memory != nil:
		return append(sentences(e.Memory.Text), e.Memory.quoted().phrases(mishear)...)
	case e.Telling != nil:
		return Subject{Topic: AboutRumor, Words: e.Telling.Words}.phrases(mishear)
	case e.Thought != nil:
		return sentences(e.Thought.Text)
	}
	return append(sentences(e.Text), e.Quotes.phrases(mishear)...)
}

// sentences returns texts as phrases. A short one goes in quotation marks, which hide it only where
// it stands alone or is quoted: striking "No." must not take every line that has the word.
func sentences(texts ...string) Strikes {
	return Mapped(gists(texts), func(phrase string) string {
		if len(phrase) < shortPhrase {
			return quote(phrase)
		}
		return phrase
	})
}

// phrases returns a subject's words. A name or a rumor is said within other sentences, so it is
// hidden there however short it is.
func (s Subject) phrases(mishear map[string]string) Strikes {
	switch s.Topic {
	case AboutRumor:
		return gists(misheardForms(s.Words, mishear))
	case AboutName:
		return gists([]string{s.Words})
	}
	return sentences(s.Words)
}

func gists(texts []string) []string {
	return Only(Mapped(texts, Gist), func(phrase string) bool { return phrase != "" })
}

// misheardForms returns a rumor's words, and what eavesdroppers may have made of them.
func misheardForms(text string, mishear map[string]string) []string {
	const most = 32
	forms := [][]string{strings.Fields(text)}
	for i, word := range forms[0] {
		if sound := mishear[word]; sound != "" && len(forms) < most {
			for _, form := range forms {
				forms = append(forms, slices.Replace(slices.Clone(form), i, i+1, sound))
			}
		}
	}
	return Mapped(forms, func(words []string) string { return strings.Join(words, " ") })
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
	return len(phrase) >= shortPhrase || strings.Contains(spaced(text), spaced(phrase))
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
	case TagHearsay, TagOverheard, TagVigil:
		return Subject{Topic: AboutRumor, Words: m.Detail}
	case TagTalk, TagQuarrel, TagGift, TagRefused, TagUnfinished:
		return Subject{Words: m.Detail}
	}
	return Subject{}
}
