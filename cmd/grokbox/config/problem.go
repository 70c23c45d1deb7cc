package config

import (
	"fmt"
	"strings"

	"grokbox/world"
)

// Problem is a setting that cannot be used: where it was written, what is wrong, and the fix.
type Problem struct {
	Where  string // a file and line, a variable or a flag
	Advice string
}

func (p Problem) Error() string { return world.Clean(p.Where + ": " + p.Advice) }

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
	switch near, found := nearest(name, siblings); {
	case name == "key" || name == "api_key":
		return "a key does not belong in this file, so put it in the variable that key_env names"
	case belongsElsewhere && strayed.key == name:
		return "move " + name + " to the top of the file, above every [table]"
	case belongsElsewhere && strings.HasPrefix(strayed.key, "providers."):
		return "move " + name + " under a provider's table, such as [providers.grok]"
	case belongsElsewhere:
		return fmt.Sprintf("move %s under [%s]", name, strings.TrimSuffix(strayed.key, "."+name))
	case found:
		return "did you mean " + near + "?"
	case len(siblings) > 0:
		return "use one of " + strings.Join(siblings, ", ")
	}
	return s.suggestTable(table)
}

func (s schema) suggestTable(table string) string {
	if near, found := nearest(table, s.tables()); found {
		return fmt.Sprintf("did you mean [%s]?", near)
	}
	if _, name, nested := strings.Cut(table, "."); nested && strings.HasPrefix(table, "provider") {
		return fmt.Sprintf("did you mean [providers.%s]?", name)
	}
	return "`grokbox config` prints every table and setting"
}

// nearest returns the candidate that word is most likely a slip for.
func nearest(word string, candidates []string) (best string, found bool) {
	least := min(len(word)/2, 3) + 1
	for _, candidate := range candidates {
		if d := distance(word, candidate); d < least {
			best, least = candidate, d
		}
	}
	return best, best != ""
}

// distance counts the letters to add, drop or change to turn a into b.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
