package pack

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"grokbox/world"
	"grokbox/world/tomlfile"
)

// borrowMap takes the default map that the pack names, or else the smallest with a bed for everyone.
// The pack's places reword the map's. Each map has all the places of a smaller one.
func (l *loader) borrowMap() {
	paths, _ := fs.Glob(l.defaults, "maps/*.toml") // the pattern is good
	names := world.Mapped(paths, func(file string) string {
		return strings.Trim(strings.TrimSuffix(path.Base(file), ".toml"), "0123456789-")
	})
	asked := slices.Index(names, tidyName(l.doc.Map))
	if asked < 0 && l.doc.Map != "" {
		l.Addf(l.at("map"), "there is no map %q: %s; or draw your own as layout", l.doc.Map, tomlfile.Suggest(l.doc.Map, names))
	}
	var stock document
	for _, file := range paths[max(asked, 0):] {
		const bedTiles = 4
		if stock = l.decodeDefault(file); asked >= 0 || strings.Count(string(stock.Layout), "b")/bedTiles >= l.onStage() {
			break
		}
	}
	keys := func(d document) []world.Place {
		return world.Mapped(d.Places, func(p place) world.Place { return p.Key })
	}
	l.unnamed = keys(stock)
	var lacking []world.Place
	largest := sync.OnceValue(func() []world.Place { return keys(l.decodeDefault(paths[len(paths)-1])) })
	for i, own := range l.doc.Places {
		key, at := keyOf(cmp.Or(own.Key, world.Place(own.Name))), l.at("places").Nth(i)
		switch n := slices.Index(keys(stock), key); {
		case len(own.Area)+len(own.Stands)+len(own.Stops) > 0 || own.Indoors || own.Rest:
			l.Addf(at, "a place can be moved or added only on a layout of your own: give one, or keep to its key, name, at, label and doing")
			lacking = append(lacking, key)
		case n >= 0:
			if own.Name != "" && own.Name != stock.Places[n].Name {
				l.unnamed = world.Only(l.unnamed, func(p world.Place) bool { return p != key })
			}
			if stock.Places[n].reword(own); stock.Places[n].fault(MaxWidth, MaxHeight, nil) != "" {
				l.Addf(at, "%s", stock.Places[n].fault(MaxWidth, MaxHeight, nil))
				stock.Places[n] = place{Key: key, Area: make([]int, 4)}
			}
		case !slices.Contains(largest(), key):
			l.Addf(at.In("key"), "the default map has no place %q to rename: %s; or give a layout of your own", key, tomlfile.Suggest(key, keys(stock)))
			lacking = append(lacking, key)
		}
		if l.Full() {
			break
		}
	}
	for _, key := range lacking { // so that nothing that names one is blamed
		if key != "" && !slices.Contains(keys(stock), key) {
			stock.Places = append(stock.Places, place{Key: key, Area: make([]int, 4)})
		}
	}
	l.doc.Layout, l.doc.Places = stock.Layout, stock.Places
	if len(l.doc.Meetings) == 0 {
		l.doc.Meetings = stock.Meetings
	}
}

func (p *place) reword(own place) {
	if own.Name != "" && own.Name != p.Name { // the stock wording would go on naming it the old way
		if p.Name, p.At = own.Name, ""; p.Label != "" {
			p.Label = world.WithFirst(own.Name, unicode.ToTitle)
		}
	}
	p.Label, p.At, p.Doing = cmp.Or(own.Label, p.Label), cmp.Or(own.At, p.At), cmp.Or(world.Activity(tidyName(string(own.Doing))), p.Doing)
}
