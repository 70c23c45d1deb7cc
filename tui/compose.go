package tui

import (
	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/picture"
	"grokbox/world"
)

// Scene says how to compose a screen that no viewer is at.
type Scene struct {
	Size Size
	Look palettes.Look
	Mind world.Key     // whose mind panel is open, if anyone's
	Zoom picture.Scale // 0 leaves it to the director
}

// Compose paints the whole console for snap, as a picture or a recording needs
// it. A snapshot that is not live is marked as a replay.
func (s *Studio) Compose(snap *world.Snapshot, scene Scene) grid.Grid {
	if s.Snapshot() != snap { // the layout follows its map and cast
		s.mu.Lock()
		s.publish(snap)
		s.mu.Unlock()
	}
	v := newView(s, scene.Size)
	v.look, v.zoom, v.replay = scene.Look, scene.Zoom, !snap.Live
	if scene.Mind != world.Nobody {
		v.readMind(scene.Mind)
	}
	v.outline = v.outlineOf(snap)
	return v.arrange().Paint(snap)
}
