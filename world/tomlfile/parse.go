// Package tomlfile reads TOML as people write it, and names the line of whatever is wrong. Settings
// and packs both go through it. Its problems never repeat a line, since one may hold a secret.
package tomlfile

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"grokbox/world/files"
)

// Kind is what sort of thing a value is.
type Kind int

// The kinds.
const (
	Table Kind = iota + 1
	List
	Text
	Number
	Other // true, false, a date or a time
)

// Value is something that a file says, and where.
type Value struct {
	Key     string // as it is spelled; empty in a list
	Line    int
	Kind    Kind
	Written string   // what follows the =, or "" for a table or list that headings make
	Items   []*Value // of a table or a list, in the file's order

	data any // what go-toml made of it
}

// Text returns the text that the value holds, or for any other kind how it is written.
func (v *Value) Text() string {
	if text, is := v.data.(string); is {
		return text
	}
	return v.Written
}

// File is a TOML file that has been read.
type File struct {
	Name string
	Top  *Value
}

// Parse reads a file's text. Line ends and the unbreakable spaces of a web page make no difference.
// Its error is a [Problem].
func Parse(name, text string) (*File, error) {
	lines := files.Lines(strings.ReplaceAll(text, "\u00a0", " "))
	text = strings.Join(lines, "\n")
	top, over := outline(text)
	if over > 0 {
		return nil, Line(name, over).Problem("a table may have %d keys, nested %d deep", maxKeys, maxDepth)
	}
	var data map[string]any
	if err := toml.Unmarshal([]byte(text), &data); err != nil {
		number := 1
		if wrong, located := errors.AsType[*toml.DecodeError](err); located {
			number, _ = wrong.Position()
		}
		cause := strings.TrimPrefix(err.Error(), "toml: ")
		return nil, Line(name, number).Problem("this is not TOML (%s): %s", cause, syntaxAdvice(cause, lines[min(number, len(lines))-1]))
	}
	if lost := top.take(data); lost != nil {
		return nil, Line(name, lost.Line).Problem("this cannot be read: write it more plainly")
	}
	return &File{name, top}, nil
}

// take gives each part of an outline its data. It returns any part where the two disagree.
func (v *Value) take(data any) (lost *Value) {
	v.data = data
	var part func(i int) any
	parts := 0
	switch data := data.(type) {
	case nil:
		return v
	case map[string]any:
		v.Kind, parts, part = Table, len(data), func(i int) any { return data[v.Items[i].Key] }
	case []any:
		v.Kind, parts, part = List, len(data), func(i int) any { return data[i] }
	case string:
		v.Kind = Text
	case int64, float64:
		v.Kind = Number
	default:
		v.Kind = Other
	}
	if parts != len(v.Items) {
		return v
	}
	for i, item := range v.Items {
		if lost := item.take(part(i)); lost != nil {
			return lost
		}
	}
	return nil
}

func syntaxAdvice(cause, line string) string {
	line, _, _ = strings.Cut(strings.TrimSpace(line), "#")
	key, written, isSetting := strings.Cut(line, "=")
	switch written = strings.TrimSpace(written); {
	case strings.Contains(line, "\x00"):
		return "save the file as UTF-8 text"
	case strings.Contains(cause, "already"):
		return "keep one of the two, or put the second under a heading of its own"
	case strings.ContainsAny(line, "“”‘’") && !strings.HasPrefix(written, `"`):
		return `use straight quotes, "like these"`
	case strings.ContainsAny(line, "\u200b\ufeff"):
		return "the line holds an invisible character, so type it again"
	case strings.HasPrefix(line, "["):
		return "write a heading alone on its line, as [name], with quotes round a name that is not plain a to z"
	case !isSetting:
		return "write name = value, or start a comment with #; in a list, put a comma after each item"
	case !strings.ContainsAny(key, `"'{`) && strings.ContainsFunc(strings.TrimSpace(key), func(r rune) bool { return r > '~' || r == ' ' }):
		return fmt.Sprintf("put quotes round a key that has spaces or is not plain a to z, as in %q = ...", "Old Tom")
	case written != "" && strings.Trim(written, "0123456789$.,_ ") == "":
		return "write a number plainly, as 0.50 or 1500"
	case strings.HasPrefix(written, `"`):
		return `text that has quotes, backslashes or line ends in it goes between ''' and '''`
	}
	return `put text in quotes, as "8s"; write numbers, true and false without`
}
