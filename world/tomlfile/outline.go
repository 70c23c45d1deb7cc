package tomlfile

import (
	"strings"

	"github.com/pelletier/go-toml/v2"
)

const (
	// maxKeys is for a file's tables together, and for each item of a list. go-toml compares each key
	// with all the others.
	maxKeys  = 5000
	maxDepth = 12
)

// outliner finds where each key and item is written, which a decoder forgets. It judges nothing: of
// text that is not TOML it makes some nonsense, and go-toml then says what is wrong.
type outliner struct {
	rest  string
	line  int
	named map[child]*Value
	over  int // the first line that is past a limit
}

type child struct {
	of  *Value
	key string
}

// nest is a table that is being filled.
type nest struct {
	*Value
	depth int
	keys  *int // counts towards maxKeys
}

func outline(text string) (top *Value, over int) {
	o := &outliner{rest: text, line: 1, named: make(map[child]*Value, min(strings.Count(text, "\n"), maxKeys))}
	root := nest{&Value{}, 0, new(int)}
	for table := root; o.more(); {
		switch {
		case o.skip("[["):
			table = o.item(o.key(root))
		case o.skip("["):
			table = o.key(root)
		case !o.skip("]"):
			o.setting(table)
		}
	}
	return root.Value, o.over
}

// more passes over spaces, commas and comments, and reports whether anything follows.
func (o *outliner) more() bool {
	for o.over == 0 {
		if o.rest != "" && o.rest[0] > ',' { // as mostly, and far quicker
			return true
		}
		if o.take(len(o.rest) - len(strings.TrimLeft(o.rest, " \t\n,"))); !strings.HasPrefix(o.rest, "#") {
			return o.rest != ""
		}
		o.until("\n")
	}
	return false
}

func (o *outliner) take(n int) (taken string) {
	taken, o.rest = o.rest[:n], o.rest[n:]
	o.line += strings.Count(taken, "\n")
	return taken
}

func (o *outliner) skip(prefix string) (found bool) {
	if o.more() {
		o.rest, found = strings.CutPrefix(o.rest, prefix)
	}
	return found
}

// until takes at least one byte, so that nonsense is got through.
func (o *outliner) until(ends string) string {
	n := strings.IndexAny(o.rest, ends)
	if n < 0 {
		return o.take(len(o.rest))
	}
	return o.take(max(n, 1))
}

// word takes some quoted text, or else all that comes before one of ends.
func (o *outliner) word(ends string) string {
	if !o.more() || o.rest[0] != '"' && o.rest[0] != '\'' {
		return strings.TrimSpace(o.until(ends))
	}
	quote := o.rest[:1]
	if strings.HasPrefix(o.rest, quote+quote+quote) {
		quote = o.rest[:3]
	}
	n := len(quote)
	for ; n < len(o.rest) && !strings.HasPrefix(o.rest[n:], quote); n++ {
		if o.rest[n] == '\\' && quote[0] == '"' {
			n++
		}
	}
	for n < len(o.rest) && o.rest[n] == quote[0] { // long text may itself end in quotes
		n++
	}
	return o.take(min(n, len(o.rest)))
}

// key takes a dotted key, and returns what it names within a table.
func (o *outliner) key(in nest) nest {
	for dotted := true; dotted; dotted = o.skip(".") {
		if last := len(in.Items) - 1; in.Kind == List && last >= 0 {
			in.Value = in.Items[last]
		}
		name := child{in.Value, unquote(o.word(".=] \t\n"))}
		if o.named[name] == nil {
			o.named[name] = o.add(in, name.key)
			*in.keys++
		}
		in.Value, in.depth = o.named[name], in.depth+1
	}
	return in
}

func unquote(key string) string {
	var read struct{ Key string }
	if strings.ContainsAny(key, `"'`) && toml.Unmarshal([]byte("Key="+key), &read) == nil {
		return read.Key
	}
	return key
}

func (o *outliner) add(to nest, key string) *Value {
	if *to.keys >= maxKeys || to.depth >= maxDepth {
		o.over = o.line
	}
	v := &Value{Key: key, Line: o.line}
	to.Items = append(to.Items, v)
	return v
}

func (o *outliner) item(of nest) nest {
	of.Kind = List
	return nest{o.add(of, ""), of.depth + 1, new(int)}
}

func (o *outliner) setting(in nest) {
	if v := o.key(in); o.skip("=") {
		o.value(v)
	}
}

func (o *outliner) value(v nest) {
	o.more()
	from := o.rest
	switch {
	case o.skip("["):
		for o.more() && !o.skip("]") {
			o.value(o.item(v))
		}
	case o.skip("{"):
		for o.more() && !o.skip("}") {
			o.setting(v)
		}
	default:
		o.word(",]}#\n")
	}
	v.Written = strings.TrimSpace(from[:len(from)-len(o.rest)])
}
