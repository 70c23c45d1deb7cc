package prompt

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"grokbox/world"
)

// A label, such as R2, names an item by its place in one of the cue's lists. So a model
// never sees an event's ID, and can cite only what its own cue holds.
const (
	memoryLetter  = "M"
	rumorLetter   = "R"
	promiseLetter = "P"
	opinionLetter = "N"
)

var labelPattern = regexp.MustCompile(`(?i)^\W*([MRPN])(\d{1,2})\b`)

func label(letter string, index int) string { return letter + strconv.Itoa(index+1) }

// labelOf returns the label of a subject that the cue holds, or "".
func labelOf(cue *world.Cue, s world.Subject) string {
	letter, index := "", -1
	switch s.Topic {
	case world.AboutMemory:
		letter, index = memoryLetter, slices.IndexFunc(cue.Memories, func(m world.Memory) bool { return m.ID == s.ID && readable(cue, m) })
	case world.AboutRumor:
		letter, index = rumorLetter, slices.IndexFunc(cue.Beliefs, func(b world.Belief) bool { return b.Rumor == s.ID })
	case world.AboutPromise:
		letter, index = promiseLetter, slices.IndexFunc(cue.Promises, func(p world.Promise) bool { return p.ID == s.ID })
	case world.AboutRule, world.AboutName:
		letter, index = opinionLetter, slices.IndexFunc(cue.Opinions, func(n world.Opinion) bool { return n.ID == s.ID })
	}
	if index < 0 {
		return ""
	}
	return label(letter, index)
}

// labelled returns the subject that text begins by naming, if the cue holds it.
func labelled(cue *world.Cue, text string) (world.Subject, bool) {
	match := labelPattern.FindStringSubmatch(text)
	if match == nil {
		return world.Subject{}, false
	}
	n, _ := strconv.Atoi(match[2]) // two digits at most
	switch letter, i := strings.ToUpper(match[1]), n-1; {
	case i < 0:
	case letter == memoryLetter && i < len(cue.Memories) && readable(cue, cue.Memories[i]):
		return cue.Memories[i].Subject(), true
	case letter == rumorLetter && i < len(cue.Beliefs):
		return cue.Beliefs[i].Subject(), true
	case letter == promiseLetter && i < len(cue.Promises):
		return cue.Promises[i].Subject(), true
	case letter == opinionLetter && i < len(cue.Opinions):
		opinion := cue.Opinions[i]
		return world.Subject{Topic: opinion.Kind, ID: opinion.ID, Words: opinion.Words, Stance: opinion.Stance}, true
	}
	return world.Subject{}, false
}
