package pack

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"grokbox/world"
	"grokbox/world/tomlfile"
)

const (
	maxTurningPoints = 500
	maxChoices       = 4
	maxParts         = 40 // of each kind in one turning point: signs, patches, people

	// The weights of outcomes that give none.
	turnedWeight, chosenWeight world.Weight = 75, 80
)

// leanings names the parts of a [Leaning].
var leanings = []string{"rumor", "rule", "name", "favour", "duty"}

// Toward returns the leaning with a name, and 0 for none.
func (l Leaning) Toward(name string) int {
	return [...]int{0, l.Rumor, l.Rule, l.Name, l.Favour, l.Duty}[1+slices.Index(leanings, name)]
}

// turning checks and completes the turning points.
func (l *loader) turning() {
	points, at := l.doc.Turning, l.at("turning")
	if len(points) > maxTurningPoints {
		l.Addf(at, "there may be %d turning points", maxTurningPoints)
		return
	}
	if len(points) == 0 {
		return
	}
	faults := len(l.Problems)
	l.outcomes = map[world.Tag]*Outcome{}
	t := turner{loader: l, facts: l.facts(), costs: map[world.Tile]int{}, keys: History{}}
	for _, symbol := range slices.Sorted(maps.Keys(l.doc.Legend)) {
		t.costs[l.doc.Legend[symbol].Tile] = l.doc.Legend[symbol].Cost
	}
	for i := 0; i < len(points) && !l.Full(); i++ {
		l.TurningPoints = append(l.TurningPoints, &points[i])
		t.checkPoint(&points[i], at.Nth(i))
	}
	if len(l.Problems) == faults && !l.standIn {
		t.checkWays()
	}
}

// turner holds what checking one turning point needs of those before it.
type turner struct {
	*loader
	facts   map[string][]string
	costs   map[world.Tile]int // of the tiles that the legend has
	keys    History
	patches []Patch
	beds    []world.Point
}

// facts lists what a sign can name, with the values of each.
func (l *loader) facts() map[string][]string {
	people := world.Mapped(l.Cast(), func(c *Character) string { return string(c.Key) })
	noticed := words(world.TagQuarrel, world.TagGift, world.TagRefused, world.TagKept, world.TagStoodUp, world.TagUnfinished, world.TagMeeting, world.TagFollowed)
	noticed = append(noticed, world.Mapped(l.Happenings, func(h Happening) string { return string(h.Tag) })...)
	themes := world.Mapped(l.Themes, func(theme world.Theme) string { return string(theme.Key) })
	return map[string][]string{
		"beat": words(world.Beats...), "notices": append(noticed, words(slices.Sorted(maps.Keys(l.Chores))...)...),
		"at": world.Mapped(l.Map.Sites, func(s world.Site) string { return string(s.Key) }), "who": people, "close": people,
		"rumor": themes, "believes": themes,
		"mood":   words(world.Calm, world.Glad, world.Uneasy, world.Cross, world.Lonely, world.Tired),
		"season": words(world.Seasons...), "weather": words(world.Weathers...),
	}
}

func words[T ~string](some ...T) []string {
	return world.Mapped(some, func(word T) string { return string(word) })
}

func (t *turner) checkPoint(point *TurningPoint, at tomlfile.Spot) {
	if max(len(point.Who), len(point.After), len(point.Unless), len(point.When)) > maxParts || len(point.Choices) == 1 || len(point.Choices) > maxChoices {
		t.Addf(at, "a turning point has from 2 to %d choices or none, and up to %d of who, after, unless and when", maxChoices, maxParts)
		return
	}
	t.checkOrder(point.After, at.In("after"))
	if len(point.Who) == 0 {
		point.Who = world.Mapped(t.Cast(), func(c *Character) world.Key { return c.Key })
	}
	for i := range point.Who {
		point.Who[i] = t.regular(point.Who[i], at.In("who"))
	}
	point.Place = cmp.Or(keyOf(point.Place), t.Square())
	t.checkArea(point.Place, at.In("place"))
	if len(point.When) == 0 {
		t.Addf(at, `say what sets it off, such as when = ["beat=vigil at=square"]`)
	}
	point.Signs = world.Mapped(point.When, func(written string) Sign { return t.sign(written, at.In("when")) })
	t.checkLength(point.Omen, world.MaxLine, false, at, "omen")
	t.checkLength(point.Question, world.MaxLine, len(point.Choices) > 0, at, "question")
	if len(point.Choices) == 0 {
		t.checkOutcome(&point.Outcome, point, at)
	} else if t.claim(&point.Key, at); point.Text != "" || len(point.Map)+len(point.People) > 0 {
		t.Addf(at, "%s has choices: move its text, map and people under each of them", point.Key)
	}
	for i := range point.Choices {
		t.checkOutcome(&point.Choices[i], point, at.In("choices").Nth(i))
	}
	t.checkOrder(point.Unless, at.In("unless"))
}

