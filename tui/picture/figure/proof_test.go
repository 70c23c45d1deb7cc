package figure_test

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"grokbox/palettes"
	"grokbox/tui/film"
	"grokbox/tui/grid"
	"grokbox/tui/picture/figure"
	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/towns"
)

var album, _ = palettes.AlbumWith(towns.Grokbox().Art)

// TestProofs is for artists: with GROKBOX_PROOFS set to a folder, it saves every part, act and face there.
func TestProofs(t *testing.T) {
	dir := os.Getenv("GROKBOX_PROOFS")
	if dir == "" {
		t.Skip("set GROKBOX_PROOFS to a folder to save pictures in")
	}
	var parts, acts, faces []proof
	for i, part := range figure.Parts(album, new(world.Look)) {
		for _, choice := range part.Choices {
			p := &world.Profile{Key: world.Key(fmt.Sprint(choice, i)), Look: world.Look{Hat: "none", Extra: "none"}}
			if *figure.Parts(album, &p.Look)[i].Value = choice; part.Key != "work" && part.Key != "color" && part.Key != "skin" && part.Key != "hair_color" {
				parts = append(parts, proof{choice, figure.Dress(album, p), figure.Pose{Act: "stand"}})
			}
		}
	}
	four := world.Mapped(towns.Grokbox().People, func(c *pack.Character) *figure.Outfit { return figure.Dress(album, c.Profile) })
	for i, act := range album.Named("act.") {
		for frame, who := range []*figure.Outfit{four[i%len(four)], parts[len(four)+i].outfit} {
			acts = append(acts, proof{act, who, figure.Pose{Act: figure.Act(act), Frame: album["act."+act].Takes() - 1 + frame, Facing: world.East}})
		}
	}
	for i, face := range album.Named("face.") {
		for side, who := range []*figure.Outfit{four[i%len(four)], parts[len(four)+i].outfit} {
			faces = append(faces, proof{face, who, figure.Pose{Act: "stand", Face: figure.Face(face), Sign: figure.Sign(face), Facing: []world.Direction{world.South, world.West}[side]}})
		}
	}
	for stance := range figure.Tucked + 1 {
		faces = append(faces, proof{"from behind", parts[len(four)+3*int(stance)].outfit, figure.Pose{Act: "stand", Stance: stance, Facing: world.North}})
	}
	save(t, filepath.Join(dir, "parts.png"), true, parts)
	save(t, filepath.Join(dir, "acts.png"), false, acts)
	save(t, filepath.Join(dir, "faces.png"), true, faces)
}

type proof struct {
	name   string
	outfit *figure.Outfit
	pose   figure.Pose
}

// save draws each proof at every scale, on grass.
func save(t *testing.T, path string, portraits bool, proofs []proof) {
	t.Helper()
	const across = 6
	size, colors := image.Pt(40, 36), palettes.Look{Depth: palettes.TrueColor}.Colors(palettes.Day)
	inks := map[image.Point]palettes.Ink{}
	for i, p := range proofs {
		plot := func(s *figure.Sprite, x, y int) {
			for _, dot := range s.Dots {
				inks[image.Pt(i%across*size.X+x+int(dot.X), i/across*size.Y+y+int(dot.Y))] = dot.Ink
			}
		}
		for n, at := range []image.Point{{2, 3}, {2, 24}, {16, 26}, {26, 28}, {34, 30}} {
			plot(p.outfit.Body(p.pose, palettes.Scales[n]), at.X, at.Y)
		}
		if portraits {
			plot(p.outfit.Portrait(p.pose), 20, 3)
		}
	}
	g := grid.New(across*size.X, (len(proofs)+across-1)/across*size.Y/2)
	for y := range g.H {
		for x := range g.W {
			g.Set(x, y, grid.Pixels(colors[cmp.Or(inks[image.Pt(x, 2*y)], 'g')], colors[cmp.Or(inks[image.Pt(x, 2*y+1)], 'g')]))
		}
	}
	for i, p := range proofs {
		g.Text(i%across*size.X+2, i/across*size.Y/2, p.name, grid.Style{})
	}
	var file bytes.Buffer
	if err := errors.Join(png.Encode(&file, film.Image(g)), os.WriteFile(path, file.Bytes(), 0o644)); err != nil {
		t.Fatal(err)
	}
}
