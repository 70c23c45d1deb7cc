// Package prompt puts a cue into words for a model, and reads the reply back into a turn.
//
// A request has two parts. The prefix (contract, identity rule, task and reply format)
// is the same for every cue of one bot and kind, so a service's prompt cache serves it.
// The situation is made from the cue alone, under a size limit.
package prompt

import (
	"fmt"
	"strings"

	"grokbox/minds/provider"
	"grokbox/world"
)

// For returns the request that asks a model for cue's turn. The caller sets MaxOutput.
func For(cue *world.Cue) provider.Request {
	return provider.Request{
		Prefix:      persona(cue) + "\n" + instructions(cue.Kind, cue.Who),
		Prompt:      situation(cue),
		Schema:      schema(cue.Kind),
		Temperature: contracts.Of(cue.Who).temperatureAt(cue.Tick),
		CacheKey:    cue.Who.Character().ID,
	}
}

// persona is one bot's contract or, for a scene, what anyone could tell of all four.
func persona(cue *world.Cue) string {
	var b strings.Builder
	if cue.Kind == world.CueScene {
		for _, bot := range world.Bots {
			fmt.Fprintf(&b, "%s (%s): %s\n", bot.Name(), bot.Character().Role, contracts.Of(bot).Voice)
		}
		b.WriteString("Each of them has been told: ")
	} else {
		c := contracts.Of(cue.Who)
		fmt.Fprintf(&b, "%s\nYour voice: %s\n", c.Story, c.Voice)
	}
	return b.String() + common.Identity + "\n" + common.Manner
}

// instructions describe the reply in words, because not every service shows a model the schema.
func instructions(kind world.CueKind, who world.Bot) string {
	t := tasks.Task[kind]
	lines := []string{t.Ask, "Reply with one line of JSON:"}
	if kind == world.CueScene {
		lines[1] = `Reply with one line of JSON, {"lines":[...]}, each having:`
		who = world.Spark // any scene may have a keepsake in it
	}
	for _, field := range t.Fields {
		text, own := t.Own[field]
		if !own {
			text = tasks.Fields[field]
		}
		lines = append(lines, field+": "+text)
	}
	about := contracts.Of(who).About
	if about != "" {
		about = "; " + about
	}
	return strings.NewReplacer("{places}", placeList, "{about}", about).Replace(strings.Join(lines, "\n"))
}

var placeList = func() string {
	var keys []string
	for _, site := range world.Places() {
		keys = append(keys, string(site.Key))
	}
	return strings.Join(keys, " ")
}()