// checkOrder lets a point name only those above it, so that none can wait on itself.
func (t *turner) checkOrder(lists []string, at tomlfile.Spot) {
	for i, list := range lists {
		keys := world.Mapped(strings.Split(list, "|"), func(key string) string { return string(world.KeyOf(key)) })
		if key, unknown := world.Find(keys, func(key string) bool { return !t.keys[key] }); unknown {
			t.Addf(at, "no turning point or choice above this is called %q: %s", key, tomlfile.Suggest(key, slices.Collect(maps.Keys(t.keys))))
		}
		lists[i] = strings.Join(keys, "|")
	}
}

// claim keeps keys apart from the tags of other memories too, since the script finds lines by either.
func (t *turner) claim(key *world.Tag, at tomlfile.Spot) {
	switch *key = world.Tag(world.KeyOf(string(*key))); {
	case *key == "" || (limited{string(*key), MaxName}).over():
		t.Addf(at, `this needs a short key, such as key = "oak-falls"`)
	case t.keys[string(*key)] || slices.Contains(t.facts["notices"], string(*key)):
		t.Addf(at.In("key"), "the key %s is taken: give this another", *key)
	}
	t.keys[string(*key)] = true
}

// regular returns the key of one who lives on the stage.
func (t *turner) regular(who world.Key, at tomlfile.Spot) world.Key {
	who = t.keyFor(who)
	if t.checkWho(who, at); t.byKey[who] != nil && !slices.Contains(t.People, t.byKey[who]) {
		t.Addf(at, "%s comes and goes: name one of the regulars", who)
	}
	return who
}

func (t *turner) sign(written string, at tomlfile.Spot) (sign Sign) {
	for condition := range strings.FieldsSeq(strings.ToLower(written)) {
		fact, values, _ := strings.Cut(condition, "=")
		c := Condition{Values: strings.Split(values, "|")}
		c.Fact, c.Denied = strings.CutSuffix(fact, "!")
		known, isFact := t.facts[c.Fact]
		if !isFact {
			t.Addf(at, "%q is not a condition: %s", c.Fact, tomlfile.Suggest(c.Fact, slices.Collect(maps.Keys(t.facts))))
		} else if value, unknown := world.Find(c.Values, func(value string) bool { return !slices.Contains(known, value) }); unknown {
			t.Addf(at, "%s cannot be %q: %s", c.Fact, value, tomlfile.Suggest(value, known))
		}
		sign = append(sign, c)
	}
	if len(sign) == 0 {
		t.Addf(at, `write each as "beat=vigil at=square"`)
	}
	return sign
}

func (t *turner) checkLength(text string, most int, needed bool, at tomlfile.Spot, key string) {
	if l := (limited{text, most}); l.over() {
		t.Addf(at.In(key), "%s %s", key, l.advice())
	} else if needed && text == "" && t.unfaulted(at.In(key)) {
		t.Addf(at, "this needs its %s", key)
	}
}

func (t *turner) checkOutcome(o *Outcome, point *TurningPoint, at tomlfile.Spot) {
	t.claim(&o.Key, at)
	chosen := len(point.Choices) > 0
	o.Point, o.Memory, t.outcomes[o.Key] = point, cmp.Or(o.Memory, o.Text), o
	t.checkLength(o.Option, world.MaxWords, chosen, at, "option")
	t.checkLength(string(o.Text), world.MaxLine, true, at, "text")
	t.checkLength(o.Era, world.MaxName, false, at, "era")
	if o.Memory != o.Text {
		t.checkLength(string(o.Memory), world.MaxLine, false, at, "memory")
	}
	if slot, unknown := world.Find(slotPattern.FindAllString(string(o.Text+o.Memory), -1), func(slot string) bool { return slot != "{who}" }); unknown {
		t.Addf(at.In("text"), "there is no slot %s here: the only one is {who}", slot)
	}
	for _, words := range o.Grows {
		t.checkLength(words, world.MaxWords, true, at, "grows")
	}
	if rest, found := world.Reworded(string(o.Memory), o.Detail(), ""); o.Detail() != "" && (!found || strings.Contains(rest, o.Detail())) {
		t.Addf(at.In("grows"), "the first of these, %q, must be in the memory exactly once: %q", o.Detail(), o.Memory)
	}
	if o.Appeals = tidyName(o.Appeals); o.Appeals != "" && !slices.Contains(leanings, o.Appeals) {
		t.Addf(at.In("appeals"), "there is no leaning %q: %s", o.Appeals, tomlfile.Suggest(o.Appeals, leanings))
	}
	if chosen {
		o.Weight = cmp.Or(o.Weight, chosenWeight)
	}
	if o.Weight = cmp.Or(o.Weight, turnedWeight); o.Weight < world.Major || o.Weight > 100 {
		t.Addf(at.In("weight"), "a weight is from %d to 100", world.Major)
	}
	if max(len(o.Map), len(o.People), len(o.Hushes), len(o.Restores)) > maxParts {
		t.Addf(at, "%s may have %d each of map, people, hushes and restores", o.Key, maxParts)
		return
	}
	o.Hushes, o.Restores = listed(o.Hushes, tidyName), listed(o.Restores, tidyName)
	for i := range o.Map {
		t.checkPatch(&o.Map[i], at.In("map").Nth(i))
	}
	for i := range o.People {
		t.checkChange(&o.People[i], at.In("people").Nth(i))
	}
}

