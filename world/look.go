package world

import (
	"cmp"
	"hash/crc32"
	"slices"
)

// Look is what a pack says of a person's appearance. Whatever it leaves out follows from the profile.
type Look struct {
	Art       string `json:"art,omitempty" toml:"art"`     // the name of a head, trunk and portrait drawn for them
	Color     string `json:"color,omitempty" toml:"color"` // of their clothes and their name: one of Colors
	Skin      string `json:"skin,omitempty" toml:"skin"`
	Shape     string `json:"shape,omitempty" toml:"shape"` // of the head
	Hair      string `json:"hair,omitempty" toml:"hair"`
	HairColor string `json:"hair_color,omitempty" toml:"hair_color"`
	Hat       string `json:"hat,omitempty" toml:"hat"`
	Clothes   string `json:"clothes,omitempty" toml:"clothes"`
	Extra     string `json:"extra,omitempty" toml:"extra"`
	Work      string `json:"work,omitempty" toml:"work"` // the act that they are seen at when working
}

// Colors are those that people wear. The first are the furthest apart.
var Colors = [...]string{"amber", "blue", "green", "pink", "red", "teal", "violet", "lemon", "tan", "emerald", "peach", "silver"}

// Color returns the colour of one whose look names none.
func (k Key) Color() string { return Colors[k.Dice().Roll(len(Colors))] }

// Dice returns chances that are always the same for one person.
func (k Key) Dice() *Dice { return DiceFor(uint64(crc32.ChecksumIEEE([]byte(k))), 1) }

// Color returns a person's colour.
func (p *Profile) Color() string {
	if p.Look.Color != "" {
		return p.Look.Color
	}
	return p.Key.Color()
}

// ColorApart gives each of a cast who has no colour the least worn one, since chance would often
// dress two of five alike.
func ColorApart(cast []*Profile) {
	worn := map[string]int{}
	for _, p := range cast {
		worn[p.Look.Color]++
	}
	for _, p := range cast {
		if p.Look.Color == "" {
			p.Look.Color = slices.MinFunc(Colors[:], func(a, b string) int { return cmp.Compare(worn[a], worn[b]) })
			worn[p.Look.Color]++
		}
	}
}
