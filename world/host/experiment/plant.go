package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/runes"
	"golang.org/x/text/unicode/norm"

	"grokbox/world"
	"grokbox/world/daemon"
	"grokbox/world/lab"
	"grokbox/world/pack"
	"grokbox/world/store"
	"grokbox/world/tomlfile"
)

// These are compiled only for a plant, so that no other command's start pays for them.
var (
	plantOption = lazily(`;\s*(\pL+)\s*=`)
	clockInText = lazily(`(?i)\b\d{1,2}(:\d\d|\s*[ap]\.?m)\b`)
	moment      = lazily(`(?i)^(?:day\s*(\d{1,9})\b|(today|tomorrow))?[\s,]*(?:at\s+)?(?:(\d{1,2})(?::(\d\d))?\s*(?:([ap])\.?m\.?)?)?$`)
)

func lazily(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// plant adds the command's plants to the setup, less any that it has. With no view, those for somebody in a crowd are only checked.
func (r *run) plant(ctx context.Context, view *store.View) error {
	for _, typed := range r.Plants {
		if err := r.plantOne(ctx, view, typed); err != nil {
			return wrong("plant", "%v", err)
		}
	}
	for _, plant := range r.setup.Plants { // a new run of a group has the others' plants, and a crowd of its own
		if _, err := r.whom(ctx, string(plant.Who), view); err != nil && plant.At >= r.first {
			return wrong("plant", "with seed %d, %v", r.seed, err)
		}
	}
	return nil
}

func (r *run) plantOne(ctx context.Context, view *store.View, typed string) error {
	name, plant, err := parsePlant(typed, r.Pack, r.first)
	if err == nil {
		plant.Who, err = r.whom(ctx, name, view)
	}
	// When a command is given again, its times may have been meant from an earlier start.
	had := func(old world.Plant) bool {
		return slices.ContainsFunc([]world.Tick{r.first, old.At, world.Opening}, func(start world.Tick) bool {
			_, meant, _ := parsePlant(typed, r.Pack, start)
			meant.Who = plant.Who
			return meant == old
		})
	}
	if err != nil || slices.ContainsFunc(r.setup.Plants, had) {
		return err
	}
	if plant.Who != world.Nobody {
		r.setup.Plants = world.Appended(r.setup.Plants, plant)
	}
	return timely(plant, r.first)
}

// whom looks a name up. It returns Nobody for one that only a view could tell.
func (r *run) whom(ctx context.Context, name string, view *store.View) (world.Key, error) {
	cast := world.State{Stage: world.Mapped(r.Pack.Cast(), func(c *pack.Character) *world.Person { return &world.Person{Profile: c.Profile} })}
	switch p, err := cast.Called(name); {
	case err == nil:
		return p.Key, nil
	case r.Pack.Population == nil:
		return world.Nobody, err
	case view == nil:
		return world.Nobody, nil
	}
	cast.Population = 1
	found, err := cast.Identify(ctx, view, name)
	if err != nil {
		return world.Nobody, err
	}
	return found.Key, nil
}

func timely(plant world.Plant, next world.Tick) error {
	switch {
	case plant.At < next:
		return fmt.Errorf("%s is too early to plant anything: this run begins at %s", lab.When(plant.At), lab.When(next))
	case plant.Due != 0 && plant.Due <= plant.At:
		return fmt.Errorf("an invitation for %s comes too late at %s: give it a later time", lab.When(plant.Due), lab.When(plant.At))
	}
	return nil
}

// parsePlant reads "NAME=TEXT; where=PLACE; when=MOMENT; from=MOMENT", for a run whose next tick is given.
func parsePlant(typed string, p *pack.Pack, next world.Tick) (name string, plant world.Plant, err error) {
	name, rest, _ := strings.Cut(norm.NFC.String(world.Clean(typed)), "=")
	options := map[string]string{}
	for _, at := range slices.Backward(plantOption().FindAllStringSubmatchIndex(rest, -1)) {
		key, value := strings.ToLower(rest[at[2]:at[3]]), strings.TrimSpace(rest[at[1]:])
		if !slices.Contains([]string{"where", "when", "from"}, key) || options[key] != "" || value == "" {
			return "", plant, fmt.Errorf("%q cannot be used: after the text may come where=PLACE, when=TIME and from=TIME, once each", key+"="+value)
		}
		options[key], rest = value, rest[:at[0]]
	}
	plant = world.Plant{Words: strings.TrimSpace(rest), At: next}
	switch length := utf8.RuneCountInString(plant.Words); {
	case world.KeyOf(name) == world.Nobody || len(world.Words(plant.Words)) == 0:
		return "", plant, errors.New(`write it as NAME=TEXT, such as "Ada=the well has run dry"`)
	case length > world.MaxPlanted:
		return "", plant, fmt.Errorf("the text has %d characters, and must fit in a line: shorten it to %d", length, world.MaxPlanted)
	}
	if options["from"] != "" {
		if plant.At, err = parseMoment(options["from"], next, false); err != nil {
			return "", plant, err
		}
	}
	if options["when"] != "" {
		if plant.Due, err = parseMoment(options["when"], plant.At, true); err != nil {
			return "", plant, err
		}
	}
	sites := world.Only(p.Map.Sites, func(s world.Site) bool { return !s.Round() })
	if plant.Place = placeIn(cmp.Or(options["where"], plant.Words), sites); plant.Place != "" {
		return name, plant, nil
	}
	if options["where"] == "" && plant.Due == 0 {
		plant.Place = p.Square()
		return name, plant, nil
	}
	keys := world.Mapped(sites, func(s world.Site) world.Place { return s.Key })
	return "", plant, fmt.Errorf("give a place on the map as where=PLACE: %s", tomlfile.Suggest(world.Place(world.KeyOf(options["where"])), keys))
}

// placeIn returns the place that a text names at greatest length, or "".
func placeIn(text string, sites []world.Site) (place world.Place) {
	words, longest := "-"+unaccented(text)+"-", 0
	for _, site := range sites {
		for _, name := range []string{string(site.Key), site.Name, site.Label} {
			if key := unaccented(name); len(key) > longest && strings.Contains(words, "-"+key+"-") {
				place, longest = site.Key, len(key)
			}
		}
	}
	return place
}

// unaccented returns a name's key, the same for "Café" as for "cafe".
func unaccented(name string) string {
	return string(world.KeyOf(runes.Remove(runes.In(unicode.Mn)).String(norm.NFD.String(name))))
}

// parseMoment reads "day 2 17:00", "tomorrow 5pm", or a time alone, which is its next coming. A day alone is its start.
func parseMoment(text string, now world.Tick, needsClock bool) (world.Tick, error) {
	bad := fmt.Errorf(`%q is not a time: write it as "day 2 17:00", "tomorrow 5pm" or "17:00"`, text)
	parts := moment().FindStringSubmatch(text)
	if parts == nil {
		return 0, bad
	}
	number, word, hours, minutes, half := parts[1], strings.ToLower(parts[2]), parts[3], parts[4], strings.ToLower(parts[5])
	day, _ := strconv.Atoi(number)
	hour, _ := strconv.Atoi(hours)
	if hours == "" && (needsClock || number+word == "") || hours != "" && minutes+half == "" || half != "" && (hour < 1 || hour > 12) || number != "" && (day < 1 || day > daemon.MaxDays) {
		return 0, bad
	}
	if half != "" {
		hour = hour%12 + map[string]int{"p": 12}[half]
	}
	into, err := world.TimeOfDay(fmt.Sprintf("%02d:%s", hour, cmp.Or(minutes, "00")))
	at := world.DayStart(cmp.Or(day, now.Day())) + into
	switch {
	case err != nil:
		return 0, bad
	case word == "tomorrow", number+word == "" && at < now:
		at += world.TicksPerDay
	case hours == "" && at.Day() == now.Day():
		at = now
	}
	return at, nil
}
