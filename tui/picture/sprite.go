package picture

import (
	"cmp"
	"image"
	"sync"

	"grokbox/palettes"
	"grokbox/world"
	"grokbox/world/towns"
)

// face is which way a body looks, and what its face is doing.
type face uint8

const (
	front face = iota
	talking
	shut
	east
	west
	back

	faces = iota
)

var faceArt = [faces]string{front: "face.front", talking: "face.talk", shut: "face.shut", east: "face.side", west: "face.side"}

// gait is a take of a trunk, or none for a body under a blanket.
type gait uint8

const (
	standingStill gait = iota
	leftFoot
	rightFoot
	tuckedIn

	gaits = iota
)

type pose struct {
	face face
	gait gait
}

// The rhythms of a body, in ticks.
const (
	strideTicks = 2
	mouthTicks  = 3
	blinkEvery  = 47
	blinkTicks  = 2
)

func poseOf(snap *world.Snapshot, who *world.Person) (p pose) {
	body, now := &who.Body, snap.Tick
	switch {
	case body.Asleep(now):
		if p.face = shut; snap.Setting.Map.TileAt(body.Walk.Tile(now)) == bed {
			p.gait = tuckedIn
		}
		return p
	case body.Walk.Moving(now):
		p.gait = leftFoot + gait(now/strideTicks%2)
		p.face = faceTowards(body.Walk.Facing(now))
	case (now+world.Tick(who.Number)*11)%blinkEvery < blinkTicks:
		p.face = shut
	case body.Doing == world.Talking && snap.Person(body.With) != nil && !speaking(snap, who):
		if dx := snap.Person(body.With).Body.Walk.Tile(now).X - body.Walk.Tile(now).X; dx > 0 {
			p.face = east
		} else if dx < 0 {
			p.face = west
		}
	}
	if p.face == front && speaking(snap, who) && now/mouthTicks%2 == 0 {
		p.face = talking
	}
	return p
}

func faceTowards(d world.Direction) face {
	switch d {
	case world.North:
		return back
	case world.East:
		return east
	case world.West:
		return west
	default:
		return front
	}
}

// speaking reports whether a person's last line is still up.
func speaking(snap *world.Snapshot, who *world.Person) bool {
	lines := who.Mind.Lines
	return len(lines) > 0 && snap.Tick < lines[len(lines)-1].Until
}

// outfit is a drawn body in the colour that it wears.
type outfit struct {
	art string
	hue int
}

func hue(who *world.Person) int { return (who.Number - 1) % palettes.Hues }

func outfitOf(who *world.Person) outfit {
	return outfit{cmp.Or(who.Look.Art, towns.Grokbox().People[hue(who)].Look.Art), hue(who)}
}

type wardrobe [len(palettes.Scales)][faces][gaits]palettes.Drawing

var wardrobes sync.Map // by outfit

func spriteOf(who *world.Person, p pose, scale Scale) *palettes.Drawing {
	worn := outfitOf(who)
	kept, ok := wardrobes.Load(worn)
	if !ok {
		all := new(wardrobe)
		for i, scale := range palettes.Scales {
			for p := range pointsOf(image.Rect(0, 0, faces, gaits)) {
				all[i][p.X][p.Y] = dress(worn, pose{face(p.X), gait(p.Y)}, scale)
			}
		}
		kept, _ = wardrobes.LoadOrStore(worn, all)
	}
	return &kept.(*wardrobe)[scale.index()][p.face][p.gait]
}

// rimScale is the least at which a body has room for a dark rim, to set it off from any ground.
const rimScale = 4

// dress stacks a body's layers.
func dress(worn outfit, p pose, scale int) palettes.Drawing {
	head := palettes.Find("head."+worn.art).At(scale, 0)
	layers := []*palettes.Drawing{head}
	if p.gait != tuckedIn {
		layers = append(layers, palettes.Find("trunk."+worn.art).At(scale, int(p.gait)))
	}
	if p.face != back {
		layers = append(layers, palettes.Find(faceArt[p.face]).At(scale, 0))
	}
	sprite := stack(layers...)
	for i := range sprite.Dots {
		dot := &sprite.Dots[i]
		if p.face == west {
			dot.X = int8(sprite.W) - 1 - dot.X
		}
		if p.face == back && scale > int(MinScale) && (dot.Ink == palettes.Face || dot.Ink == palettes.Face.Shade()) {
			dot.Ink = palettes.BotInk(worn.hue)
		}
	}
	if scale < rimScale {
		return sprite
	}
	return rimmed(sprite)
}

// stack lays drawings on the first, along its bottom edge.
func stack(layers ...*palettes.Drawing) palettes.Drawing {
	all := palettes.Drawing{W: layers[0].W, H: layers[0].H}
	for _, layer := range layers {
		at := standing(layer, image.Rect(0, 0, all.W, all.H))
		for _, dot := range layer.Dots {
			all.Dots = append(all.Dots, palettes.Dot{X: dot.X + int8(at.X), Y: dot.Y + int8(at.Y), Ink: dot.Ink})
		}
	}
	return all
}

// rimmed is d with an outline, one pixel larger on every side.
func rimmed(d palettes.Drawing) palettes.Drawing {
	out := palettes.Drawing{W: d.W + 2, H: d.H + 2}
	inks := map[image.Point]palettes.Ink{}
	for _, dot := range d.Dots {
		at := image.Pt(int(dot.X)+1, int(dot.Y)+1)
		inks[at] = dot.Ink
		for _, side := range [...]image.Point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
			if inks[at.Add(side)] == 0 {
				inks[at.Add(side)] = palettes.Outline
			}
		}
	}
	for at := range pointsOf(image.Rect(0, 0, out.W, out.H)) {
		if ink := inks[at]; ink != 0 {
			out.Dots = append(out.Dots, palettes.Dot{X: int8(at.X), Y: int8(at.Y), Ink: ink})
		}
	}
	return out
}
