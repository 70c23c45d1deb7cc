// Package prompt puts a cue into words for a model, and reads the reply back into a turn.
//
// A request runs from what all share to what changes most, so that a prompt cache serves as much
// as it can. Its prefix has what everyone is told, the task and the person. The situation is made
// from the cue alone, under a size limit.
package prompt

import (
	"cmp"
	"encoding/json"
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

// placesRoom, in tokens, bounds a list that many requests pay for.
const placesRoom = 90

// placesOf lists as many of a map's places as fit, and homes last. A reply may name any other too.
func placesOf(p *pack.Pack) string {
	homes := world.Mapped(p.Cast(), func(c *pack.Character) world.Place { return c.Home })
	var list page
	for _, site := range p.Map.Sites {
		r := rank(1)
		if site.Doing == "" && slices.Contains(homes, site.Key) {
			r++
		}
		list.add(r, "%s", site.Key)
	}
	return strings.ReplaceAll(list.fit(placesRoom), "\n", " ")
}

// New returns the prompts of a pack's town.
func New(p *pack.Pack) *Town {
	t := &Town{pack: p, places: placesOf(p)}
	t.told = cmp.Or(p.Told.Identity, strings.TrimSpace("You live in "+p.Name+". "+p.Premise)) + "\n" + p.Told.Manner
	if p.Language != "" {
		t.told += "\n" + strings.ReplaceAll(common.Language, "{language}", p.Language)
	}
	t.instructions = sync.OnceValue(func() string {
		all := []string{p.Told.Manner, common.Plainly}
		for _, c := range p.Cast() {
			all = append(all, c.Voice)
		}
		for _, asked := range tasks.Task {
			all = append(all, t.describe(asked, "", p.Stories.Keepsakes != nil))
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
	asked := taskFor(cue)
	request := provider.Request{
		Prompt:      t.situation(cue, asked.Room),
		Temperature: traits.Temperature,
		CacheKey:    url.PathEscape(cmp.Or(cue.Self.Badge, string(cue.Who))), // it goes in a header
	}
	if cue.Kind != world.CueScene {
		request.Prefix, request.Schema = t.told+"\n"+t.describe(asked, ":", false)+"\n"+t.persona(cue), json.RawMessage(asked.schema())
		return request
	}
	keeper := slices.ContainsFunc(cue.Voiced(), t.pack.Stories.Keepsakes.Casts)
	request.Prefix = "Each of them has been told: " + t.told + "\n" + t.describe(asked, `, {"lines":[...]}, each having:`, keeper)
	request.Schema = json.RawMessage(inLines(asked.schema()))
	if t.pack.Population == nil {
		request.Prefix = t.persona(cue) + request.Prefix
	} else { // the same company seldom comes twice, so only the rest can be cached
		request.Prompt, request.CacheKey = t.persona(cue)+request.Prompt, string(cue.Kind)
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
	if cue.Kind == world.CueScene {
		return t.cards(cue)
	}
	return t.story(cue.Self) + "\nYour voice: " + world.Clip(cue.Self.Voice, voiceRoom)
}

func (t *Town) story(self *world.Profile) string {
	story := "You are " + self.Name + ". About you: " + self.Bio
	if c := t.pack.Character(self.Key); c != nil && c.Story != "" {
		if story = c.Story; strings.HasPrefix(self.Bio, c.Bio) {
			story += self.Bio[len(c.Bio):] // what turning points have added
		}
	}
	story = world.Clip(story, storyRoom)
	for _, role := range self.Roles {
		story += " " + world.Clip(cmp.Or(t.pack.Roles[role].Told, "Your part among the others: "+role+"."), voiceRoom)
	}
	return story
}

// describe puts a task and its reply in words, because not every service shows a model the schema.
func (t *Town) describe(asked task, shape string, keeper bool) string {
	lines := []string{asked.Ask, "Reply with one line of JSON" + shape}
	for _, field := range asked.Fields {
		lines = append(lines, field+": "+cmp.Or(asked.Own[field], tasks.Fields[field]))
	}
	var about string
	if t.pack.Stories.Rules != nil {
		about = "; rule"
	}
	if t.pack.Stories.Names != nil {
		about += "; name, for the whole town"
	}
	if keeper {
		about += "; keepsake, to keep an unfinished sentence that you heard or found"
	}
	moves := strings.Join(world.Mapped(asked.moves(), func(move world.Move) string { return string(move) + glosses[move] }), ", ")
	return strings.NewReplacer("{places}", t.places, "{seed}", t.pack.Told.Seed, "{about}", about, "{moves}", moves).Replace(strings.Join(lines, "\n"))
}

var glosses = map[world.Move]string{world.Offer: " (a gift)", world.Part: " (ends the talk)"}
