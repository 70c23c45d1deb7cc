package pack

import (
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"grokbox/world"
)

// Sentence is text with slots: "Saw {other} {at}."
type Sentence string

// Slots is what a sentence is filled from.
type Slots struct {
	Who, Other, Words string
	Count             int
	Site              *world.Site // for {place} and {at}
}

// Fill returns the sentence with its slots filled. What goes into a slot is never read as one.
func (s Sentence) Fill(with Slots) string {
	var text strings.Builder
	for rest := string(s); rest != ""; {
		var before, slot string
		before, rest, _ = strings.Cut(rest, "{")
		slot, rest, _ = strings.Cut(rest, "}")
		text.WriteString(before)
		text.WriteString(with.get(slot))
	}
	return text.String()
}

func (s *Slots) get(slot string) string {
	switch slot {
	case "who":
		return s.Who
	case "other":
		return s.Other
	case "words":
		return s.Words
	case "count":
		return strconv.Itoa(s.Count)
	case "place":
		return s.Site.Name
	case "at":
		return s.Site.At
	}
	return ""
}

// List returns names as prose: "Ada, Ben and Cy".
func (s *Sentences) List(names ...string) string {
	if last := len(names) - 1; last > 0 {
		return s.And.Fill(Slots{Who: strings.Join(names[:last], ", "), Other: names[last]})
	}
	return strings.Join(names, "")
}

// Span returns a number of days in words.
func (s *Sentences) Span(days int) string {
	if days == 1 {
		return s.Day.Fill(Slots{})
	}
	return s.Days.Fill(Slots{Count: days})
}

// Rung returns one who stands on a rung: "a friend".
func (s *Sentences) Rung(rung world.Rung) string {
	return [...]Sentence{s.Stranger, s.Acquaintance, s.Friend, s.CloseFriend, s.BestFriend}[min(rung, world.BestFriend)].Fill(Slots{})
}

// Grown returns the sentence for somebody's growing into a manner.
func (s *Sentences) Grown(manner world.Manner) Sentence {
	return [...]Sentence{s.Trusting, s.Guarded, s.Devout, s.Doubting, s.Hopeful, s.Gloomy, s.Restless, s.Settled}[slices.Index(world.Manners, manner)]
}

var slotPattern = regexp.MustCompile(`\{[^}]*\}?`)

// checkSentences makes sure that the rules can fill every slot.
func (l *loader) checkSentences() {
	own, alike := reflect.ValueOf(l.doc.Sentences), strings.NewReplacer("{at}", "{place}")
	for field, original := range reflect.ValueOf(l.english).Fields() {
		key, text := field.Tag.Get("toml"), own.FieldByIndex(field.Index).String()
		if text == original.String() {
			continue
		}
		if text == "" || (limited{text, world.MaxLine}).over() {
			l.Addf(l.entryAt("sentences", key), "%s must have from 1 to %d characters", key, world.MaxLine)
		}
		for _, slot := range slotPattern.FindAllString(text, -1) {
			if !strings.HasSuffix(slot, "}") || !strings.Contains(alike.Replace(original.String()), alike.Replace(slot)) {
				l.Addf(l.entryAt("sentences", key), "%s has no slot %s: in English it is %q", key, slot, original.String())
			}
		}
	}
}
