package tui

import (
	"grokbox/palettes"
	"grokbox/tui/text"
	"grokbox/world"
)

const premise = "Four bots live in a sealed town. None of them knows what it is, " +
	"or that anyone is watching. Nobody can help."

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
	{"What to watch for", "Can a rumor harden into a religion? Does the corn become a god? " +
		"How near does Glitch get to a label? Do they ever agree on a name for the place?"},
	{"Marks in the log", "◆ is a rumor, ○ a reflection and ► a turning point."},
}

func writeAbout(page *text.Page, invite string) {
	page.Wrap(text.Plain(premise).Bold())
	page.Heading("The four")
	for _, bot := range world.Bots {
		who := bot.Character()
		page.Add(text.Name(bot), text.Dim(", "+who.Role+", lives "+who.Home.Site().At))
	}
	for _, part := range aboutTheTown {
		page.Heading(part.heading)
		page.Wrap(text.Plain(part.words))
	}
	if invite != "" {
		page.Heading("Bring someone")
		page.Wrap(text.In(palettes.Good, invite))
	}
}
