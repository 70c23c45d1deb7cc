// Package mindstest has stand-ins for a model, for tests and benchmarks.
package mindstest

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"sync"

	"grokbox/minds/provider/providertest"
	"grokbox/world"
)

// Actor stands in for a model. It knows nothing but the text of the request, so whatever it
// makes happen, a model can. Its lines are nonsense, as long as a capable model's were.
func Actor(_ context.Context, call providertest.Call) providertest.Answer {
	a := act{call: call, dice: rand.New(rand.NewPCG(uint64(world.Fingerprint(call.Prompt)), 1))}
	a.part = part{Thought: a.sentence(11), Say: a.sentence(14), Move: "claim", Stance: "unsure", Sources: []int{}}
	if memory := a.find(`(?m)^M(\d) `); memory != "" {
		a.Sources = []int{int(memory[0] - '0')}
	}
	switch {
	case strings.Contains(call.Prefix, "hours named"):
		a.plan()
	case strings.Contains(call.Prefix, "want company"):
		a.Say, a.Do = "", "follow "+a.find(`(?m)^(.+) comes to mind`)
	case strings.Contains(call.Prefix, "is forming in you"):
		a.Words, a.Place, a.Stance = strings.ToLower(a.sentence(8)), a.oneOf("well", "well", "bridge", "trees"), "for"
	case strings.Contains(call.Prefix, "day is over"):
		a.Say = a.sentence(18)
	case strings.Contains(call.Prefix, "yours to settle"):
		a.Choice = 1 + a.dice.IntN(2)
	case strings.Contains(call.Prefix, "Name the times"):
		a.Words = a.sentence(3)
	default:
		a.speak()
	}
	return providertest.Answer{Text: a.asAsked()}
}

// Playwright stands in for a model that voices scenes, with three or four lines of the usual length.
func Playwright(ctx context.Context, call providertest.Call) providertest.Answer {
	here := regexp.MustCompile(`(?m)^Here: (.*)\.$`).FindStringSubmatch(call.Prompt)
	a := act{call: call, dice: rand.New(rand.NewPCG(uint64(world.Fingerprint(call.Prompt)), 1))}
	if strings.Contains(call.Prefix, "piece of gossip") {
		a.part = part{Thought: a.sentence(11), Words: strings.ToLower(a.sentence(8)), Stance: "for"}
		return providertest.Answer{Text: a.asAsked()}
	} else if here == nil {
		return Actor(ctx, call)
	}
	var lines []map[string]any
	speakers := strings.Split(here[1], ", ")
	for n := range 3 + a.dice.IntN(2) {
		lines = append(lines, map[string]any{
			"who": speakers[n%len(speakers)], "thought": a.sentence(7), "say": a.sentence(13), "move": "claim",
			"about": a.find(`([MR]\d+) is on .* mind`), "stance": "for", "words": "", "feeling": 1,
		})
	}
	text, _ := json.Marshal(map[string]any{"lines": lines})
	return providertest.Answer{Text: string(text)}
}

type act struct {
	part
	call providertest.Call
	dice *rand.Rand
}

// part has every field of any reply.
type part struct {
	Thought string `json:"thought"`
	Say     string `json:"say"`
	Move    string `json:"move"`
	About   string `json:"about"`
	Stance  string `json:"stance"`
	Words   string `json:"words"`
	Place   string `json:"place"`
	Choice  int    `json:"choice"`
	Feeling int    `json:"feeling"`
	Sources []int  `json:"sources"`
	Do      string `json:"do"`
}

func (a *act) speak() {
	a.Feeling = a.dice.IntN(3)
	switch label := a.find(`([MRPN]\d+) is on .* mind`) + a.find(`talk is about (\w+)`); {
	case a.find(`(Accept or refuse)`) != "":
		a.Move = a.oneOf("accept", "accept", "accept", "refuse")
	case a.find(`(ask to meet)`) != "":
		a.Move, a.About, a.Words, a.Stance = "propose", "meet "+a.oneOf("well 16", "well 10", "brook 16", "bridge 10"), a.sentence(5), "for"
	case a.find(`(a new rule)`) != "":
		a.Move, a.About, a.Words, a.Stance = "propose", "rule", a.sentence(7), "for"
	case a.find(`(propose a name)`) != "":
		a.Move, a.About, a.Words, a.Stance = "propose", "name", a.sentence(2), "for"
	case a.find(`(keep an unfinished)`) != "":
		a.About, a.Words, a.Stance = "keepsake", a.find(`unfinished sentence \("(.*)"\)`), "for"
	case a.find(`(comes back to mind)`) != "":
		a.About, a.Words = a.find(`(M\d+) comes back to mind`), a.sentence(9)
	case label != "":
		a.About, a.Stance = label, a.oneOf("for", "for", "for", "for", "unsure", "against")
		if a.find(`(?m)^(`+label+`) (name |.*\(well;)`) != "" { // it backs any name, and any rumor of the well
			a.Stance = "for"
		}
		if label[0] == 'R' && a.dice.IntN(6) == 0 {
			a.Words = strings.ToLower(a.sentence(8))
		}
	case a.dice.IntN(4) == 0:
		a.Say = strings.TrimSuffix(a.sentence(6), ".") + "..."
	case a.dice.IntN(6) == 0:
		a.Do = "remember 6 " + a.sentence(8)
	}
}

func (a *act) plan() {
	a.Say, a.About, a.Stance = "", a.find(`([RP]\d+) is on .* mind`), "for"
	switch {
	case a.find(`To come, do is "(.*)"`) != "":
		a.Do = a.oneOf("", a.find(`To come, do is "(.*)"`))
	case strings.HasPrefix(a.About, "P"):
		if a.find(`(?m)^`+a.About+` .*(brook|bridge)`) != "" { // it keeps only the meetings at the well
			a.Stance = "against"
		}
	case a.find(`hours are (20)`) != "":
		a.Do = "go well"
	case a.find(`(?m)^Day \d+, (1[234])`) != "" && a.dice.IntN(2) == 0:
		a.Do = "follow Bolt"
	}
}

// asAsked returns the fields that the schema requires and no others, as a strict service would.
func (a *act) asAsked() string {
	var schema struct{ Required []string }
	var all map[string]json.RawMessage
	text, _ := json.Marshal(a.part)
	_, _ = json.Unmarshal(text, &all), json.Unmarshal(a.call.Schema, &schema)
	fields := make([]string, len(schema.Required))
	for i, name := range schema.Required {
		fields[i] = fmt.Sprintf("%q:%s", name, all[name])
	}
	return "{" + strings.Join(fields, ",") + "}"
}

var patterns sync.Map

// find returns the pattern's group where the prompt has it, or "".
func (a *act) find(pattern string) string {
	compiled, known := patterns.Load(pattern)
	if !known {
		compiled, _ = patterns.LoadOrStore(pattern, regexp.MustCompile(pattern))
	}
	if match := compiled.(*regexp.Regexp).FindStringSubmatch(a.call.Prompt); match != nil {
		return match[1]
	}
	return ""
}

func (a *act) oneOf(choices ...string) string { return choices[a.dice.IntN(len(choices))] }

var vocabulary = strings.Fields(`the the a it is was not and of I you we that door corn well coat kettle bench soil sky
	paint trees supper late, again. counted, nobody somebody yesterday listening missing twice still under before`)

func (a *act) sentence(words int) string {
	text := []string{"So"}
	for range words - 1 {
		text = append(text, a.oneOf(vocabulary...))
	}
	return strings.TrimRight(strings.Join(text, " "), ",.") + "."
}
