// Package proof reads a pack as all its readers will, so that its author hears of every mistake before a run.
package proof

import (
	"errors"
	"os"
	"path/filepath"

	"grokbox/minds/offline"
	"grokbox/palettes"
	"grokbox/tui/picture"
	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/tomlfile"
	"grokbox/world/towns"
)

// Open returns a built-in pack, or else the one in a folder. Its error is one or more of [tomlfile.Problem].
func Open(nameOrDir string) (*pack.Pack, error) {
	if p, ok := towns.Builtin(nameOrDir); ok {
		return p, nil
	}
	dir := towns.DirOf(nameOrDir)
	files, err := towns.Read(dir)
	if err != nil {
		return nil, within(dir, err)
	}
	p, err := Of(files...)
	if err != nil {
		return nil, within(dir, err)
	}
	p.Dir, p.Doubts = towns.Identify(nameOrDir).Dir, append(pack.Strays(os.DirFS(dir)), p.Doubts...)
	for i := range p.Doubts {
		p.Doubts[i].Where = filepath.Join(dir, p.Doubts[i].Where)
	}
	return p, nil
}

// People counts them, and so reads the rest of a long people.csv, of which [Open] reads only the head.
func People(p *pack.Pack) (int, error) {
	count, err := p.Count()
	return count, within(p.Dir, err)
}

// Of returns the pack that some files make, if its lines and art are sound too.
func Of(files ...pack.File) (*pack.Pack, error) {
	p, err := towns.Of(files...)
	if p != nil {
		_, lines := offline.New(p)
		texts := map[string]string{}
		for _, file := range files {
			texts[file.Name] = file.Text
		}
		err = errors.Join(err, lines, picture.Check(p.Setting, looks(p), texts), checkPatches(p))
	}
	if err != nil {
		return nil, err
	}
	return p, nil
}

// looks returns the cast, and each of them again as any turning point would dress them.
func looks(p *pack.Pack) []*world.Profile {
	all := world.Mapped(p.People, func(c *pack.Character) *world.Profile { return c.Profile })
	for _, o := range p.Outcomes() {
		for _, change := range o.People {
			all = append(all, &world.Profile{Name: change.Who.Titled(), Look: change.Look})
		}
	}
	return all
}

// checkPatches finds what a turning point would put on the map that cannot be drawn.
func checkPatches(p *pack.Pack) error {
	if len(p.TurningPoints) == 0 {
		return nil
	}
	var problems tomlfile.Problems
	album, mistakes := palettes.AlbumWith(p.Art)
	for _, o := range p.Outcomes() {
		for _, patch := range o.Map {
			a := patch.Area
			advice := picture.Fits(album, patch.Tile, p.Map.RoomAt(world.Point{X: a[0], Y: a[1]}), a[2]-a[0]+1, a[3]-a[1]+1)
			if advice != "" && len(mistakes) == 0 && patch.At.Given() { // any other has been refused already
				problems.Addf(patch.At, "%s", advice)
			}
		}
	}
	return problems.Err()
}

// within gives each problem the path that an editor can open.
func within(dir string, err error) error {
	var problems tomlfile.Problems
	problems.Add(err)
	for i, err := range problems {
		if problem, ok := errors.AsType[tomlfile.Problem](err); ok {
			problem.Where = filepath.Join(dir, problem.Where)
			problems[i] = problem
		}
	}
	if problems.Full() {
		return errors.Join(problems.Err(), errors.New("there may be more: mend these first"))
	}
	return problems.Err()
}
