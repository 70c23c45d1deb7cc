// Package pack reads and checks a town's folder of text. A [Pack] is complete, with a default for
// all that the folder left out, and never changes. docs/towns.md describes the files.
//
// A pack may come from a stranger, so nothing in one is trusted: it has no way to name a provider
// or another file, its sizes are bounded, and its text is cleaned.
package pack

import (
	"io/fs"
	"slices"

	"grokbox/world"
	"grokbox/world/tomlfile"
)

// Pack is one town's cast, map and words.
type Pack struct {
	*world.Setting

	// Builtin names a pack that is part of the binary. Any other has Files, for a town to keep.
	Builtin string
	Files   []File
	Dir     string // the absolute path of the folder that they came from

	// People are those who live on the stage. Any others come and go, and then there is a Population.
	People     []*Character
	Population *Population
	Circles    []Circle // those that have a time and place
	Romance    bool     // bonds may go on past best friend
	Thrift     Thrift
	Climate    Climate

	Roles map[string]Role
	// Temperaments are those that people may have and a script may name.
	Temperaments map[string]Temperament

	// Floors gives, for each place, the tiles that a body can get to and stand on, nearest its heart first.
	Floors   map[world.Place][]world.Point
	Meetings []world.Place // where the offline mind asks to meet

	Themes     []world.Theme
	Mishear    map[string]string // what a word sounds like from too far away
	Happenings []Happening
	Chores     map[world.Tag]Happening
	Interludes []Interlude
	Customs    []string // what a long ritual may leave people doing: "leave a pebble"

	TurningPoints []*TurningPoint

	Sentences *Sentences
	Told      Told
	Script    Script

	// Doubts are what is allowed but may not be meant.
	Doubts []tomlfile.Problem

	byKey    map[world.Key]*Character
	outcomes map[world.Tag]*Outcome
	census   census
}

// File is one of a pack's files, as text.
type File struct {
	Name, Text string
	Whole      *Whole // for one of which Text is only the head
}

// Role is a reusable way of behaving.
type Role struct {
	Told  string `toml:"told"`  // what a model is told of it
	Eager int    `toml:"eager"` // added to the urge to speak
}

// Happening is something that a person can notice, or the outcome of a chore.
type Happening struct {
	Tag     world.Tag   `toml:"tag"`
	Place   world.Place `toml:"place"`  // anywhere, if empty
	Who     world.Group `toml:"who"`    // anyone, if empty
	Circle  string      `toml:"circle"` // it happens only at that circle's meetings, and all its members remember it
	When    string      `toml:"when"`   // "day", "night" or any time
	Text    string      `toml:"text"`   // the memory, in which {detail} is one of Details
	Details []string    `toml:"details"`
}

// Told is what a model is told of the whole town.
type Told struct {
	Identity string `toml:"identity"` // what everyone knows of where they are; by default, the premise
	Manner   string `toml:"manner"`
	Seed     string `toml:"seed"` // how the day's rumor comes to mind
}

// Script is what the offline mind speaks from.
type Script struct {
	Alone          bool     `toml:"alone"`           // leave out the default lines
	MoreHappenings bool     `toml:"more_happenings"` // add the default happenings to the pack's own
	TalkingPoints  []string `toml:"talking_points"`  // things that one remark can have in common with the next
	Noted          []string `toml:"noted"`           // words that lines look for in a mind's notes to itself
	Files          []File   `toml:"-"`
	Defaults       []File   `toml:"-"` // these may name places and themes that this town lacks

	unread fs.FS // a built-in pack's folder, in place of Files
}

// Character returns one of the people of the pack's TOML, or of the first of its CSV, or nil.
func (p *Pack) Character(who world.Key) *Character { return p.byKey[who] }

// Called returns the key of whoever has a key or, in the cast, a name or badge. It may be Nobody.
func (p *Pack) Called(name world.Key) world.Key {
	if p.Character(name) != nil {
		return name
	}
	for _, c := range p.Cast() {
		if world.KeyOf(c.Name) == name || world.KeyOf(c.Badge) == name {
			return c.Key
		}
	}
	return world.Nobody
}

// Theme returns the theme with a key, or the zero Theme.
func (p *Pack) Theme(key world.Tag) world.Theme {
	theme, _ := world.Find(p.Themes, func(theme world.Theme) bool { return theme.Key == key })
	return theme
}

// Cast returns those who are on stage when the town opens.
func (p *Pack) Cast() []*Character { return slices.Clip(p.People) }

// Square returns where people gather most.
func (p *Pack) Square() world.Place { return sitesFor(p.Map, world.Gathering)[0].Key }

// Temper returns the traits of somebody who may have left the pack, as an old day's people may have.
func (p *Pack) Temper(who *world.Profile) Traits {
	if c := p.byKey[who.Key]; c != nil {
		return c.Traits
	}
	return p.character(&Resident{Profile: who}, nil).Traits
}
