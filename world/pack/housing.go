package pack

import (
	"cmp"
	"slices"

	"grokbox/world"
)

// home, in a day, is each person's own.
const home world.Place = "home"

// housing deals out homes and beds in the pack's order, so that a newcomer moves nobody.
type housing struct {
	*loader
	homes   []world.Place
	beds    map[world.Place][]world.Point // those still free
	lodgers map[world.Place]int
	bedless map[world.Place]int
}

func (l *loader) newHousing() *housing {
	h := &housing{loader: l, beds: map[world.Place][]world.Point{}, lodgers: map[world.Place]int{}, bedless: map[world.Place]int{}}
	for _, bed := range bedsOf(l.Map) {
		claimed := slices.ContainsFunc(l.doc.People, func(p person) bool { return p.Bed != nil && p.Bed.Within(1, bed) })
		if place := cmp.Or(l.Map.RoomAt(bed), l.Map.SiteAt(bed).Key); l.reached[bed] && !claimed {
			h.beds[place] = append(h.beds[place], bed)
		}
	}
	for _, suits := range []func(*world.Site) bool{
		func(s *world.Site) bool { return len(h.beds[s.Key]) > 0 },
		func(s *world.Site) bool { return s.Indoors },
		func(s *world.Site) bool { return !s.Round() },
	} {
		if len(h.homes) == 0 {
			h.homes = world.Mapped(sitesThat(l.Map, suits), func(s *world.Site) world.Place { return s.Key })
		}
	}
	for _, p := range l.doc.People {
		h.lodgers[keyOf(p.Home)]++
	}
	return h
}

func (h *housing) house(p *person) (world.Place, world.Point) {
	place := p.Home
	if p.Bed != nil {
		return cmp.Or(place, h.Map.RoomAt(*p.Bed), h.Map.SiteAt(*p.Bed).Key), *p.Bed
	}
	if place == "" {
		full := func(place world.Place) int { return 1 - min(len(h.beds[place]), 1) }
		place = slices.MinFunc(h.homes, func(a, b world.Place) int { return cmp.Or(full(a)-full(b), h.lodgers[a]-h.lodgers[b]) })
		h.lodgers[place]++
	}
	if free := h.beds[place]; len(free) > 0 {
		h.beds[place] = free[1:]
		return place, free[0]
	}
	const apart = 7 // far enough down the list not to be the next tile
	floor := h.Floors[place]
	if len(bedsOf(h.Map)) > 0 && !h.standIn {
		h.doubt(p.at.In("home"), "%s has no bed left in %s, and sleeps on the floor", p.Name, place)
	}
	h.bedless[place]++
	return place, floor[(h.bedless[place]-1)*apart%len(floor)]
}
