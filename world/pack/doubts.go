package pack

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"grokbox/world"
	"grokbox/world/tomlfile"
)

const maxDoubts = 10

// doubt notes what is allowed but may not be meant.
func (l *loader) doubt(at tomlfile.Spot, format string, args ...any) {
	if !l.loaded && len(l.Doubts) < maxDoubts {
		if doubt := at.Problem(format, args...); !slices.Contains(l.Doubts, doubt) {
			l.Doubts = append(l.Doubts, doubt)
		}
	}
}

// doubtRoles goes only by near misses, since a pack may make up a role by naming it.
func (l *loader) doubtRoles(p *person) {
	for _, role := range p.Roles {
		if role = tidyName(role); l.loaded || has(l.Roles, role) {
			continue
		}
		if near, found := tomlfile.Nearest(role, slices.Collect(maps.Keys(l.Roles))); found && tomlfile.Distance(role, near) <= 2 {
			l.doubt(p.at.In("roles"), "the role %q is not described under [roles]: did you mean %s?", role, near)
		}
	}
}

// doubtLanguage says what a town that speaks another language will still show in English.
func (l *loader) doubtLanguage() {
	if l.Language == "" {
		return
	}
	var untranslated []string
	for field, text := range reflect.ValueOf(*l.Sentences).Fields() {
		if text.String() == reflect.ValueOf(l.english).FieldByIndex(field.Index).String() {
			untranslated = append(untranslated, field.Tag.Get("toml"))
		}
	}
	if len(untranslated) > 0 {
		l.doubt(l.at("language"), "%d sentences are still in English, such as %s: `grokbox new DIR --language NAME` writes them all out to translate", len(untranslated), untranslated[0])
	}
	if len(l.unnamed) > 0 {
		l.doubt(l.at("language"), "these places have English names until [[places]] gives them others: %s",
			strings.Join(world.Mapped(l.unnamed, func(p world.Place) string { return string(p) }), ", "))
	}
	if len(l.Script.Files) == 0 {
		l.doubt(l.at("language"), "there are no lines in %s, so without a model nobody speaks: name one with --mind, or write some in %s/", l.Language, linesFolder)
	}
}
