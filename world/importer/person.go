package importer

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"grokbox/world"
	"grokbox/world/pack"
)

// The characters that a person's parts may have. They are what a card on the screen shows and what a
// request has room for, in any script.
const (
	bioRoom   = 300
	storyRoom = 900
	voiceRoom = 240
)

// person is somebody as town.toml will have them.
type person struct {
	name, trade, bio, story, voice string
	age                            int
	memories                       []string
	family                         []string // each as name = kinship

	home, work world.Place
	bed        *world.Point
	day        []pack.Slot
}

// claim returns a name that can be typed and that nobody else has.
func (t *town) claim(name string) (string, error) {
	const numbered = len(" 2000000")
	given := name
	if name = world.Clip(name, pack.MaxName); world.KeyOf(name) == world.Nobody {
		return "", errors.New("this person needs a name, with a letter or digit in it")
	}
	for first := world.KeyOf(name); t.names[world.KeyOf(name)] > 0; {
		t.names[first]++
		name = fmt.Sprintf("%s %d", world.Clip(given, pack.MaxName-numbered), t.names[first])
	}
	if t.names[world.KeyOf(name)] = 1; name != given {
		t.notef("%s is called %s here, since names are short and no two are alike.", world.Clip(given, 2*pack.MaxName), name)
	}
	return name, nil
}

// describe shares an account of somebody out: its start for the audience, more of it for a model, and
// the rest as memories, which come up when they bear on something.
func (p *person) describe(account []string) {
	p.bio, _ = fill(account, bioRoom)
	p.bio = cmp.Or(p.bio, newcomer)
	story, rest := fill(append([]string{"You are " + p.name + "."}, account...), storyRoom)
	if len(story) > len("You are . "+p.name+p.bio) {
		p.story = story
	}
	p.remember(rest)
}

// newcomer is the bio of somebody of whom nothing is said.
const newcomer = "Has lately come to town."

func (p *person) remember(told []string) {
	for len(told) > 0 {
		var memory string
		memory, told = fill(told, world.MaxLine)
		p.memories = append(p.memories, memory)
	}
}

func (t *town) files() ([]pack.File, error) {
	table, err := t.peopleCSV()
	if err != nil {
		return nil, err
	}
	switch len(t.names) {
	case 0:
		return nil, errors.New("nobody was found: with a maze or a list of whispers, give the folder of personas as another --from")
	case 1:
		name, _ := t.claim("Ada")
		t.people = append(t.people, &person{name: name, bio: "Runs the inn, and likes to know who is staying."})
		t.notef("A town needs two, so %s has been added. Replace her with anyone you like.", name)
	}
	t.notef("The town has %d people.", len(t.names))
	text := fmt.Sprintf("# An imported town. Edit anything: `grokbox check --town .` finds mistakes, and docs/towns.md has every key.\n\n"+
		"name = %q\npremise = \"A small town, where everyone is known to somebody.\"\n"+
		"acquainted = true # each begins by knowing those whom their bio and memories name\n", t.name)
	found := []pack.File{{Name: pack.MainFile, Text: text + strings.Join(world.Mapped(t.people, t.personTOML), "")}}
	if t.maze != nil {
		found = append(found, pack.File{Name: "map.toml", Text: t.maze.toml()})
	}
	if table != "" {
		found = append(found, pack.File{Name: pack.PeopleFile, Text: table})
	}
	return found, nil
}

// personTOML can quote as Go does, since the text has no control codes.
func (t *town) personTOML(p *person) string {
	var b strings.Builder
	b.WriteString("\n[[people]]\n")
	for _, pair := range [][2]string{
		{"name", p.name}, {"trade", p.trade}, {"bio", p.bio}, {"story", p.story}, {"voice", p.voice}, {"home", string(p.home)}, {"work", string(p.work)},
	} {
		if pair[1] != "" {
			fmt.Fprintf(&b, "%s = %q\n", pair[0], pair[1])
		}
	}
	if p.age > 0 {
		fmt.Fprintf(&b, "age = %d\n", p.age)
	}
	if p.bed != nil {
		fmt.Fprintf(&b, "bed = { x = %d, y = %d }\n", p.bed.X, p.bed.Y)
	}
	if len(p.family) > 0 {
		fmt.Fprintf(&b, "family = { %s }\n", strings.Join(p.family, ", "))
	}
	if len(p.day) > 0 {
		b.WriteString("routine = \"usual\"\n")
	}
	writeList(&b, "day", world.Mapped(p.day, func(s pack.Slot) string {
		return strings.Replace(fmt.Sprintf("{ hour = %.4g, place = %q, doing = %q }", float64(s.Hour), s.Place, s.Doing), `place = "", `, "", 1)
	}))
	if extra := len(p.memories) - maxMemories; extra > 0 {
		t.notef("Left out the oldest %d of %s's memories.", extra, p.name)
	}
	writeList(&b, "memories", world.Mapped(world.Newest(p.memories, maxMemories), strconv.Quote))
	return b.String()
}

// maxMemories lets a full stage fit in one town.toml.
const maxMemories = 5000

func writeList(b *strings.Builder, key string, items []string) {
	if len(items) > 0 {
		fmt.Fprintf(b, "%s = [\n  %s,\n]\n", key, strings.Join(items, ",\n  "))
	}
}
