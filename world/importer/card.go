package importer

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"grokbox/world"
	"grokbox/world/files"
	"grokbox/world/pack"
)

// maxCard is the text of a card with a very large lorebook.
const maxCard = 8 << 20

// card has the fields of the character card specifications. In V2 and V3 they are under "data".
type card struct {
	Name        string `json:"name"`
	Nickname    string `json:"nickname"`
	Description string `json:"description"`
	Personality string `json:"personality"`
	Examples    string `json:"mes_example"`
	Greeting    string `json:"first_mes"`
	Book        struct {
		Entries []struct {
			Content string `json:"content"`
			Enabled *bool  `json:"enabled"`
		} `json:"entries"`
	} `json:"character_book"`

	// These are for a chat with one user, or are instructions to a model.
	Scenario     json.RawMessage `json:"scenario"`
	Greetings    json.RawMessage `json:"alternate_greetings"`
	SystemPrompt json.RawMessage `json:"system_prompt"`
	PostHistory  json.RawMessage `json:"post_history_instructions"`
	CreatorNotes json.RawMessage `json:"creator_notes"`
	Tags         json.RawMessage `json:"tags"`
	Assets       json.RawMessage `json:"assets"`
}

func (t *town) readCard(path string) error {
	raw, err := readAll(path)
	if err != nil {
		return err
	}
	var unused []string
	if chunks, isPNG := bytes.CutPrefix(raw, []byte("\x89PNG\r\n\x1a\n")); isPNG {
		raw, err = cardInPNG(chunks)
		unused = append(unused, "picture")
	} else if bytes.HasPrefix(raw, []byte("PK")) {
		raw, err = cardInZip(raw)
	} else if strings.HasSuffix(strings.ToLower(path), "png") {
		err = errors.New("it is not really a PNG: export the card again, as PNG or JSON")
	}
	if err == nil && len(raw) > maxCard {
		err = fmt.Errorf("its text is over the limit of %d MiB", maxCard>>20)
	}
	if err != nil {
		return failed(path, err)
	}
	text, err := decodeText(path, raw)
	if err != nil {
		return err
	}
	var file struct {
		card
		Data *card `json:"data"`
	}
	if err := decodeJSON(path, text, &file); err != nil {
		return err
	}
	c := cmp.Or(file.Data, &file.card)
	if c.Name == "" || file.Data == nil && c.Description+c.Personality+c.Greeting == "" {
		return fmt.Errorf("%s: it is not a character card, which has a name and a description", path)
	}
	name, err := t.claim(plain(c.Name))
	if err != nil {
		return failed(path, err)
	}
	p := c.person(name)
	t.people = append(t.people, p)
	t.notef("%s", c.note(p, unused))
	return nil
}

// cardInPNG finds the text chunk "ccv3", or else "chara".
func cardInPNG(chunks []byte) ([]byte, error) {
	const lengthAndType, checksum = 8, 4
	texts, whole := map[string][]byte{}, false
	for len(chunks) >= lengthAndType+checksum && !whole {
		size, kind := uint64(binary.BigEndian.Uint32(chunks)), string(chunks[4:lengthAndType])
		if chunks = chunks[lengthAndType:]; size+checksum > uint64(len(chunks)) {
			break
		}
		if keyword, text, _ := bytes.Cut(chunks[:size], []byte{0}); kind == "tEXt" {
			texts[strings.ToLower(string(keyword))] = text
		}
		chunks, whole = chunks[size+checksum:], kind == "IEND"
	}
	for _, keyword := range []string{"ccv3", "chara"} {
		if text, found := texts[keyword]; found {
			raw, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(string(text), "= \r\n\x00"))
			if err != nil {
				return nil, fmt.Errorf("the card in it is damaged (%w): export it again", err)
			}
			return raw, nil
		}
	}
	if !whole {
		return nil, errors.New("the picture is cut short: download it again")
	}
	return nil, errors.New("this picture has no card in it, as happens when one is resized or sent through a chat: use the original")
}

func cardInZip(raw []byte) ([]byte, error) {
	archive, err := zip.NewReader(bytes.NewReader(raw), int64(len(raw)))
	if err != nil {
		return nil, err
	}
	file, err := archive.Open("card.json")
	if err != nil {
		return nil, errors.New("this archive has no card.json")
	}
	defer file.Close() //nolint:errcheck // only read
	return io.ReadAll(io.LimitReader(file, maxCard+1))
}

