package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"grokbox/world/files"
)

const (
	// maxFile is many times the commented example. It stops a wrong path from filling memory.
	maxFile = 64 << 10
	// maxDepth is deeper than any setting, so a key that is cut to it is still refused.
	maxDepth = 6
)

// readText evens out line ends, and the unbreakable spaces of text pasted from a web page.
func readText(path string) (string, error) {
	text, err := files.Read(path, maxFile)
	return strings.ReplaceAll(strings.Join(files.Lines(text), "\n"), "\u00a0", " "), err
}

// entry is one thing that the operator wrote: a setting, or the heading of a table.
type entry struct {
	key   key
	value value
	where string // "config.toml:12", "GROKBOX_LISTEN" or "--listen"
}

// key is the path to a setting, in the one spelling that the schema knows.
type key []string

func (k key) String() string { return strings.Join(k, ".") }

// tidyName forgives letter case and stray spaces.
func tidyName(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// document flattens a TOML file into entries that remember their lines, which a decoder forgets.
type document struct {
	name    string
	parser  unstable.Parser
	entries []entry
}

func parseDocument(name, text string) ([]entry, error) {
	d := document{name: name}
	d.parser.Reset([]byte(text))
	var table key
	for d.parser.NextExpression() {
		if node := d.parser.Expression(); node.Kind == unstable.KeyValue {
			d.addSetting(table, node)
		} else {
			table = d.add(nil, node, value{kind: node.Kind})
		}
	}
	if err := refuseRepeats(d.entries); err != nil {
		return nil, err
	}
	// The parser leaves some of TOML's rules to the decoder.
	var discard struct{}
	if err := toml.Unmarshal([]byte(text), &discard); err != nil {
		return nil, syntaxError(name, text, err)
	}
	return d.entries, nil
}

func (d *document) addSetting(table key, node *unstable.Node) {
	written := node.Value()
	if written.Kind != unstable.InlineTable {
		d.add(table, node, valueOf(written))
		return
	}
	table = d.add(table, node, value{kind: unstable.Table})
	for children := written.Children(); children.Next(); {
		d.addSetting(table, children.Node())
	}
}

func (d *document) add(table key, node *unstable.Node, v value) key {
	e := entry{key: slices.Clip(table), value: v}
	var start unstable.Range
	for parts := node.Key(); parts.Next(); {
		e.key, start = append(e.key, tidyName(string(parts.Node().Data))), parts.Node().Raw
	}
	e.key = slices.Clone(e.key[:min(len(e.key), maxDepth)])
	e.where = fmt.Sprintf("%s:%d", d.name, d.parser.Shape(start).Start.Line)
	d.entries = append(d.entries, e)
	return e.key
}

// refuseRepeats catches a setting given twice in any spelling, since either might be the one meant.
func refuseRepeats(entries []entry) error {
	first := map[string]string{}
	for _, e := range entries {
		if where, repeated := first[e.key.String()]; repeated {
			return Problem{e.where, fmt.Sprintf("%s is already given at %s: keep one of the two", e.key, where)}
		}
		first[e.key.String()] = e.where
	}
	return nil
}

// syntaxError does not repeat the line, which may hold a secret.
func syntaxError(name, text string, err error) error {
	wrong, located := errors.AsType[*toml.DecodeError](err)
	if !located {
		return Problem{name, err.Error()}
	}
	number, _ := wrong.Position()
	lines := strings.Split(text, "\n")
	cause := strings.TrimPrefix(wrong.Error(), "toml: ")
	return Problem{fmt.Sprintf("%s:%d", name, number), fmt.Sprintf("this is not TOML (%s): %s", cause, syntaxAdvice(lines[min(number, len(lines))-1]))}
}

func syntaxAdvice(line string) string {
	line, _, _ = strings.Cut(strings.TrimSpace(line), "#")
	_, written, isSetting := strings.Cut(line, "=")
	switch written = strings.TrimSpace(written); {
	case strings.Contains(line, "\x00"):
		return "save the file as UTF-8 text"
	case strings.ContainsAny(line, "“”‘’"):
		return `use straight quotes, "like these"`
	case strings.ContainsAny(line, "\u200b\ufeff"):
		return "the line holds an invisible character, so type it again"
	case strings.HasPrefix(line, "["):
		return "write a heading once, alone on its line, as [budget]"
	case !isSetting:
		return "write name = value, or start a comment with #"
	case written != "" && strings.Trim(written, "0123456789$.,_ ") == "":
		return "write a number plainly, as 0.50 or 1500"
	}
	return `put text in quotes, as "8s"; write numbers, true and false without`
}
