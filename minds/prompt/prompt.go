// Package prompt puts a cue into words for a model, and reads the reply back into a turn.
//
// A request has two parts. The prefix (contract, identity rule, task and reply format)
// is the same for every cue of one person and kind, so a service's prompt cache serves it.
// The situation is made from the cue alone, under a size limit.
package prompt

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"sync"

	"grokbox/minds/provider"
	"grokbox/world"
	"grokbox/world/pack"
)

// Town words the cues of one town, and reads the replies. It is safe for concurrent use.
type Town struct {
	pack   *pack.Pack
	places string
	told   string // what everyone is
	// instructions are the words that no inhabitant would repeat. They leave out the stories, which one may well retell.
	instructions func() string
}

// placesNamed bounds the list that every request pays for.
const placesNamed = 30

// New returns the prompts of a pack's town.
func New(p *pack.Pack) *Town {
	t := &Town{pack: p}
	sites := p.Map.Sites
	if len(sites) > placesNamed {
		homes := world.Mapped(p.Cast(), func(c *pack.Character) world.Place { return c.Home })
		sites = world.Only(sites, func(s world.Site) bool { return s.Doing != "" || !slices.Contains(homes, s.Key) })
	}
	t.places = strings.Join(world.Mapped(sites[:min(len(sites), placesNamed)], func(s world.Site) string { return string(s.Key) }), " ")
	t.told = cmp.Or(p.Told.Identity, strings.TrimSpace("You live in "+p.Name+". "+p.Premise)) + "\n" + p.Told.Manner
	if p.Language != "" {
		t.told += "\n" + strings.ReplaceAll(common.Language, "{language}", p.Language)
	}
	t.instructions = sync.OnceValue(func() string {
		all := []string{p.Told.Manner, common.Plainly}
		for _, c := range p.Cast() {
			all = append(all, c.Voice)
		}
		for kind := range tasks.Task {
			all = append(all, t.task(kind, p.Stories.Keepsakes != nil))
		}
		return strings.Join(world.Words(strings.Join(all, " ")), " ")
	})
	return t
}

// For returns the request that asks a model for cue's turn. The caller sets MaxOutput.
func (t *Town) For(cue *world.Cue) provider.Request {
	if cue.Kind == world.CueConverse {
		return t.conversation(cue)
	}
	traits := t.pack.Temper(cue.Self)
	if cue.Tick.Night() {
		traits.Temperature = cmp.Or(traits.NightTemperature, traits.Temperature)
	}
	request := provider.Request{
		Prefix:      t.persona(cue) + "\n" + t.task(cue.Kind, slices.ContainsFunc(cue.Voiced(), t.pack.Stories.Keepsakes.Casts)),
		Prompt:      t.situation(cue),
		Schema:      schema(cue.Kind),
		Temperature: traits.Temperature,
		CacheKey:    url.PathEscape(cmp.Or(cue.Self.Badge, string(cue.Who))), // it goes in a header
	}
	if cue.Kind == world.CueScene && t.pack.Population != nil { // the same company seldom comes twice, so only the rest can be cached
		cards := t.cards(cue)
		request.Prefix, request.Prompt, request.CacheKey = strings.TrimPrefix(request.Prefix, cards), cards+request.Prompt, string(cue.Kind)
	}
	return request
}

// The most characters of each part of a persona. A pack may write more, for the audience.
const (
	storyRoom = 900
	voiceRoom = 240
)

// persona is who one person is or, for a scene, what anyone could tell of its speakers.
func (t *Town) persona(cue *world.Cue) string {
	self := cue.Self
	if cue.Kind != world.CueScene {
		return t.story(self) + "\nYour voice: " + world.Clip(self.Voice, voiceRoom) + "\n" + t.told
	}
	return t.cards(cue) + "Each of them has been told: " + t.told
}

func (t *Town) story(self *world.Profile) string {
	story := "You are " + self.Name + ". About you: " + self.Bio
	if c := t.pack.Character(self.Key); c != nil && c.Story != "" {
		story = c.Story
	}
	story = world.Clip(story, storyRoom)
	for _, role := range self.Roles {
		story += " " + world.Clip(cmp.Or(t.pack.Roles[role].Told, "Your part among the others: "+role+"."), voiceRoom)
	}
	return story
}

// task describes the reply in words, because not every service shows a model the schema.
func (t *Town) task(kind world.CueKind, keeper bool) string {
	asked := tasks.Task[kind]
	lines := []string{asked.Ask, "Reply with one line of JSON:"}
	if kind == world.CueScene {
		lines[1] = `Reply with one line of JSON, {"lines":[...]}, each having:`
	}
	for _, field := range asked.Fields {
		lines = append(lines, field+": "+cmp.Or(asked.Own[field], tasks.Fields[field]))
	}
	var about, alone string
	if t.pack.Stories.Rules != nil {
		about, alone = "; rule", "; rule"
	}
	if t.pack.Stories.Names != nil {
		about += "; name, for the whole town"
	}
	if keeper {
		const keepsake = "; keepsake, to keep an unfinished sentence that you heard or found"
		about, alone = about+keepsake, alone+keepsake
	}
	alone = strings.Replace(alone, ";", ", or something new:", 1)
	return strings.NewReplacer("{places}", t.places, "{seed}", t.pack.Told.Seed, "{about}", about, "{alone}", alone).Replace(strings.Join(lines, "\n"))
}
