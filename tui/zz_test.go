package tui

import (
	"context"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"grokbox/tui/film"
	"grokbox/tui/terminal"
	"grokbox/world"
)

// SHOTS="name=120x36:12:keys,80x24:12:keys name2=..."
func TestZZ(t *testing.T) {
	for _, sheet := range strings.Fields(os.Getenv("SHOTS")) {
		name, specs, _ := strings.Cut(sheet, "=")
		out := image.NewRGBA(image.Rect(0, 0, 2000, 4000))
		var at, end image.Point
		for _, spec := range strings.Split(specs, ",") {
			var w, h, hr int
			parts := strings.Split(spec, ":")
			fmt.Sscanf(parts[0]+" "+parts[1], "%dx%d %d", &w, &h, &hr)
			tick := hour(6, hr)
			for i := 0; i < 300; i++ {
				if _, ok := recorded().at(tick).Bubble(world.Bots[i%4], tick); ok {
					break
				}
				tick++
			}
			st := NewStage(Options{Invite: "ssh -p 23234 localhost"})
			st.Show(live(recorded().at(tick)))
			var a *arrangement
			c := newConsole(context.Background(), st, Visit{Term: "xterm-kitty", Size: Size{w, h}}, func(x *arrangement) { a = x })
			var d terminal.Decoder
			ev, _ := d.Feed([]byte(strings.NewReplacer("E", "\r", "T", "\t", "X", "\x1b").Replace(parts[2])))
			for _, e := range append(ev, d.Expire()...) {
				c.Update(tea.KeyPressMsg(e.(uv.KeyPressEvent)))
			}
			img := film.Image(a.Paint(st.Snapshot()))
			if at.X+img.Rect.Dx() > 2000 {
				at = image.Pt(0, end.Y+12)
			}
			r := img.Rect.Add(at)
			draw.Draw(out, r, img, image.Point{}, draw.Src)
			end = image.Pt(max(end.X, r.Max.X), max(end.Y, r.Max.Y))
			at.X = r.Max.X + 12
		}
		f, _ := os.Create("/tmp/console-" + name + ".png")
		png.Encode(f, out.SubImage(image.Rectangle{Max: end}))
		f.Close()
	}
}
func TestYY(t *testing.T) {
	st := NewStage(Options{})
	for _, n := range []int{1000, 4000} {
		seen := map[string]bool{}
		count, cells := map[string]int{}, map[string]int{}
		for i := range n {
			random := rand.New(rand.NewPCG(uint64(i), 0))
			v := newView(st, Size{80 + random.IntN(161), 24 + random.IntN(47)})
			d := random.IntN(4) == 0
			if k := random.IntN(8) - 3; k > 0 {
				v.readMind(world.Bot(k))
			}
			for _, tile := range v.arrange().Tiles {
				if tile.Pane == nil {
					continue
				}
				k := fmt.Sprintf("%T %+v %v %v", tile.Pane, tile.Pane, tile.At.Size(), d)
				kind := fmt.Sprintf("%T", tile.Pane)
				if tp, ok := tile.Pane.(townPane); ok {
					kind += fmt.Sprint(tp.follows, tp.shot.Scale)
				}
				if !seen[k] {
					seen[k] = true
					count[kind]++
					cells[kind] += tile.At.Dx() * tile.At.Dy() / 100
				}
			}
		}
		fmt.Println(count, "\n", cells)
	}
}
