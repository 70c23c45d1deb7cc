package tui

import (
	"grokbox/palettes"
	"grokbox/tui/text"
	"grokbox/world"
)

var aboutTheTown = []struct{ heading, words string }{
	{"The seal", "There is no chat box. Nothing that you press reaches them. " +
		"Each has a mind of its own, and learns of the others only by sight, speech and rumor."},
	{"Time", "A day is six real minutes, and everyone who is watching sees the same moment. " +
		"Talk is thickest in the square at noon and at the inn in the evening. " +
		"At night each boils the day down to one sentence, which may be wrong."},
	{"Minds", "A mind holds only so many memories, and forgets the rest. The header says what is thinking: " +
		"a language model, the offline mind, or the offline mind as a fallback while a model cannot be had."},
	{"Rumors", "Each day an idea forms in one mind. It changes as it is retold, " +
		"bends evening walks toward the place that it names, and may end as a ritual."},
	{"Marks in the log", "◆ is a rumor, ○ a reflection and ► a turning point."},
}

func writeAbout(page *text.Page, snap *world.Snapshot, invite string) {
	page.Wrap(text.Plain(snap.Setting.Premise).Bold())
	page.Heading("The people")
	for _, who := range snap.Stage {
		page.Add(text.Name(snap.State, who.Key), text.Dim(", "+who.Trade+", lives "+snap.Site(who.Home).At))
	}
	for _, part := range aboutTheTown {
		page.Heading(part.heading)
		page.Wrap(text.Plain(part.words))
	}
	for _, passage := range snap.Setting.About {
		page.Heading(passage.Heading)
		page.Wrap(text.Plain(passage.Text))
	}
	if invite != "" {
		page.Heading("Bring someone")
		page.Wrap(text.In(palettes.Good, invite))
	}
}
