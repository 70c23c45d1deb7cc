package tui

import "grokbox/world"

// outline is all that a screen's layout and stills take from the town. Panes follow the rest by
// themselves. A seat never draws a screen whose outline is out of date, so no layout goes stale.
type outline struct {
	setting *world.Setting
	edition int64
	begun   bool // there has been a snapshot; a relay may have to wait for one
	grown   bool // the town is old enough for a digest

	cast      int   // how many want a card
	passing   bool  // people come and go, so no card can be anyone's own
	names     int64 // sums up the people whom the layout names
	away      bool  // the selected person is off stage
	panelRows int   // what a floating panel has to show
}

// outlineOf is also called from the seat's goroutine, on a copy of the view.
func (v *view) outlineOf(snap *world.Snapshot) outline {
	selected := snap.Person(v.selected)
	o := outline{
		setting: snap.Setting, edition: snap.Edition, begun: snap.Tick > 0, grown: snap.Tick >= young,
		cast: world.MaxStage, passing: snap.Population > 0, away: v.selected != world.Nobody && selected == nil,
	}
	switch {
	case !o.begun:
		return o
	case !o.passing:
		o.cast, o.names = len(snap.Stage), v.studio.lineupOf(snap).names
	case selected != nil:
		o.names = hashNames(selected)
	}
	o.panelRows = v.panelRows(snap, o)
	return o
}
