package figure_test

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"grokbox/palettes"
	"grokbox/tui/picture/figure"
	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

// apart counts the pixels in which two sprites differ, once each ink has been seen through a lens.
func apart[T comparable](a, b *figure.Sprite, see func(palettes.Ink) T) (pixels int) {
	both := map[image.Point][2]T{}
	for i, s := range []*figure.Sprite{a, b} {
		for _, dot := range s.Dots {
			at := image.Pt(int(dot.X), int(dot.Y))
			pair := both[at]
			pair[i] = see(dot.Ink)
			both[at] = pair
		}
	}
	for _, pair := range both {
		if pair[0] != pair[1] {
			pixels++
		}
	}
	return pixels
}

func exactly(ink palettes.Ink) palettes.Ink { return ink }

// dressedAlike is a pack's people with the same colours, so that only shapes can tell them apart.
func dressedAlike(p *pack.Pack) []*figure.Outfit {
	return world.Mapped(p.People, func(c *pack.Character) *figure.Outfit {
		alike := *c.Profile
		alike.Look.Color, alike.Look.Skin, alike.Look.HairColor = "red", "fair", "black"
		return figure.Dress(album, &alike)
	})
}

func TestPeopleAreToldApartByShape(t *testing.T) {
	for _, c := range []struct {
		pack  *pack.Pack
		least map[int]int // pixels, by scale
	}{
		{towns.Grokbox(), map[int]int{8: 40, 4: 10, 3: 4, 2: 2, 1: 1}},
		{worldtest.Pack(t, worldtest.TOML(world.MaxStage)), map[int]int{8: 12, 4: 2}},
	} {
		people := dressedAlike(c.pack)
		for i, one := range people {
			for j, other := range people[:i] {
				for scale, least := range c.least {
					if pixels := apart(one.Body(figure.Pose{}, scale), other.Body(figure.Pose{}, scale), exactly); pixels < least {
						t.Errorf("at scale %d only %d pixels tell %s from %s", scale, pixels, c.pack.People[i].Name, c.pack.People[j].Name)
					}
				}
			}
		}
	}
}

func TestAKeyAloneGivesTheColourThatItsOwnerWears(t *testing.T) {
	if world.Colors != palettes.Hues {
		t.Fatal("the colours that people wear are not those of the palettes")
	}
	for n := range 50 {
		p := &world.Profile{Key: world.Key(fmt.Sprint("p", n))}
		if got := figure.Dress(album, p).Color(); got != p.Key.Color() {
			t.Errorf("%s wears %s, but is written in %s", p.Key, got, p.Key.Color())
		}
	}
}

func TestAProfileHintsAtALookAndThePackHasTheLastWord(t *testing.T) {
	portrait := func(p world.Profile) *figure.Sprite {
		p.Key = "ada"
		return figure.Dress(album, &p).Portrait(figure.Pose{})
	}
	for name, same := range map[string][2]world.Profile{
		"a trade":         {{Trade: "Baker"}, {Look: world.Look{Hat: "chef", Clothes: "apron"}}},
		"a bio":           {{Bio: "Bakes before dawn."}, {Trade: "Baker"}},
		"age":             {{Age: 80}, {Name: "Old Ada"}},
		"the pack":        {{Trade: "Baker", Look: world.Look{Hat: "crown"}}, {Look: world.Look{Hat: "crown", Clothes: "apron"}}},
		"an unknown part": {{Look: world.Look{Hat: "lost", Art: "lost"}}, {}},
	} {
		if apart(portrait(same[0]), portrait(same[1]), exactly) > 0 || (apart(portrait(same[0]), portrait(world.Profile{}), exactly) > 0) == (name == "an unknown part") {
			t.Errorf("%s does not have the effect that it should", name)
		}
	}
}

// stage is some of the original town's people on their stands at a place, at noon.
func stage(place world.Place, doing world.Activity) *world.Snapshot {
	p := towns.Grokbox()
	snap := &world.Snapshot{Tick: 12 * world.TicksPerHour, State: &world.State{Setting: p.Setting}}
	for i, c := range p.People {
		body := world.Body{Walk: world.Walk{From: p.Map.Site(place).Stands[i]}, Place: place, Doing: doing, Mood: world.Calm}
		snap.Stage = append(snap.Stage, &world.Person{Profile: c.Profile, Body: body})
	}
	return snap
}

func poseOf(snap *world.Snapshot, who world.Key) figure.Pose {
	return figure.Dress(album, snap.Person(who).Profile).Pose(snap, snap.Person(who))
}

