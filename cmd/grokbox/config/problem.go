package config

import (
	"fmt"
	"strings"

	"grokbox/world/tomlfile"
)

// Problem is a setting that cannot be used.
type Problem = tomlfile.Problem

func problemAt(where, advice string) Problem { return Problem{Where: where, Advice: advice} }

// unknown explains a key that the schema lacks, by the nearest one that it has.
func (s schema) unknown(k key) string {
	table, name := k[:len(k)-1].String(), k[len(k)-1]
	var siblings []string
	for _, known := range s {
		if its, sibling := known.split(); its == table {
			siblings = append(siblings, sibling)
		}
	}
	strayed, belongsElsewhere := s.find(func(known setting) bool { return strings.HasSuffix("."+known.key, "."+name) })
	switch {
	case name == "key" || name == "api_key":
		return "a key does not belong in this file, so put it in the variable that key_env names"
	case belongsElsewhere && strayed.key == name:
		return "move " + name + " to the top of the file, above every [table]"
	case belongsElsewhere && strings.HasPrefix(strayed.key, "providers."):
		return "move " + name + " under a provider's table, such as [providers.grok]"
	case belongsElsewhere:
		return fmt.Sprintf("move %s under [%s]", name, strings.TrimSuffix(strayed.key, "."+name))
	case len(siblings) > 0:
		return tomlfile.Suggest(name, siblings)
	}
	return s.suggestTable(table)
}

func (s schema) suggestTable(table string) string {
	if near, found := tomlfile.Nearest(table, s.tables()); found {
		return fmt.Sprintf("did you mean [%s]?", near)
	}
	return "`grokbox config` prints every table and setting"
}
