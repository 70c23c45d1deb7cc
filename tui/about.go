package tui

import (
	"cmp"
	"fmt"

	"grokbox/palettes"
	"grokbox/tui/text"
	"grokbox/world"
)

const kindsOfMind = "Scripted minds choose among written lines. Model minds are a language model, " +
	"and the script stands in when it cannot be had."

func writeAbout(page *text.Page, snap *world.Snapshot, invite string) {
	setting := snap.Setting
	part := func(heading, words string) {
		page.Heading(heading)
		page.Wrap(text.Plain(words))
	}
	page.Wrap(text.Plain(cmp.Or(setting.Premise, setting.Name)).Bold())
	for _, passage := range setting.About {
		part(passage.Heading, passage.Text)
	}
	writePeople(page, snap)
	const learning = " Each has a mind of their own, and learns of the others only by sight, speech and rumor."
	if setting.Open {
		part("An open town", "Its operators may talk with its people, in private. Nothing that a spectator presses reaches them."+learning)
	} else {
		part("The seal", "There is no chat box. Nothing that you press reaches them."+learning)
	}
	part("Time", "A day is six real minutes, and everyone who is watching sees the same moment. "+
		"At night each boils the day down to one sentence, which may be wrong.")
	for _, fixture := range setting.Timetable {
		page.Hang(clock(fixture.Hour.Ticks()), text.Plain(fixture.Text))
	}
	if setting.MemoryCap > 0 {
		part("Minds", fmt.Sprintf("A mind holds %d memories, and the faintest fade. %s", setting.MemoryCap, kindsOfMind))
	} else {
		part("Minds", "Memories last: one that is out of mind can come back when something calls it up. "+kindsOfMind)
	}
	part("Rumors", "An idea forms in one mind. It changes as it is retold, bends evening walks toward the place that it names, and may end as a ritual.")
	if invite != "" {
		page.Heading("Bring someone")
		page.Wrap(text.In(palettes.Good, invite))
	}
}

func writePeople(page *text.Page, snap *world.Snapshot) {
	page.Heading("The people")
	if snap.Population > 0 {
		page.Wrap(text.Plain(figure(snap.Population) + " live here, and a few at a time are on stage. Press / to find anyone and read their mind."))
		return
	}
	for _, who := range snap.Stage {
		about := ", lives " + snap.Site(who.Home).At
		if who.Trade != "" {
			about = ", " + who.Trade + about
		}
		page.Flow(nil, indent(2), text.Name(snap.State, who.Key), text.Dim(about))
	}
}
