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
	bot  world.Bot
	look string // a mood, "talk" or "shut"
}

var portraits = sync.OnceValue(func() map[sitting]*palettes.Drawing {
	all := map[sitting]*palettes.Drawing{}
	large := func(name string) *palettes.Drawing { return palettes.Find(name).At(int(MaxScale), 0) }
	for _, bot := range world.Bots {
		for _, look := range []world.Mood{world.Calm, world.Glad, world.Uneasy, world.Cross, world.Lonely, world.Tired, "talk", "shut"} {
			portrait := rimmed(stack(large("portrait."+bot.String()), large("look."+string(look))))
			all[sitting{bot, string(look)}] = &portrait
		}
	}
	return all
})

func portraitOf(snap *world.Snapshot, bot world.Bot) *palettes.Drawing {
	look := string(snap.Bodies.Of(bot).Mood)
	if poseOf(snap, bot).face == shut {
		look = "shut"
	} else if speaking(snap, bot) && snap.Tick/mouthTicks%2 == 0 {
		look = "talk"
	}
	if portrait, ok := portraits()[sitting{bot, look}]; ok {
		return portrait
	}
	return portraits()[sitting{bot, string(world.Calm)}]
}

// Portrait fills g with a bot's head and shoulders, in its mood, against where it is.
func (p *Painter) Portrait(g grid.Grid, look palettes.Look, snap *world.Snapshot, bot world.Bot) {
	light, name := skyByHour[snap.Tick.Hour()], "backdrop"
	if room := world.RoomAt(snap.Bodies.Of(bot).Walk.Tile(snap.Tick)); room != "" {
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
	portrait := portraitOf(snap, bot)
	// The shoulders run off the bottom. In a low frame the chin matters more than the hat.
	c.draw(image.Pt((g.W-portrait.W)>>1, 2*g.H-portrait.H+cut.Clamp(portrait.H-2*g.H, 1, 3)), portrait)
}

// Face fills g with a bot's head, small enough for a card, on the console's background.
func (p *Painter) Face(g grid.Grid, look palettes.Look, snap *world.Snapshot, bot world.Bot) {
	g.Fill(g.Bounds(), grid.Cell{Rune: ' ', Bg: look.Role(palettes.Background)})
	c := newCanvas(g, look, palettes.Day)
	looking := poseOf(snap, bot).face
	if looking > shut {
		looking = front
	}
	head := spriteOf(bot, pose{looking, tuckedIn}, faceScale)
	c.draw(standing(head, pixelsOf(g.Bounds())), head)
}
