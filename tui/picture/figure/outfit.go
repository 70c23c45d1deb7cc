package figure

import (
	"cmp"
	"image"
	"slices"
	"sync"

	"grokbox/palettes"
	"grokbox/world"
)

// sizes gives a body's size at each of the scales.
var sizes = [len(palettes.Scales)]image.Point{{13, 18}, {7, 9}, {5, 7}, {3, 5}, {3, 3}}

// Size is the pixels of a body at a scale, without its rim or anything that it holds.
func Size(scale int) image.Point { return sizes[slices.Index(palettes.Scales[:], scale)] }

// The least scales at which a body has room for a dark rim, to set it off from any ground, and for a
// sign and a turn of the head.
const (
	RimScale  = 2
	SignScale = 4
)

// PortraitSize is the width and height of a portrait, without its rim.
const PortraitSize = 18

// Outfit is how one person is drawn. It is safe for concurrent use.
type Outfit struct {
	album palettes.Album
	look  world.Look
	dyes  palettes.Dyes

	mu      sync.Mutex
	sprites map[sitting]*Sprite
}

// sitting is a pose at a scale, or with none as a portrait.
type sitting struct {
	Pose
	scale int
}

// Dress chooses a person's parts and colours.
func Dress(album palettes.Album, p *world.Profile) *Outfit {
	l := lookOf(album, p)
	cloth := palettes.DyeNamed(l.Color)
	hair, trim := palettes.DyeNamed(l.HairColor), palettes.DyeNamed(trims[l.Color])
	if l.Art != "" { // a head that is drawn whole wears only what it is given
		if l.Hair, l.Hat, l.Extra, trim = none, p.Look.Hat, p.Look.Extra, cloth; p.Look.HairColor == "" {
			hair = cloth
		}
	}
	return &Outfit{album: album, look: l, dyes: palettes.Dyes{cloth, palettes.DyeNamed(l.Skin), hair, trim}, sprites: map[sitting]*Sprite{}}
}

// trims gives the second colour that goes with each.
var trims = map[string]string{
	"amber": "blue", "blue": "amber", "green": "tan", "pink": "violet", "red": "blue", "teal": "peach",
	"violet": "lemon", "lemon": "teal", "tan": "emerald", "emerald": "amber", "peach": "teal", "silver": "red",
}

// Color is the person's own: one of palettes.Hues.
func (o *Outfit) Color() string { return o.look.Color }

// Body is the person in a pose, counted from the top left of its Size.
func (o *Outfit) Body(p Pose, scale int) *Sprite {
	p.Frame %= o.album["act."+string(p.Act)].Takes()
	return o.sprite(sitting{p, scale})
}

// Portrait is the person's head and shoulders, with the face of a pose.
func (o *Outfit) Portrait(p Pose) *Sprite {
	return o.sprite(sitting{Pose: Pose{Face: p.Face, Mouth: p.Mouth}})
}

func (o *Outfit) sprite(s sitting) *Sprite {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.sprites[s] == nil {
		draw := o.body
		if s.scale == 0 {
			draw = o.portrait
		}
		o.sprites[s] = draw(s).sprite(&o.dyes)
	}
	return o.sprites[s]
}

// head stacks the parts of a head that turns so many pixels to the east, or away.
func (o *Outfit) head(p Pose, part func(name string) layer, turn int) layer {
	head := part("head." + o.look.Art)
	if len(head) == 0 {
		head = part("shape." + o.look.Shape)
	}
	hat := part("hat." + o.look.Hat)
	hair := part("hair." + o.look.Hair).below(hat.bounds().Max.Y - 1)
	if p.Facing == world.North {
		if o.look.Hair != "bald" && o.look.Hair != "crest" && (o.look.Hair != none || o.look.Art != "") {
			head = head.swapped(palettes.Skin, palettes.Hair)
		}
		return stacked(head, hair, hat)
	}
	face := part("face." + string(cmp.Or(p.Face, calm)))
	if mouth := part("face.mouth"); p.Mouth && len(mouth) > 0 {
		face = stacked(face.above(mouth.bounds().Min.Y), mouth)
	}
	// A face turns only so far that both eyes stay clear of its edge, and hardly at all in glasses or a beard.
	extra, eyes := part("extra."+o.look.Extra), face.only(func(d dot) bool { return d.ink == palettes.Eye })
	turn = min(turn, max(head.bounds().Max.X-1-eyes.bounds().Max.X, 1))
	if len(stacked(hair, hat).within(eyes.moved(turn+1, 0))) > 0 {
		turn = min(turn, 1)
	}
	if extra.bounds().Overlaps(eyes.bounds().Inset(-1)) {
		turn = min(turn, 1)
		extra = extra.moved(turn, 0)
	}
	return stacked(head, hair, hat, extra, face.moved(turn, 0).within(head))
}

func (o *Outfit) portrait(s sitting) layer {
	part := func(name string) layer {
		if name == "head."+o.look.Art {
			name = o.look.Art
		}
		return layerOf(o.album["portrait."+name].At(palettes.Scales[0], 0))
	}
	switch {
	case o.look.Art == "":
		return stacked(part("clothes."+o.look.Clothes), o.head(s.Pose, part, 0)).rimmed()
	case o.album["portrait."+o.look.Art] == nil: // the body will do
		s.scale = palettes.Scales[0]
		return o.body(s).moved((PortraitSize-sizes[0].X)/2, 1)
	}
	return o.head(s.Pose, part, 0).rimmed()
}

func (o *Outfit) body(s sitting) layer {
	size := Size(s.scale)
	hung := func(name string) layer { return layerOf(o.album[name].At(s.scale, 0)) }
	stood := func(name string, take int) layer {
		d := o.album[name].At(s.scale, take)
		return layerOf(d).moved(0, size.Y-d.H)
	}
	turn := 0
	if s.Facing == world.East || s.Facing == world.West {
		turn = s.scale / SignScale
	}
	body := o.head(s.Pose, hung, turn)
	if s.Stance != Tucked {
		clothes := "clothes." + o.look.Clothes
		if o.album["trunk."+o.look.Art] != nil {
			clothes = "trunk." + o.look.Art
		}
		body = stacked(stood("legs."+legs[s.Stance], s.Step), stood(clothes, 0), body, stood("act."+string(s.Act), s.Frame))
	}
	if s.Stance == Lying {
		body = body.laid(size)
	}
	if s.Facing == world.West {
		body = body.mirrored(size.X)
	}
	if s.scale < RimScale {
		return body
	}
	// A sign hangs behind the head, clear of whatever is held.
	sign := o.album["sign."+string(s.Sign)].At(s.scale, s.Step)
	at := image.Pt(size.X/6-sign.W, size.Y/6-sign.H)
	if s.Facing != world.East {
		at.X = size.X - size.X/6
	}
	if s.Stance == Lying {
		at = image.Pt(0, size.Y-size.X-sign.H-1)
	}
	return stacked(body.rimmed(), layerOf(sign).moved(at.X, at.Y).rimmed())
}

var legs = [...]string{Standing: "stand", Walking: "walk", Sitting: "sit", Lying: "stand"}