func (c *card) person(name string) *person {
	p := &person{name: name}
	account, said := c.read(name, c.Description)
	manner, _ := c.read(name, c.Personality)
	_, examples := c.read(name, c.Examples)
	p.age = ageIn(world.Clean(c.Description + " " + c.Personality))
	p.voice, manner = fill(manner, voiceRoom)
	if examples = slices.Concat(examples, said, sentences(speech(c.expand(name, c.Greeting)))); p.voice == "" && len(examples) > 0 {
		const lead = "Talks like this: "
		sample, _ := fill(examples, voiceRoom-len(lead))
		p.voice = lead + sample
	}
	if account = append(account, manner...); len(account) == 0 && c.Personality != "" {
		account = sentences(p.voice)
	}
	p.describe(account)
	for _, entry := range c.Book.Entries {
		if (entry.Enabled == nil || *entry.Enabled) && !strings.Contains(entry.Content, "@@dont_activate") {
			lore, said := c.read(name, entry.Content)
			p.remember(append(lore, said...))
		}
	}
	return p
}

func (c *card) note(p *person, unused []string) string {
	for _, field := range []struct {
		name  string
		value json.RawMessage
	}{
		{"greeting", json.RawMessage(c.Greeting)}, {"example chats", json.RawMessage(c.Examples + chatStart().FindString(c.Description))}, {"scenario", c.Scenario},
		{"other greetings", c.Greetings}, {"system prompt", c.SystemPrompt}, {"post-history instructions", c.PostHistory},
		{"creator's notes", c.CreatorNotes}, {"tags", c.Tags}, {"assets", c.Assets},
	} {
		if text := strings.Trim(string(field.value), "\"[] \r\n\t"); text != "" && text != "null" {
			unused = append(unused, field.name)
		}
	}
	note := p.name + " has no age on the card."
	if p.age > 0 {
		note = fmt.Sprintf("%s is %d, going by the card's words.", p.name, p.age)
	}
	if len(unused) > 0 {
		note += " Left out: " + strings.Join(unused, ", ") + "."
	}
	return note
}

// visitor stands for the one user whom a card expects to talk to.
const visitor = "a visitor"

var (
	comment = lazily(`(?s)<!--.*?-->`)
	macro   = lazily(`(?i)\{\{([^{}]*)\}\}|<(char|bot|user)>`)
	choice  = lazily(`(?i)^(?:random|pick)\s*::?\s*((?:\\,|[^,:])*)`)
)

// expand fills in the macros, from the inside out. One that chooses takes its first choice, and a comment or
// any that is not known leaves nothing.
func (c *card) expand(name, text string) string {
	const deepest = 4
	called := cmp.Or(world.Clip(plain(c.Nickname), pack.MaxName), name)
	for range deepest {
		text = macro().ReplaceAllStringFunc(text, func(found string) string {
			inner := strings.Trim(found, "{}<> ")
			switch word := strings.ToLower(inner); {
			case word == "char" || word == "bot":
				return called
			case word == "user":
				return visitor
			case strings.HasPrefix(word, "roll:"):
				return "1"
			case choice().MatchString(inner):
				return strings.ReplaceAll(choice().FindStringSubmatch(inner)[1], `\,`, ",")
			}
			return ""
		})
	}
	return comment().ReplaceAllString(text, "")
}

var (
	// aside is a line for the chat program, or about its user.
	aside = lazily(`(?i)^\W*(<start>|@@|end_of_dialog|(genre|tags|scenario|ooc|system( note)?|assistant)\s*[:=])|^\s*(<start>|@@)`)
	// listed is a trait as W++ and its kin write it: Likes("tea" + "rain").
	listed    = lazily(`\(\s*"([^()]*)"\s*\)`)
	listing   = strings.NewReplacer(`" + "`, ", ", `"+"`, ", ", `", "`, ", ", `= "`, ": ", "=", ": ", `"]`, "", "[", "", "]", "")
	chatStart = lazily(`(?i)<start>`)
	action    = lazily(`\*[^*]*\*`)
)

// read returns the sentences of a field: those that tell of the character, and those that the character says.
func (c *card) read(name, text string) (told, said []string) {
	called := c.expand(name, "{{char}}")
	for _, line := range files.Lines(c.expand(name, text)) {
		speaker, words, _ := strings.Cut(line, ":")
		switch speaker = strings.TrimSpace(speaker); {
		case aside().MatchString(line), speaker == visitor:
		case (speaker == called || speaker == name) && strings.ContainsAny(words, `"*“`):
			said = append(said, sentences(speech(words))...)
		default:
			line = plain(listed().ReplaceAllString(line, ": $1. "))
			if strings.ContainsAny(line, "[=") || strings.Contains(line, `" + "`) {
				line = strings.TrimPrefix(world.Clean(listing.Replace(line)), called+"'s ")
			}
			told = append(told, sentences(stopped(world.WithFirst(strings.TrimLeft(line, "-•+ "), unicode.ToUpper)))...)
		}
	}
	return told, said
}

// speech drops the *actions* from a turn in a chat.
func speech(turn string) string {
	return plain(strings.NewReplacer(`"`, "", "“", "", "”", "").Replace(action().ReplaceAllString(turn, " ")))
}