func (t *turner) checkPatch(patch *Patch, at tomlfile.Spot) {
	a := patch.Area
	patch.Cost = cmp.Or(patch.Cost, t.costs[patch.Tile])
	switch {
	case patch.Tile == "" || patch.Cost < 0 || patch.Cost > MaxCost:
		t.Addf(at, `write it as { tile = "crate", area = [4, 5, 4, 5] }, with a cost from 1 to %d if it can be walked on`, MaxCost)
	case t.standIn:
	case !at.In("area").Given() || a[0] < 0 || a[1] < 0 || a[0] > a[2] || a[1] > a[3] || a[2] >= t.Map.Width || a[3] >= t.Map.Height:
		t.Addf(at, "the %s needs area = [left, top, right, bottom], in tiles from 0, inside the map", patch.Tile)
	default:
		patch.At = at
		t.patches = append(t.patches, *patch)
	}
}

func (t *turner) checkChange(c *Change, at tomlfile.Spot) {
	c.Who = t.regular(c.Who, at)
	t.checkLength(c.Bio, world.MaxLine, false, at, "bio")
	if c.Home = keyOf(c.Home); c.Home != "" && t.checkArea(c.Home, at) && c.Bed == nil {
		t.Addf(at, "a new home needs somewhere to sleep: add bed = { x = 4, y = 5 }")
	}
	if c.Bed != nil {
		t.checkTile(*c.Bed, at)
		t.beds = append(t.beds, *c.Bed)
	}
	for i := range c.Day {
		slot := &c.Day[i]
		slot.Place = keyOf(slot.Place)
		site := t.Map.Site(slot.Place)
		slot.Doing = cmp.Or(world.Activity(tidyName(string(slot.Doing))), site.Doing, world.Wandering)
		if t.checkPlace(slot.Place, at) && site.Round() != (slot.Doing == world.Patrol) {
			t.Addf(at, "a round is patrolled, and no other place is")
		}
	}
	if advice := (&Routine{Day: c.Day}).fault(); len(c.Day) > 0 && advice != "" {
		t.Addf(at, "%s", advice)
	}
}

// checkWays lays every solid patch on the map at once. Whatever can be reached then can be reached
// after any of them, in any order. If something cannot, it finds the patch that first cuts it off.
func (t *turner) checkWays() {
	walked := map[world.Tile]bool{}
	for _, ground := range t.Map.Legend {
		walked[ground.Tile] = walked[ground.Tile] || ground.Cost > 0
	}
	for _, p := range t.patches {
		walked[p.Tile] = walked[p.Tile] || p.Cost > 0
	}
	var solids []Patch
	for _, p := range t.patches {
		if p.Cost == 0 && (len(p.Over) == 0 || slices.ContainsFunc(p.Over, func(tile world.Tile) bool { return walked[tile] })) {
			p.Over = nil
			solids = append(solids, p)
		}
	}
	if len(t.Problems) > 0 || t.cutOff(solids) == "" {
		return
	}
	least, most := 0, len(solids)-1
	for least < most {
		if half := (least + most) / 2; t.cutOff(solids[:half+1]) == "" {
			least = half + 1
		} else {
			most = half
		}
	}
	t.Addf(solids[least].At, "with the solid patches above it, this %s cuts off %s: move it, or give it a cost", solids[least].Tile, t.cutOff(solids[:least+1]))
}

// cutOff names something that some patches put out of reach, if there is anything.
func (t *turner) cutOff(patches []Patch) string {
	reached := mainland(patched(t.Map, patches))
	lost := func(tile world.Point) bool { return !reached[tile] }
	for _, site := range t.Map.Sites {
		if slices.ContainsFunc(slices.Concat(site.Stands, site.Stops), lost) || !site.Round() && !slices.ContainsFunc(t.Floors[site.Key], func(tile world.Point) bool { return reached[tile] }) {
			return site.Name + ", or where somebody stands there"
		}
	}
	switch {
	case slices.ContainsFunc(world.Appended(t.beds, world.Mapped(t.People, func(c *Character) world.Point { return c.Bed })...), lost):
		return "a bed"
	case t.Population != nil && slices.ContainsFunc(t.Population.Gates, lost), t.Train != nil && slices.ContainsFunc(t.Train.Doors, lost):
		return "a way into town"
	}
	return ""
}
