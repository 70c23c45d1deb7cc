package picture

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"grokbox/palettes"
	"grokbox/tui/picture/figure"
	"grokbox/world"
	"grokbox/world/tomlfile"
)

// Check finds what a pack asks for that cannot be drawn as meant: a mistake in its art, a tile with no
// drawing, a block of the wrong size, a look with an unknown part. None of it stops a town from being
// painted. files gives the pack's texts by name, so that each problem can name its line.
func Check(setting *world.Setting, people []*world.Profile, files map[string]string) error {
	album, mistakes := palettes.AlbumWith(setting.Art)
	c := checker{files: files}
	for _, mistake := range mistakes {
		where, advice, _ := strings.Cut(mistake.Error(), ": ")
		c.Add(tomlfile.Problem{Where: where, Advice: advice})
	}
	if len(mistakes) > 0 { // whatever uses a spoilt drawing would be a problem too
		return c.Err()
	}
	c.checkTiles(newTerrain(setting.Map, album, ""))
	if train := setting.Train; train != nil && album[train.Art] == nil {
		c.Addf(c.find("[train]", false), "the train has no drawing: add %q to the pack's art folder, once for each car", "= "+train.Art+" 8x2")
	}
	for _, p := range people {
		look := p.Look
		for _, part := range figure.Parts(album, &look) {
			if part.Known() {
				continue
			}
			fix := tomlfile.Suggest(*part.Value, part.Choices)
			if part.Key == "art" {
				fix = fmt.Sprintf("draw %q in the pack's art folder, or leave art out", "= head."+*part.Value)
			}
			c.Addf(c.find(*part.Value, true), "%s has no %s called %q to wear: %s", p.Name, part.Key, *part.Value, fix)
		}
	}
	return c.Err()
}

// Fits returns what is wrong with covering a block of tiles with one kind, in a building or in "", or "".
func Fits(album palettes.Album, tile world.Tile, room world.Place, wide, tall int) string {
	art := cmp.Or(album[string(tile)+"."+string(room)], album[string(tile)])
	switch {
	case album[ground+string(tile)] != nil || tile == world.Tree:
	case art == nil:
		return fmt.Sprintf("the tile %q has no drawing: add %q to the pack's art folder", tile, "= "+tile)
	case wide%art.Wide != 0 || tall%art.Tall != 0:
		return fmt.Sprintf("the %s is %d by %d tiles: make it %d by %d, as it is drawn", tile, wide, tall, art.Wide, art.Tall)
	}
	return ""
}

type checker struct {
	tomlfile.Problems
	files map[string]string
}

// find returns the first line that holds some text, which may be a quoted value.
func (c *checker) find(text string, quoted bool) tomlfile.Spot {
	for _, name := range [...]string{"map.toml", "town.toml", "turning.toml"} {
		for n, line := range strings.Split(c.files[name], "\n") {
			if !quoted && strings.Contains(line, text) || strings.Contains(line, `"`+text+`"`) || strings.Contains(line, "'"+text+"'") {
				return tomlfile.Line(name, n+1)
			}
		}
	}
	return tomlfile.Line("town.toml", 0)
}

func (c *checker) checkTiles(l *terrain) {
	found := finder{terrain: l, known: map[wanted]*palettes.Art{}}
	var unknown []world.Tile
	for t := range l.tiles {
		stood, tile := l.plot(t).thing, l.TileAt(t)
		switch {
		case stood == nil || stood.foot.Min != image.Point(t) || c.Full() || slices.Contains(unknown, tile):
		case found.art("", tile, t) == nil:
			unknown = append(unknown, tile)
			fix := "or name another tile"
			if near, ok := tomlfile.Nearest(string(tile), slices.Concat(l.album.Named(""), l.album.Named(ground))); ok {
				fix = "or did you mean " + near + "?"
			}
			c.Addf(c.find(string(tile), true), "the tile %q has no drawing: add %q to the pack's art folder, %s", tile, "= "+tile, fix)
		case tile != world.Tree && stood.foot.Size() != image.Pt(stood.art.Wide, stood.art.Tall):
			c.Addf(c.find(l.Rows[t.Y], false), "the %s at %d,%d is %d by %d tiles: make it %d by %d, as it is drawn",
				tile, t.X, t.Y, stood.foot.Dx(), stood.foot.Dy(), stood.art.Wide, stood.art.Tall)
		}
	}
}
