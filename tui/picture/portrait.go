package picture

import (
	"image"
	"sync"

	"grokbox/palettes"
	"grokbox/tui/cut"
	"grokbox/tui/grid"
	"grokbox/world"
)

// The sizes in cells of a portrait, and of a face for a card.
const (
	PortraitCols = 20
	PortraitRows = 10
	FaceCols     = 7
	FaceRows     = 4
)

// faceScale is the scale whose sprites fit a card.
const faceScale = 3

type sitting struct {
	art  string
	look string // a mood, "talk" or "shut"
}

var portraits sync.Map // by sitting

func portraitOf(snap *world.Snapshot, who *world.Person) *palettes.Drawing {
	look := string(who.Body.Mood)
	if poseOf(snap, who).face == shut {
		look = "shut"
	} else if speaking(snap, who) && snap.Tick/mouthTicks%2 == 0 {
		look = "talk"
	}
	if palettes.Find("look."+look) == nil {
		look = string(world.Calm)
	}
	at := sitting{outfitOf(who).art, look}
	kept, ok := portraits.Load(at)
	if !ok {
		large := func(name string) *palettes.Drawing { return palettes.Find(name).At(int(MaxScale), 0) }
		kept, _ = portraits.LoadOrStore(at, new(rimmed(stack(large("portrait."+at.art), large("look."+look)))))
	}
	return kept.(*palettes.Drawing)
}

// Portrait fills g with a person's head and shoulders, in its mood, against where it is.
func (p *Painter) Portrait(g grid.Grid, look palettes.Look, snap *world.Snapshot, who *world.Person) {
	light, name := skyByHour[snap.Tick.Hour()], "backdrop"
	if room := snap.Setting.Map.RoomAt(who.Body.Walk.Tile(snap.Tick)); room != "" {
		name = "backdrop.indoors"
	}
	c := newCanvas(g, look, light)
	g.Fill(g.Bounds(), grid.Cell{})
	if !c.plain() {
		backdrop := palettes.Find(name).At(int(MaxScale), 0)
		top := max(2*g.H-backdrop.H, 0)
		for x := 0; x < g.W; x += backdrop.W {
			for y := range top {
				c.draw(image.Pt(x, y), &palettes.Drawing{W: backdrop.W, H: 1, Dots: backdrop.Dots[:backdrop.W]})
			}
			c.draw(image.Pt(x, top), backdrop)
		}
	}
	c = c.in(palettes.Day)
	portrait := portraitOf(snap, who)
	// The shoulders run off the bottom. In a low frame the chin matters more than the hat.
	c.draw(image.Pt((g.W-portrait.W)>>1, 2*g.H-portrait.H+cut.Clamp(portrait.H-2*g.H, 1, 3)), portrait)
}

// Face fills g with a person's head, small enough for a card, on the console's background.
func (p *Painter) Face(g grid.Grid, look palettes.Look, snap *world.Snapshot, who *world.Person) {
	g.Fill(g.Bounds(), grid.Cell{Rune: ' ', Bg: look.Role(palettes.Background)})
	c := newCanvas(g, look, palettes.Day)
	looking := poseOf(snap, who).face
	if looking > shut {
		looking = front
	}
	head := spriteOf(who, pose{looking, tuckedIn}, faceScale)
	c.draw(standing(head, pixelsOf(g.Bounds())), head)
}
