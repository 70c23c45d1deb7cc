package picture

import (
	"image"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/world"
)

// weather is mostly a veil over the light, which costs nothing once sent, and then a few specks.
type weather struct {
	veil      palettes.Veil
	specks    specks
	lightning bool
}

// specks each take one cell, or a few in a row of which only the ends change.
type specks struct {
	glyph  rune // or 0 for a pixel
	ink    palettes.Ink
	every  int         // cells of the picture to each speck
	most   int         // however large it is
	step   image.Point // in cells
	pace   int         // ticks to a step
	life   int         // steps before it starts again elsewhere
	length int         // in cells
}

var weathers = map[world.Weather]weather{
	world.Wind: {
		specks: specks{ink: palettes.Smoke, every: 160, most: 10, step: image.Pt(1, 0), pace: 3, life: 16, length: 5},
	},
	world.Rain: {
		veil:   palettes.Veil{Toward: 'S', Share: 0.3},
		specks: specks{glyph: '/', ink: palettes.Foam, every: 26, most: 44, step: image.Pt(-1, 1), pace: 7, life: 4, length: 1},
	},
	world.Storm: {
		veil:      palettes.Veil{Toward: 'S', Share: 0.55},
		specks:    specks{glyph: '/', ink: palettes.Foam, every: 22, most: 46, step: image.Pt(-2, 1), pace: 7, life: 4, length: 1},
		lightning: true,
	},
	world.Fog: {
		veil:   palettes.Veil{Toward: palettes.Smoke, Share: 0.45},
		specks: specks{glyph: '░', ink: palettes.Smoke, every: 110, most: 36, step: image.Pt(1, 0), pace: 12, life: 60, length: 14},
	},
	world.Snow: {
		veil:   palettes.Veil{Toward: 'S', Share: 0.25},
		specks: specks{ink: palettes.Face, every: 36, most: 48, step: image.Pt(0, 1), pace: 11, life: 8, length: 1},
	},
}

// precipitate draws the weather on all that is out of doors.
func (m *moment) precipitate(on *land, s shot) {
	w, ok := weathers[m.Sky.Weather]
	if !ok || s.screen().Empty() {
		return
	}
	k, color := &w.specks, on.look.Colors(palettes.Day)[w.specks.ink]
	for n := range min(s.size.X*s.size.Y/k.every, k.most) {
		steps := (int(m.Tick) + n*(k.pace*k.life/7+1)) / k.pace
		start := scatter(n, steps/k.life)
		at := image.Pt(start, start/s.size.X).Add(k.step.Mul(steps % k.life))
		for range k.length {
			at = at.Add(image.Pt(1, 0)).Mod(s.screen())
			switch cell := &on.Row(at.Y)[at.X]; {
			case on.under(at.X, 2*at.Y).zone >= rooms:
			case k.glyph == 0:
				on.plot(at.X, 2*at.Y, k.ink)
			default:
				*cell = grid.Cell{Rune: k.glyph, Fg: color, Bg: cell.Bg}
			}
		}
	}
	// A bolt, and never a flash, which would send every cell twice and could do harm.
	const boltEvery, boltTicks = 130, 4
	if strike := int(m.Tick / boltEvery); w.lightning && m.Tick%boltEvery < boltTicks {
		bolt := m.terrain().album["lightning"].At(int(s.scale), strike)
		if x := scatter(strike, 0) % s.size.X; on.under(x, bolt.H).zone < rooms {
			on.draw(image.Pt(x, 0), bolt.Dots)
		}
	}
}
