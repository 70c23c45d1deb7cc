package palettes_test

import (
	"math"
	"slices"
	"testing"

	"grokbox/palettes"
)

var lastRole = palettes.RoleOf(palettes.Hues[len(palettes.Hues)-1])

func named(t *testing.T, name string) palettes.Palette {
	t.Helper()
	i := slices.IndexFunc(palettes.All(), func(p palettes.Palette) bool { return p.String() == name })
	if i < 0 {
		t.Fatalf("no palette is named %s", name)
	}
	return palettes.All()[i]
}

func linear(c palettes.Color) (rgb [3]float64) {
	r, g, b := c.RGB()
	for i, channel := range []uint8{r, g, b} {
		if rgb[i] = float64(channel) / 255; rgb[i] <= 0.04045 {
			rgb[i] /= 12.92
		} else {
			rgb[i] = math.Pow((rgb[i]+0.055)/1.055, 2.4)
		}
	}
	return rgb
}

// contrast is the WCAG ratio, from 1 to 21.
func contrast(a, b palettes.Color) float64 {
	luminance := func(c palettes.Color) float64 {
		rgb := linear(c)
		return 0.2126*rgb[0] + 0.7152*rgb[1] + 0.0722*rgb[2] + 0.05
	}
	return max(luminance(a), luminance(b)) / min(luminance(a), luminance(b))
}

func eachLook(yield func(palettes.Look) bool) {
	for _, palette := range palettes.All() {
		for depth := palettes.TrueColor; depth != palettes.NoColor; depth = depth.Next() {
			if !yield(palettes.Look{Palette: palette, Depth: depth}) {
				return
			}
		}
	}
}

func TestNextGoesRoundEveryPaletteAndDepth(t *testing.T) {
	all := palettes.All()
	for i, palette := range all {
		if want := all[(i+1)%len(all)]; palette.Next() != want {
			t.Errorf("after %s comes %s, want %s", palette, palette.Next(), want)
		}
	}
	depth := palettes.TrueColor
	for _, want := range []string{"256 colours", "16 colours", "no colour", "truecolor"} {
		if depth = depth.Next(); depth.String() != want {
			t.Errorf("got %s, want %s", depth, want)
		}
	}
}

func TestNumberedColoursAreXterms(t *testing.T) {
	for numbered, want := range map[palettes.Color]palettes.Color{
		palettes.Basic(9):     palettes.RGB(0xff, 0, 0),
		palettes.Indexed(4):   palettes.RGB(0, 0, 0xee),
		palettes.Indexed(214): palettes.RGB(0xff, 0xaf, 0),
		palettes.Indexed(244): palettes.RGB(0x80, 0x80, 0x80),
	} {
		if got := palettes.RGB(numbered.RGB()); got != want {
			t.Errorf("colour %d is %x, want %x", numbered.Index(), got, want)
		}
	}
}

func TestTextIsLegible(t *testing.T) {
	beacon := named(t, "Beacon")
	for look := range eachLook {
		least := 4.5
		if look.Palette == beacon && look.Depth > palettes.Colors16 {
			least = 6
		}
		for role := palettes.Text; role <= lastRole; role++ {
			if got := contrast(look.Role(role), look.Role(palettes.Background)); got < least {
				t.Errorf("%v: role %d has a contrast of %.1f with the background", look, role, got)
			}
			if got := contrast(look.Role(role), look.Role(palettes.Panel)); got < 4 {
				t.Errorf("%v: role %d has a contrast of %.1f with a panel", look, role, got)
			}
		}
		day := look.Colors(palettes.Day)
		for _, letters := range []palettes.Ink{palettes.Eye, palettes.Whisper} {
			if got := contrast(day[letters], day[palettes.Face]); got < 4.5 {
				t.Errorf("%v: ink %c has a contrast of %.1f with a bubble", look, letters, got)
			}
		}
	}
}

func TestPathsAndWaterCanBeToldFromGrassAtAnyHour(t *testing.T) {
	for look := range eachLook {
		for light := range palettes.Night + 1 {
			for _, season := range []string{"spring", "summer", "autumn", "winter"} {
				c, in := look.Colors(light), palettes.InSeason(season)
				if grass, dirt, water := c[in['g']], c[in['d']], c[in['a']]; dirt == grass || water == grass || water == dirt {
					t.Errorf("%v in light %d of %s: grass %x, dirt %x, water %x", look, light, season, grass, dirt, water)
				}
			}
		}
	}
}

func TestEachHueIsAColourOfItsOwn(t *testing.T) {
	for look := range eachLook {
		colors := map[palettes.Color]bool{}
		for _, hue := range palettes.Hues {
			colors[look.Role(palettes.RoleOf(hue))] = true
		}
		want := len(palettes.Hues)
		if look.Depth == palettes.Colors16 {
			want = 8 // few of the 16 are legible on black
		}
		if len(colors) < want && look.Palette != named(t, "Handheld") {
			t.Errorf("%v has %d colours for people, want %d", look, len(colors), want)
		}
	}
}

func TestHandheldHasFourShades(t *testing.T) {
	for look := range eachLook {
		if look.Palette != named(t, "Handheld") {
			continue
		}
		shades := map[palettes.Color]bool{}
		for light := range palettes.Night + 1 {
			for _, color := range look.Colors(light) {
				shades[color] = true
			}
		}
		for role := range lastRole + 1 {
			shades[look.Role(role)] = true
		}
		if delete(shades, palettes.Default); len(shades) != 4 {
			t.Errorf("%v has %d shades", look, len(shades))
		}
	}
}

// dichromacies are Machado, Oliveira and Fernandes's 2009 simulations at full severity, in linear RGB.
var dichromacies = map[string][3][3]float64{
	"protanopia":   {{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}},
	"deuteranopia": {{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}},
	"tritanopia":   {{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}},
}

// apart is the distance between two colours as a dichromat sees them, where black to white is 1.7.
func apart(sight [3][3]float64, a, b palettes.Color) float64 {
	var sum float64
	for _, row := range sight {
		seen := func(c palettes.Color) float64 {
			rgb := linear(c)
			return math.Pow(min(max(row[0]*rgb[0]+row[1]*rgb[1]+row[2]*rgb[2], 0), 1), 1/2.2)
		}
		sum += math.Pow(seen(a)-seen(b), 2)
	}
	return math.Sqrt(sum)
}

func TestBeaconKeepsItsMeaningsForColourBlindViewers(t *testing.T) {
	for _, depth := range []palettes.Depth{palettes.TrueColor, palettes.Colors256} {
		look := palettes.Look{Palette: named(t, "Beacon"), Depth: depth}
		for _, set := range [][]palettes.Role{{palettes.RoleOf("amber"), palettes.RoleOf("blue"), palettes.RoleOf("green"), palettes.RoleOf("pink")}, {palettes.Good, palettes.Warn, palettes.Bad}} {
			for i, a := range set {
				for _, b := range set[:i] {
					for name, sight := range dichromacies {
						if got := apart(sight, look.Role(a), look.Role(b)); got < 0.25 {
							t.Errorf("%v with %s: roles %d and %d are only %.2f apart", look, name, a, b, got)
						}
					}
				}
			}
		}
	}
}
