package pack

import (
	"cmp"
	"maps"
	"slices"

	"grokbox/world"
)

// Circle says when and where a named group meets. One that a pack only names meets now and then of an afternoon.
type Circle struct {
	Name  string      `toml:"-"`
	Place world.Place `toml:"place"`
	Hour  world.Hour  `toml:"hour"`
	Day   int         `toml:"day"`   // the first on which it meets
	Every int         `toml:"every"` // days
}

// UsualMeeting is the hour at which a circle meets, unless it says another.
const UsualMeeting world.Hour = 15

// MeetsOn reports whether the circle meets on a day.
func (c *Circle) MeetsOn(day int) bool { return day >= c.Day && (day-c.Day)%c.Every == 0 }

func (l *loader) circles() {
	const weekly = 7
	given := byName(l.doc.Circles)
	if len(given) > maxCircles {
		l.Addf(l.at("circles"), "%d circles may have a time and place", maxCircles)
		return
	}
	for i, name := range slices.Sorted(maps.Keys(given)) {
		c, at := given[name], l.at("circles").In(name)
		if c.Every < 0 || c.Day < 0 {
			l.Addf(at, "day and every count days, from 1")
		}
		c.Name, c.Hour, c.Every = name, cmp.Or(c.Hour, UsualMeeting), cmp.Or(c.Every, weekly)
		c.Place, c.Day = l.checkStandable(cmp.Or(c.Place, l.Square()), at.In("place")), cmp.Or(c.Day, 1+i%c.Every)
		l.checkHours(at.In("hour"), c.Hour)
		l.Circles = append(l.Circles, c)
	}
	for i := range l.Happenings {
		l.Happenings[i].Circle = tidyName(l.Happenings[i].Circle)
	}
}
