// Package figure draws people. It chooses their parts from a profile and their pose from a
// snapshot, and stacks the parts into sprites and portraits.
package figure

import (
	"cmp"
	"slices"
	"strings"

	"grokbox/palettes"
	"grokbox/world"
)

// none is how a look goes without hair, a hat or an extra.
const none = "none"

// Part is one key of a look.
type Part struct {
	Key     string
	Value   *string
	Choices []string
}

// Parts lists the keys of a look, with what each may be.
func Parts(album palettes.Album, l *world.Look) []Part {
	optional := func(prefix string) []string { return append(album.Named(prefix), none) }
	return []Part{
		{"art", &l.Art, album.Named("head.")},
		{"color", &l.Color, palettes.Hues[:]},
		{"skin", &l.Skin, palettes.Skins[:]},
		{"shape", &l.Shape, album.Named("shape.")},
		{"hair", &l.Hair, optional("hair.")},
		{"hair_color", &l.HairColor, palettes.Hairs[:]},
		{"hat", &l.Hat, optional("hat.")},
		{"clothes", &l.Clothes, album.Named("clothes.")},
		{"extra", &l.Extra, optional("extra.")},
		{"work", &l.Work, album.Named("act.")},
	}
}

// Known reports whether the part is left out or is one of its choices.
func (p Part) Known() bool { return *p.Value == "" || slices.Contains(p.Choices, *p.Value) }

// What chance picks from. A part that is listed twice is twice as likely, and the rest of the
// built-in ones come only by a hint or by name.
var (
	skins      = strings.Fields("fair warm olive brown deep")
	shapes     = strings.Fields("round pointed square")
	anyHair    = strings.Fields("crop parted spiky curls afro bob ponytail bun quiff shaggy crest")
	hisHair    = strings.Fields("crop parted spiky curls afro quiff shaggy crest bald")
	herHair    = strings.Fields("curls afro bob long ponytail bun pigtails braids parted")
	youngHair  = strings.Fields("black black chestnut chestnut auburn ginger blond")
	darkHair   = strings.Fields("black black black black auburn blond") // chestnut is lost on dark skin
	oldHair    = strings.Fields("grey snowy")
	hats       = strings.Fields("cap beanie straw top beret kerchief hood bowler rain")
	clothes    = strings.Fields("shirt stripes coat overalls vest")
	herClothes = strings.Fields("shirt stripes coat overalls dress dress")
	anyExtras  = strings.Fields("glasses scarf freckles none none none")
	hisExtras  = strings.Fields("glasses scarf beard moustache none none")
	herExtras  = strings.Fields("glasses scarf flower earrings freckles none none")
	anyWork    = strings.Fields("write hammer sweep")
)

const (
	hatPercent = 36
	oldAge     = 62
)

// trades gives what a word of a trade or a bio suggests. A word matches by its beginning.
var trades = []struct {
	stems string
	look  world.Look
}{
	{"baker bakes cook chef", world.Look{Hat: "chef", Clothes: "apron", Work: "cook"}},
	{"barista cafe innkeep bartend waiter waitress brewer", world.Look{Clothes: "apron", Work: "cook"}},
	{"grocer butcher shopkeep cleaner caretaker porter fishmonger", world.Look{Clothes: "apron", Work: "sweep"}},
	{"farmer gardener grower shepherd beekeep", world.Look{Hat: "straw", Clothes: "overalls", Work: "hoe"}},
	{"florist botanist", world.Look{Extra: "flower", Clothes: "apron", Work: "water"}},
	{"fisher angler nets trawler", world.Look{Hat: "rain", Work: "fish"}},
	{"sailor ferry boatman docker", world.Look{Hat: "beanie", Clothes: "stripes"}},
	{"captain police constable officer guard conductor stationmaster postm harbourm harborm", world.Look{Hat: "peaked", Clothes: "coat", Work: "write"}},
	{"carpenter builder smith blacksmith joiner mason cobbler roofer", world.Look{Clothes: "overalls", Work: "hammer"}},
	{"mechanic engineer electrician plumber tinker inventor clockmaker watchmaker", world.Look{Clothes: "overalls", Work: "screw"}},
	{"painter artist poet sculptor illustrator", world.Look{Hat: "beret", Work: "write"}},
	{"teacher professor librarian scholar student booksell historian", world.Look{Extra: "glasses", Work: "read"}},
	{"writer novelist journalist clerk accountant lawyer doctor nurse pharmac", world.Look{Work: "write"}},
	{"scientist detective jewel", world.Look{Clothes: "coat", Work: "lens"}},
	{"astronomer lookout lighthouse", world.Look{Work: "spyglass"}},
	{"mayor banker magician undertaker", world.Look{Hat: "top", Clothes: "vest", Work: "write"}},
	{"wizard witch sorcer", world.Look{Hat: "pointed", Clothes: "robe", Work: "read"}},
	{"monk priest hermit", world.Look{Hat: "hood", Clothes: "robe", Work: "read"}},
	{"queen prince monarch", world.Look{Hat: "crown", Clothes: "robe"}},
}