func TestEveryActivityHasALookOfItsOwnThatMoves(t *testing.T) {
	outfit := figure.Dress(album, &world.Profile{Key: "ada"})
	for _, scale := range []int{8, 4} {
		seen := map[string]world.Activity{}
		for _, doing := range append(world.Habits[:], world.Following, world.Seeking, world.Waiting, world.Vigil) {
			snap, frames := stage("square", doing), map[string]bool{}
			for range 30 {
				snap.Tick++
				pose := outfit.Pose(snap, snap.Stage[0])
				pose.Face, pose.Facing = "", world.East
				frames[fmt.Sprint(outfit.Body(pose, scale).Dots)] = true
			}
			if len(frames) < 2 {
				t.Errorf("at scale %d %s does not move", scale, doing)
			}
			for frame := range frames {
				if twin, ok := seen[frame]; ok {
					t.Errorf("at scale %d %s looks like %s", scale, doing, twin)
				}
				seen[frame] = doing
			}
		}
	}
}

func TestBodiesFaceTheirWorkAndTheFieldDecidesTheTool(t *testing.T) {
	bench := stage("bench", world.Tinkering)
	if glitch, spark := poseOf(bench, worldtest.Glitch), poseOf(bench, worldtest.Spark); glitch.Facing != world.East || spark.Facing != world.West {
		t.Errorf("from the ends of the bench they face %c and %c", glitch.Facing, spark.Facing)
	}
	rows := stage("rows", world.Tending)
	for want, marks := range map[figure.Act]world.Marks{"water": {Corn: 2, Wilted: true}, "harvest": {Corn: world.CornRipe}} {
		if rows.Marks = marks; poseOf(rows, worldtest.Root).Act != want {
			t.Errorf("with %+v Root's act is %s, want %s", marks, poseOf(rows, worldtest.Root).Act, want)
		}
	}
	inn := stage("inn", world.Eating)
	if slices.ContainsFunc(inn.Stage, func(p *world.Person) bool {
		return inn.Setting.Map.TileAt(p.Body.Walk.From) != world.Stool || poseOf(inn, p.Key).Stance != figure.Sitting
	}) {
		t.Error("a diner is not sitting on a stool")
	}
}

func TestATalkShowsOnBothWhoSpeakAndListen(t *testing.T) {
	rumor := world.Subject{Topic: world.AboutRumor, ID: 9, Stance: world.For}
	type seen struct {
		act  figure.Act
		face figure.Face
	}
	for name, c := range map[string]struct {
		line, reply world.Line
		firmness    int
		spark, bolt seen
	}{
		"a rumor taken in": {line: world.Line{Subject: rumor}, firmness: 90, spark: seen{"talk", "calm"}, bolt: seen{"stand", "awe"}},
		"a rumor doubted":  {line: world.Line{Subject: rumor}, firmness: 1, spark: seen{"talk", "calm"}, bolt: seen{"stand", "doubt"}},
		"a joke":           {line: world.Line{Move: world.Answer, Feeling: 1}, spark: seen{"talk", "glad"}, bolt: seen{"stand", "laugh"}},
		"a quarrel":        {line: world.Line{Feeling: -2}, spark: seen{"talk", "cross"}, bolt: seen{"stand", "uneasy"}},
		"an offer":         {line: world.Line{Move: world.Offer}, spark: seen{"give", "glad"}, bolt: seen{"stand", "calm"}},
		"a gift":           {line: world.Line{Move: world.Offer}, reply: world.Line{Move: world.Accept}, spark: seen{"stand", "calm"}, bolt: seen{"take", "glad"}},
	} {
		snap := stage("square", world.Gathering)
		spark, bolt := snap.Person(worldtest.Spark), snap.Person(worldtest.Bolt)
		spark.Body.With, bolt.Body.With = bolt.Key, spark.Key
		say := func(who *world.Person, line world.Line) {
			line.Tick, line.Until, line.Hearers = snap.Tick, snap.Tick+50, world.Group{who.Body.With}
			who.Mind.Lines, snap.Tick = []world.Line{line}, snap.Tick+46
		}
		bolt.Mind.Beliefs = []world.Belief{{Rumor: rumor.ID, Firmness: c.firmness, Since: snap.Tick}}
		if say(spark, c.line); c.reply.Move != "" {
			say(bolt, c.reply)
		}
		left, right := poseOf(snap, spark.Key), poseOf(snap, bolt.Key)
		if (seen{left.Act, left.Face}) != c.spark || (seen{right.Act, right.Face}) != c.bolt || left.Facing != world.East || right.Facing != world.West {
			t.Errorf("%s: got %+v and %+v", name, left, right)
		}
	}
}
