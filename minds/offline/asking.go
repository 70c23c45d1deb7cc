package offline

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"grokbox/world"
)

// This file tells what an English message is after. In another language the script's `asks` has to.

// aim is something that a message can be after: the heading that answers it, less "interview", and
// a pattern of its words, in lower case and with no punctuation.
type aim struct {
	heading string
	pattern *regexp.Regexp
}

const (
	is       = `(is|s|are|re)`
	greeting = `(hello|hi|hey|hiya|greetings|good (morning|afternoon|evening|day)|morning|evening)( there| again| all| everyone| everybody)?`
)

var aims = sync.OnceValue(func() (all []aim) {
	for _, a := range [][2]string{
		{"named", `\bwho am i$|\b(what ` + is + `|remember|know|say) my name$`},
		{"visitor", `\b(know|remember|recall) (about |of )?me$|\bwhat (did|have) i (tell|told|say|said)( to)?( you)?( \w+)?$|\bwhat did we talk about`},
		{"who", `\bwho ` + is + ` (you|this)( all)?$|\byour names?$|\byou called$|\b(about|introduce|describe) yoursel(f|ves)$`},
		{"interest", `\byour (hobby|hobbies|interests)\b|\bany hobbies\b|\bwhat (do|d) you (like|enjoy|love)( doing| to do)?$|\bfor fun\b|\bspare time\b`},
		{"trade", `\byour (\w+ )?(jobs?|occupation|trade|profession|work|role|living|business)\b|\bwhat (do|d) you (all )?do( (for|here|all|around|in)\b.*)?$|\byou work\b|\bfor a living\b`},
		{"plan", `\b(your|any) plans?\b|\byou (planning|plan|going to do)\b|\bwhat (will|` + is + `) you\b.*\b(later|next|tomorrow|tonight|evening|afternoon)\b|\bwhere ` + is + ` you (going|headed|off to)\b`},
		{"doing", `\bwhat ` + is + ` you (doing|up to|working on)\b|\bwhere ` + is + ` you( now| right now)?$`},
		{"family", `\byour (family|relatives)\b|\byou (married|have (any |a )?(family|children|kids|siblings|brothers?|sisters?))\b`},
		{"people", `\bwhom? (else )?(do|d) you (know|like|trust|talk to)( \w+){0,2}$|\b(your|any) (\w+ )?friends?\b|\bwho (else )?lives here\b`},
		{"home", `\bwhere (do|d) you live\b|\byour (home|house)$`},
		{"age", `\bhow old ` + is + ` you\b|\byour age\b`},
		{"lately", `\bwhat (do|d) you (remember|recall)$|\bwhat (has )?happened( to you)?( today| yesterday| lately)?$|\bhow (was|` + is + `) your day\b|\bwhat (did|have) you (do|done|been up to|been doing)( today| yesterday| lately)?$|\bwhat ` + is + ` new$`},
		{"mood", `\bhow ` + is + ` (you|things|it going)( doing| feeling)?( today)?$|\bhow (do you feel|have you been)$`},
		{"hello", `^` + greeting + `$`},
		{"thanks", `^(thanks|thank you|cheers)( \w+){0,3}$`},
		{"bye", `\b(bye|goodbye|farewell|good night|goodnight|see you( \w+)?)( for now)?$`},
	} {
		all = append(all, aim{a[0], regexp.MustCompile(a[1])})
	}
	return all
})

var (
	introduction = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i:\bmy name(?: is|['’]s)|\bcall me) (\pL[\pL'’-]+)|\bI(?:['’]m| am) (\p{Lu}[\pL-]+)(?:[,.!]| and |$)`)
	})
	reminder = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(?:(?:ask|remind) me|follow up|check (?:in|back))(?: later| tomorrow| next time)? (?:about |on |of )?([^.?!]+?)(?: later| tomorrow| next time)?(?:[.?!]|$)`)
	})
)

// message is what was said to a person.
type message struct {
	words    []string // without the person's own name
	aim      string
	question bool
}

var (
	questionWords = strings.Fields("who whom whose what when where which why how is are was were do does did can could will would have has tell describe")
	firstPersons  = strings.Fields("i my me we our")
	// What a question about anything may say.
	askingWords = "remember recall know think tell say told hear believe like ever one thing anyone anybody please happen today place town real make see call name rumor rumour gossip news"
	turnedRound = strings.NewReplacer(" my ", " your ", " i ", " you ", " I ", " you ", " me ", " you ", " I'm ", " you're ")
)

func (m *moment) message() (msg message) {
	own := world.Only(world.Words(m.Self.Name), func(word string) bool { return !slices.Contains(titles, word) })
	msg.words = world.Only(world.Words(m.Question), func(word string) bool { return !slices.Contains(own, word) })
	msg.question = m.Visit == nil || strings.ContainsAny(m.Question, "?？") || len(msg.words) > 0 && slices.Contains(questionWords, msg.words[0])
	if a, ok := world.Find(aims(), func(a aim) bool { return a.pattern.MatchString(strings.Join(msg.words, " ")) }); ok {
		msg.aim = a.heading
	}
	return msg
}

func (msg message) has(words ...string) bool {
	return slices.ContainsFunc(msg.words, func(word string) bool { return slices.Contains(words, word) })
}
