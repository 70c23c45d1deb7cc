// Package worldtest gives tests the original town's people by name, and towns of any size.
package worldtest

import (
	"fmt"
	"strings"
	"testing"

	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/towns"
)

// The original town's people.
const (
	Spark  world.Key = "spark"
	Bolt   world.Key = "bolt"
	Root   world.Key = "root"
	Glitch world.Key = "glitch"
)

// Four is all of them.
var Four = world.Group{Spark, Bolt, Root, Glitch}

// Introduce tells a cue for one of the four who they are, and who the others are. Any bonds that it
// has are kept, and the rest are as given.
func Introduce(cue world.Cue, usual world.Bond) world.Cue {
	var others []world.Contact
	for _, c := range towns.Grokbox().People {
		if c.Key == cue.Who {
			cue.Self = c.Profile
			continue
		}
		other := world.Contact{Bond: usual, Here: true, Trade: c.Trade, Voice: c.Voice}
		if given := cue.Other(c.Key).Bond; given != (world.Bond{With: c.Key}) {
			other.Bond = given
		}
		other.With, other.Name = c.Key, c.Name
		others = append(others, other)
	}
	cue.Others = others
	return cue
}

var names = strings.Fields(`Ada Ben Cleo Dev Edie Femi Gus Hana Ivo Jo Kit Lena Milo Nia Otto Pia Quin Rosa Sami Tess Uma Vik Wren Xiu Yara`)

// TOML returns the town.toml of a pack with up to 25 people, which leaves all else to the defaults.
func TOML(people int) string {
	text := "name = \"Harbor\"\npremise = \"A fishing village where the tide has stopped.\"\n"
	return text + strings.Join(world.Mapped(names[:people], func(name string) string {
		return fmt.Sprintf("\n[[people]]\nname = %q\nbio = \"Has lived by the water for years.\"\n", name)
	}), "")
}

// Pack returns the pack that a town.toml and any other files make.
func Pack(t testing.TB, toml string, others ...pack.File) *pack.Pack {
	t.Helper()
	p, err := towns.Of(append([]pack.File{{Name: pack.MainFile, Text: toml}}, others...)...)
	if err != nil {
		t.Fatal(err)
	}
	return p
}
