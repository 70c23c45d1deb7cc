package importer

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"grokbox/world"
	"grokbox/world/pack"
)

const clock = `(?i)\b(?:(\d\d?)(?::(\d\d))? ?([ap])\.?m|(\d\d?):(\d\d)|(midnight)|(noon))`

var (
	anyTime  = lazily(clock)
	bedtime  = lazily(`(?i)(?:bed|sleep)[^,;]*?` + clock)
	waking   = lazily(`(?i)(?:wakes?|gets up|rises)[^,;]*?` + clock)
	dinner   = lazily(`(?i)(?:dinner|supper)[^,;]*?` + clock)
	frequent = lazily(`(?i)frequent|spend (some )?time|hang out|daily plans|regular`)
)

func hourOf(match []string) world.Hour {
	whole, _ := strconv.Atoi(match[1] + match[4])
	minutes, _ := strconv.Atoi(match[2] + match[5])
	if match[3] != "" {
		whole %= 12
	}
	if strings.EqualFold(match[3], "p") || match[7] != "" {
		whole += 12
	}
	return world.Hour(whole%24) + world.Hour(minutes%60)/60
}

func hourIn(text string, hour pattern, otherwise world.Hour) world.Hour {
	if match := hour().FindStringSubmatch(text); match != nil {
		return hourOf(match)
	}
	return otherwise
}

// habits makes a day of the sentences in which a persona's habits are written. The maze may be nil.
func (a *persona) habits(m *maze) []pack.Slot {
	const home, midday, shift = "home", 11, 9
	wakes := hourIn(a.Lifestyle, waking, 7)
	// Hours run on past 24 until the day is done.
	after := func(h world.Hour) world.Hour { return wakes + world.Hour(math.Mod(float64(h-wakes+24), 24)) }
	sleeps, dines := max(after(hourIn(a.Lifestyle, bedtime, 23)), wakes+2), after(hourIn(a.Lifestyle, dinner, 18))

	var haunts []*place
	named := m.placesIn(a.Duties)
	for _, hint := range world.Only(a.hints, frequent().MatchString) {
		haunts = append(haunts, m.placesIn(hint)...)
	}
	hours := world.Mapped(anyTime().FindAllStringSubmatch(a.Duties, -1), hourOf)
	work := pack.Slot{Hour: wakes + 2, Place: home, Doing: world.Working}
	for _, p := range slices.Concat(named, m.placesIn(a.Learned)) {
		if a.work == "" && (p.doing == world.Working || p.doing == world.Eating && len(hours) > 0) {
			a.work, work.Place = p.key, p.key
		}
	}
	if m == nil && len(hours) > 0 {
		work.Place = ""
	}
	haunts = world.Only(slices.Concat(haunts, named), func(p *place) bool { return p.key != a.work })
	haunt := func(n int) world.Place {
		if len(haunts) == 0 {
			return ""
		}
		return haunts[(n+len(haunts))%len(haunts)].key
	}

	// A slot lasts until the next, so one of these is dropped if it falls within fixed hours of work.
	free := []pack.Slot{
		{Hour: wakes + 1, Doing: world.Wandering}, {Hour: after(midday), Place: haunt(0), Doing: world.Gathering},
		{Hour: dines, Doing: world.Eating}, {Hour: dines + 2, Place: haunt(-1), Doing: world.Gathering}, {Hour: sleeps - 1, Place: home, Doing: world.Resting},
	}
	if free[1].Place == "" {
		free[1].Doing = world.Eating
	}
	if free[3].Place == "" {
		free[3].Doing = world.Wandering
	}
	if m != nil && world.Fingerprint(a.name)%2 == 0 { // or everyone would stroll in the one street
		if park, found := world.Find(m.places, func(p *place) bool { return p.doing == world.Gathering }); found {
			free[0].Place, free[3].Place = park.key, cmp.Or(free[3].Place, park.key)
		}
	}
	if strings.Contains(a.Duties, "home") {
		free[2].Place = home
	}
	day := []pack.Slot{{Hour: wakes, Place: home, Doing: world.Eating}}
	if len(hours) == 0 {
		free = append(free, work, pack.Slot{Hour: after(midday) + 3, Place: work.Place, Doing: world.Working})
		free = world.Only(free, func(s pack.Slot) bool { return s != work || work.Hour < after(midday)-1 })
	} else {
		work.Hour = after(hours[0])
		ends := max(min(work.Hour+shift, dines), work.Hour+1)
		if len(hours) > 1 {
			ends = max(after(hours[len(hours)-1]), work.Hour+1)
		}
		free = world.Only(free, func(s pack.Slot) bool { return s.Hour < work.Hour || s.Hour >= ends })
		off := pack.Slot{Hour: ends, Place: haunt(-1), Doing: world.Wandering}
		if strings.Contains(a.Duties, "home") {
			off.Place, off.Doing = home, world.Resting
		}
		free = append(free, work, off)
	}
	day = append(day, world.Only(free, func(s pack.Slot) bool { return s.Hour > wakes && s.Hour < sleeps })...)
	day = append(day, pack.Slot{Hour: sleeps, Place: home, Doing: world.Sleeping})
	for i := range day {
		day[i].Hour = world.Hour(math.Mod(math.Round(float64(day[i].Hour)*100), 2400) / 100)
	}
	slices.SortStableFunc(day, func(a, b pack.Slot) int { return cmp.Compare(a.Hour, b.Hour) })
	return slices.CompactFunc(day, func(a, b pack.Slot) bool { return a.Hour == b.Hour })
}

// placesIn returns the public places that a text names, in order. A name need only be mostly there, as
// "the Willow Market" is for "The Willows Market and Pharmacy".
func (m *maze) placesIn(text string) (named []*place) {
	if m == nil {
		return nil
	}
	stems := func(text string) []string {
		return world.Only(world.Mapped(world.Words(text), func(word string) string { return strings.TrimSuffix(word, "s") }), func(word string) bool {
			return len(word) > 1 && word != "the" && word != "and"
		})
	}
	words, first := stems(text), map[*place]int{}
	for _, p := range m.places {
		own := stems(p.called)
		found := world.Only(world.Mapped(own, func(word string) int { return slices.Index(words, word) }), func(at int) bool { return at >= 0 })
		if !p.lived && p.doing != "" && p.doing != world.Tending && 3*len(found) >= 2*len(own) && len(found) > 0 {
			named, first[p] = append(named, p), slices.Min(found)
		}
	}
	slices.SortStableFunc(named, func(a, b *place) int { return first[a] - first[b] })
	return named
}
