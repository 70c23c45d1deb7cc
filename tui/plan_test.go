package tui

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"grokbox/tui/picture"
	"grokbox/world"
)

// meadow is a town of some people on a bare map.
func meadow(cast, width, height int) *world.Snapshot {
	snap := *crowded().snaps[0]
	state, setting := *snap.State, *snap.Setting
	layout := world.Layout{Legend: map[string]world.Ground{".": {Tile: "grass", Cost: 1}}, Sites: []world.Site{{Key: "meadow"}}}
	for range height {
		layout.Rows = append(layout.Rows, strings.Repeat(".", width))
	}
	setting.Map = must(world.NewMap(layout))
	snap.State, state.Setting, state.Stage = &state, &setting, state.Stage[:cast]
	return &snap
}

func viewOf(snap *world.Snapshot, size Size, open panel) view {
	studio := NewStudio(Options{})
	studio.Show(snap)
	v := newView(studio, size)
	v.panel, v.selected = open, snap.Stage[1].Key
	v.outline = v.outlineOf(snap)
	return v
}

func TestTheStatedSizesHaveThePictureFourCardsAndTheLog(t *testing.T) {
	for size, want := range map[Size]picture.Scale{
		{50, 30}: 1, {80, 24}: 1, {120, 30}: 2, {120, 36}: 2, {160, 48}: 3, {200, 60}: 4, {240, 70}: 4,
	} {
		snap := recorded().at(hour(2, 12))
		_, p := watching(t, Options{}, snap, size)
		if scale := p.console.wholeScale(p.console.plan()); scale != want {
			t.Errorf("%v: the whole town fits at scale %d, want %d", size, scale, want)
		}
		p.shows("Day 2 12:00", "scripted", "1 Spark", "2 Bolt", "3 Root", "4 Glitch", " › ", "? help", "q leave")
	}
}

func TestAnyCastOnAnyMapAtAnySizeIsLaidOutWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	towns := []*world.Snapshot{recorded().at(hour(2, 12)), crowded().at(hour(2, 12)), meadow(2, 8, 8), meadow(9, 200, 150), meadow(5, 200, 8), meadow(3, 10, 150)}
	for range 2000 {
		snap, size := pick(random, towns), Size{smallest.X + random.IntN(240), smallest.Y + random.IntN(70)}
		v := viewOf(snap, size, panel(random.IntN(2*len(panelTitles))%(len(panelTitles)+1)%len(panelTitles)))
		v.overlay = overlay(random.IntN(9) / 3 * random.IntN(2))
		tiles, plan := v.arrange().Tiles, v.plan()
		what := fmt.Sprintf("%d people on %dx%d at %v, panel %d", len(snap.Stage), snap.Setting.Map.Width, snap.Setting.Map.Height, size, v.panel)
		for i, tile := range tiles {
			if !tile.At.In(image.Rect(0, 0, size.W, size.H)) {
				t.Fatalf("%s: tile %v is off the screen", what, tile.At)
			}
			for _, later := range tiles[min(i+1, len(tiles)-1) : len(tiles)-1] {
				if tile.Pane != nil && tile.At.Overlaps(later.At) {
					t.Fatalf("%s: %T at %v lies under %v", what, tile.Pane, tile.At, later.At)
				}
			}
		}
		if plan.town.Empty() || v.panel != mindPanel && (plan.cards.Empty() || plan.log.Dy() < 3 || plan.log.Dx() < leastLogCols) {
			t.Fatalf("%s: %+v", what, plan)
		}
	}
}

func TestWindowsOfAllSizesShareFewPictures(t *testing.T) {
	sizes := map[image.Point]bool{}
	for w := 80; w <= 240; w += 2 {
		for h := 24; h <= 70; h++ {
			v := viewOf(recorded().snaps[0], Size{w, h}, panel(h%2))
			sizes[v.plan().town.Size()] = true
		}
	}
	if len(sizes) > 22 {
		t.Errorf("%d sizes of picture: %v", len(sizes), sizes)
	}
}

func TestAFloatingPanelIsAsTallAsItsContentsAndGrowsWithThem(t *testing.T) {
	for _, key := range []string{"r", "h"} {
		studio, p := watching(t, Options{}, recorded().at(hour(1, 12)), usual)
		p.press(key)
		if plan := p.console.plan(); plan.panel.Dy() > leastLogRows || plan.panel.Overlaps(plan.town) {
			t.Errorf("%q on the first day takes %v:\n%s", key, plan.panel, p.fresh())
		}
		studio.Show(recorded().last())
		if p.draw(); p.console.plan().panel != p.console.plan().body {
			t.Errorf("%q after a week takes only %v", key, p.console.plan().panel)
		}
	}
}
