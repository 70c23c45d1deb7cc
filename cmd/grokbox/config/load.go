package config

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"grokbox/minds"
	"grokbox/minds/provider"
)

const (
	// maxProblems is enough to mend a file in one go, and keeps a wrong file from filling the screen.
	maxProblems = 10
	// maxProviders is more than there are routes to name them.
	maxProviders = 64
)

// Flag is a setting given on the command line.
type Flag struct {
	Name  string // "nats"
	Key   string // "nats.url"
	Value string
}

// Load reads the file, unless its path is empty, then the GROKBOX_ variables among environ, then
// the flags. Its error is one or more of [Problem].
func Load(file string, environ []string, flags ...Flag) (*Config, error) {
	if file == "" {
		return parse("", "", environ, flags)
	}
	text, err := readText(file)
	if err != nil {
		return nil, Problem{file, fmt.Sprintf("%v: name the config file with --config", errors.Unwrap(err))}
	}
	return parse(file, text, environ, flags)
}

func parse(file, text string, environ []string, flags []Flag) (*Config, error) {
	entries, err := parseDocument(file, text)
	if err != nil {
		return nil, err
	}
	c := defaults()
	c.File = file
	for _, pair := range environ {
		variable, value, _ := strings.Cut(pair, "=")
		c.environment[variable] = value
	}
	providers := c.declareProviders(entries)
	if len(providers) > maxProviders {
		return nil, Problem{file, fmt.Sprintf("there may be %d providers at most: remove those that no route names", maxProviders)}
	}
	known := c.schema(providers)
	outranking, problems := known.readVariables(c.environment)
	for _, flag := range flags {
		outranking = append(outranking, override(flag.Key, flag.Value, "--"+flag.Name))
	}
	c.given = slices.Concat(entries, outranking)
	if problems = append(problems, known.applyAll(c.given)...); len(problems) > 0 {
		return nil, errors.Join(problems[:min(len(problems), maxProblems)]...)
	}
	// Whoever types --mind offline means to spend nothing, whatever the file routes elsewhere.
	c.AskedOffline = c.Routes[minds.Route{}] == minds.Offline && slices.ContainsFunc(outranking, func(e entry) bool { return e.key.String() == "mind" })
	if c.AskedOffline {
		c.KeepRoutesFromFlags()
	}
	if err := c.settle(); err != nil {
		return nil, err
	}
	return c, nil
}

func override(key, text, where string) entry {
	return entry{strings.Split(key, "."), value{kind: untyped, text: strings.TrimSpace(text)}, where}
}

var providerName = regexp.MustCompile(`^[a-z0-9][a-z0-9._-]{0,31}$`)

// declareProviders returns the names of the presets and of the file's own providers.
func (c *Config) declareProviders(entries []entry) []string {
	names := provider.Presets()
	for _, e := range entries {
		namesTable := len(e.key) > 2 || len(e.key) == 2 && e.value.kind == unstable.Table
		if namesTable && e.key[0] == "providers" && e.key[1] != minds.Offline && e.key[1] != minds.File && providerName.MatchString(e.key[1]) {
			names = append(names, e.key[1])
		}
	}
	for _, name := range names {
		c.settings[name] = &provider.Settings{}
	}
	return slices.Sorted(maps.Keys(c.settings))
}

// readVariables refuses a variable that looks like a slip for a setting's, and leaves alone the
// rest, such as the GROKBOX_PORT that Kubernetes sets.
func (s schema) readVariables(environment map[string]string) (entries []entry, problems []error) {
	var names []string
	for _, known := range s {
		names = append(names, strings.TrimPrefix(known.variable(), variablePrefix))
	}
	for _, variable := range slices.Sorted(maps.Keys(environment)) {
		name, ours := strings.CutPrefix(strings.ToUpper(variable), variablePrefix)
		if !ours || name == "DATA" || name == "CONFIG" {
			continue
		}
		near, _ := nearest(name, names)
		if known, found := s.byVariable(variable); found {
			entries = append(entries, override(known.key, environment[variable], variable))
		} else if near != "" && distance(name, near) <= 1+len(name)/8 {
			problems = append(problems, Problem{variable, "there is no such setting: did you mean " + variablePrefix + near + "?"})
		} else if capWords.MatchString(name) {
			problems = append(problems, Problem{variable, "there is no such setting: the caps are GROKBOX_BUDGET_HOUR, _DAY and _MONTH"})
		}
	}
	return entries, problems
}

var capWords = regexp.MustCompile(`(^|_)(BUDGETS?|CAPS?|USD|HOUR|HOURLY|DAY|DAILY|MONTH|MONTHLY)($|_)`)

func (s schema) applyAll(entries []entry) (problems []error) {
	var refused []string // what is under a wrong heading needs no complaint of its own
	for _, e := range entries {
		if len(problems) == maxProblems || slices.Contains(refused, e.key[:len(e.key)-1].String()) {
			continue
		}
		if advice := s.apply(e); advice != "" {
			problems, refused = append(problems, Problem{e.where, advice}), append(refused, e.key.String())
		}
	}
	return problems
}

// apply stores an entry, or returns why it cannot.
func (s schema) apply(e entry) (advice string) {
	key := e.key.String()
	known, isSetting := s.find(func(known setting) bool { return known.key == key })
	switch {
	case e.value.kind == unstable.ArrayTable:
		return fmt.Sprintf("write [%s], with single brackets", key)
	case e.value.kind == unstable.Table && slices.Contains(s.tables(), key):
		return ""
	case isSetting:
		if err := known.store(e.value); err != nil {
			return fmt.Sprintf("%s must be %v", key, err)
		}
		return ""
	case e.value.kind == unstable.Table && len(e.key) == 2 && e.key[0] == "providers":
		return `a provider's name is up to 32 letters, digits and hyphens, and is not "offline" or "file"`
	case e.value.kind == unstable.Table:
		return fmt.Sprintf("there is no table [%s]: %s", key, s.suggestTable(key))
	case slices.Contains(s.tables(), key):
		return fmt.Sprintf("%s is a table: write [%s], and its settings below that", key, key)
	}
	return fmt.Sprintf("there is no setting %s: %s", key, s.unknown(e.key))
}