// hinted returns the look that the first telling word suggests.
func hinted(words []string) world.Look {
	for _, word := range words {
		for _, trade := range trades {
			for stem := range strings.FieldsSeq(trade.stems) {
				if strings.HasPrefix(word, stem) {
					return trade.look
				}
			}
		}
	}
	return world.Look{}
}

// firstOf returns which of some lists holds the earliest of the words, or -1.
func firstOf(words []string, lists ...string) int {
	for _, word := range words {
		if i := slices.IndexFunc(lists, func(list string) bool { return strings.Contains(" "+list+" ", " "+word+" ") }); i >= 0 {
			return i
		}
	}
	return -1
}

// lookOf fills in all that a profile's look leaves out, or names and the album lacks. Every part takes
// its throw of the dice whether or not it needs it, so that setting one changes no other.
func lookOf(album palettes.Album, p *world.Profile) world.Look {
	l, dice := p.Look, p.Key.Dice()
	for _, part := range Parts(album, &l) {
		if !part.Known() {
			*part.Value = ""
		}
	}
	name, about := world.Words(p.Name), world.Words(p.Trade+" "+p.Bio)
	hint, hair, extras, wears, colors := hinted(about), anyHair, anyExtras, clothes, youngHair
	switch firstOf(slices.Concat(name, about), "he his himself mr sir", "she her herself mrs ms miss") {
	case 0:
		hair, extras = hisHair, hisExtras
	case 1:
		hair, extras, wears = herHair, herExtras, herClothes
	}
	if p.Age >= oldAge || p.Age == 0 && (firstOf(name, "old granny grandma grandpa") == 0 || firstOf(about, "retired elderly") == 0) {
		colors = oldHair
	}
	l.Color = cmp.Or(l.Color, world.Pick(dice, world.Colors[:])) // the key's own
	l.Skin = cmp.Or(l.Skin, world.Pick(dice, skins))
	if (l.Skin == "brown" || l.Skin == "deep") && colors[0] == youngHair[0] {
		colors = darkHair
	}
	l.Shape = cmp.Or(l.Shape, world.Pick(dice, shapes))
	hat := world.Pick(dice, hats)
	if !dice.Percent(hatPercent) || l.Hair != "" { // hair that was asked for is meant to be seen
		hat = none
	}
	l.Hat = cmp.Or(l.Hat, hint.Hat, hat)
	l.Hair = cmp.Or(l.Hair, world.Pick(dice, hair))
	l.HairColor = cmp.Or(l.HairColor, world.Pick(dice, colors))
	l.Clothes = cmp.Or(l.Clothes, hint.Clothes, world.Pick(dice, wears))
	l.Extra = cmp.Or(l.Extra, hint.Extra, world.Pick(dice, extras))
	l.Work = cmp.Or(l.Work, hint.Work, world.Pick(dice, anyWork))
	return l
}
