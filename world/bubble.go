package world

import "unicode/utf8"

// Bubble is what hangs over a body's head.
type Bubble struct {
	Text       string // at most MaxBubble characters, in the case that it was said in
	From       Tick
	Until      Tick
	Source     Source
	Rumor      bool
	Reflection bool  // thought, not spoken
	Hearers    Group // empty when said to nobody
}

// Bubble returns the mind's bubble at a tick, if it has one.
func (m *Mind) Bubble(now Tick) (Bubble, bool) {
	if line := m.LastLine(); line != nil && now < line.Until {
		return Bubble{
			Text: Clip(line.Text, MaxBubble), From: line.Tick, Until: line.Until, Source: line.Source,
			Rumor: line.Subject.Topic == AboutRumor, Hearers: line.Hearers,
		}, true
	}
	if r := &m.Reflection; r.Text != "" && now < r.Tick+ReadingTime(r.Text) {
		return Bubble{
			Text: Clip(r.Text, MaxBubble), From: r.Tick, Until: r.Tick + ReadingTime(r.Text), Source: r.Source, Reflection: true,
		}, true
	}
	return Bubble{}, false
}

// ReadingTime gives a reader a second and a half to find a bubble, then 20 characters a second.
func ReadingTime(text string) Tick {
	return 15 + Tick(min(utf8.RuneCountInString(text), MaxBubble))/2
}
