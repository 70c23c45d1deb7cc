package rules

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"slices"
	"strconv"

	"grokbox/world"
)

// A checkpoint holds the shapes that were heard in order, in pages, so that a line rewrites only the last.
const (
	shapesPerPage = 128
	pagesKept     = world.ShapesKept/shapesPerPage + 1
	shapeBytes    = 4
	pageBytes     = shapesPerPage * shapeBytes
)

// shapeLog is what the town has heard.
type shapeLog struct {
	world.Shapes
	tail  []byte // from the start of the first page that is not stored in full
	dirty bool
}

func shapesPart(page int) string { return "shapes/" + strconv.Itoa(page%pagesKept) }

func (t *Town) noteShape(p *actor, turn *world.Turn) {
	shape, log := cmp.Or(turn.Shape, world.OwnShape(p.Key, turn.Say)), &t.shapes
	log.Shapes, log.tail, log.dirty = log.With(shape), binary.LittleEndian.AppendUint32(log.tail, shape), true
	t.progress.Lines++
}

// reminded returns cues with what the town has heard and been through. They get it as they leave the rules, and not as
// they are made, so that one which is asked again after a restart gets the same.
func (t *Town) reminded(cues []world.Cue) []world.Cue {
	for i := range cues {
		cues[i].Shapes, cues[i].Turned, cues[i].Looming = t.shapes.Shapes, t.known(cues[i].Who), t.progress.Turning.Air
	}
	return cues
}

func (log *shapeLog) save(lines int, checkpoint world.Checkpoint) {
	if !log.dirty {
		return
	}
	page := (lines - len(log.tail)/shapeBytes) / shapesPerPage
	for text := range slices.Chunk(log.tail, pageBytes) {
		checkpoint[shapesPart(page)] = encoded(text)
		page++
	}
	log.tail, log.dirty = world.Newest(log.tail, len(log.tail)%pageBytes), false
}

func (log *shapeLog) load(lines int, checkpoint world.Checkpoint) error {
	var shapes []uint32
	for page := max(lines-world.ShapesKept, 0) / shapesPerPage; page*shapesPerPage < lines; page++ {
		var text []byte
		if err := json.Unmarshal(checkpoint[shapesPart(page)], &text); err != nil {
			return err
		}
		for log.tail = world.Newest(text, len(text)%pageBytes); len(text) >= shapeBytes; text = text[shapeBytes:] {
			shapes = append(shapes, binary.LittleEndian.Uint32(text))
		}
	}
	log.Shapes = world.Shapes{}.With(shapes...)
	return nil
}
