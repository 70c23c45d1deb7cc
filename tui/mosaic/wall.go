package mosaic

import (
	"image"
	"sync"

	"grokbox/palettes"
	"grokbox/world"
)

// Frame is a snapshot and its number. Numbers start at 1 and only rise.
type Frame struct {
	Snap   *world.Snapshot
	Number uint64
}

// variant is everything that decides a pane's cells, but for the town. Where
// on the screen it lies is no part of it.
type variant struct {
	pane    Pane
	size    image.Point
	look    palettes.Look
	upright bool
	hole    image.Rectangle // what an overlay hides
}

// Wall holds the variants that are on at least one screen. The zero value is ready.
type Wall struct {
	mu       sync.Mutex
	canvases map[variant]*canvas
}

// Len is how many variants are being shown.
func (w *Wall) Len() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return len(w.canvases)
}

func (w *Wall) hang(v variant) *canvas {
	w.mu.Lock()
	defer w.mu.Unlock()
	c := w.canvases[v]
	if c == nil {
		if w.canvases == nil {
			w.canvases = map[variant]*canvas{}
		}
		c = &canvas{variant: v}
		w.canvases[v] = c
	}
	c.screens++
	return c
}

func (w *Wall) release(slots []slot) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, s := range slots {
		if s.canvas.screens--; s.canvas.screens == 0 {
			delete(w.canvases, s.canvas.variant)
		}
	}
}
