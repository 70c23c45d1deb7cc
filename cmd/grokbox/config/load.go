package config

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"grokbox/minds"
	"grokbox/minds/provider"
	"grokbox/world/files"
	"grokbox/world/tomlfile"
)

const (
	// maxFile is many times the commented example. It stops a wrong path from filling memory.
	maxFile = 64 << 10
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
	text, err := files.Read(file, maxFile)
	if err != nil {
		return nil, problemAt(file, fmt.Sprintf("%v: name the config file with --config", errors.Unwrap(err)))
	}
	return parse(file, text, environ, flags)
}

func parse(file, text string, environ []string, flags []Flag) (*Config, error) {
	document, err := tomlfile.Parse(file, text)
	if err != nil {
		return nil, err
	}
	c := defaults()
	c.File, c.given = file, flatten(file, nil, document.Top)
	for _, pair := range environ {
		variable, value, _ := strings.Cut(pair, "=")
		c.environment[variable] = value
	}
	providers := c.declareProviders()
	if len(providers) > maxProviders {
		return nil, problemAt(file, fmt.Sprintf("there may be %d providers at most: remove those that no route names", maxProviders))
	}
	known := c.schema(providers)
	outranking, problems := known.readVariables(c.environment)
	for _, flag := range flags {
		outranking = append(outranking, override(flag.Key, flag.Value, "--"+flag.Name))
	}
	c.given = append(c.given, outranking...)
	if append(known, c.routeSettings()...).applyAll(c.given, &problems); len(problems) > 0 {
		return nil, problems.Err()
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

// entry is one thing that the operator wrote: a setting, or the heading of a table.
type entry struct {
	key   key
	value value
	where string // "config.toml:12", "GROKBOX_LISTEN" or "--listen"
}

// key is the path to a setting, in the one spelling that the schema knows.
type key []string

func (k key) String() string { return strings.Join(k, ".") }

func flatten(file string, table key, in *tomlfile.Value) (entries []entry) {
	for _, v := range in.Items {
		e := entry{append(slices.Clip(table), tomlfile.Tidy(v.Key)), value{v.Kind, strings.TrimSpace(v.Text()), v.Items}, tomlfile.Line(file, v.Line).String()}
		if entries = append(entries, e); v.Kind == tomlfile.Table {
			entries = append(entries, flatten(file, e.key, v)...)
		}
	}
	return entries
}

func override(key, text, where string) entry {
	return entry{strings.Split(key, "."), value{kind: untyped, text: strings.TrimSpace(text)}, where}
}

var providerName = regexp.MustCompile(`^[a-z0-9][a-z0-9._-]{0,31}$`)

// declareProviders returns the names of the presets and of the file's own providers.
func (c *Config) declareProviders() []string {
	names := provider.Presets()
	for _, e := range c.given {
		if len(e.key) == 2 && e.value.kind == tomlfile.Table && e.key[0] == "providers" && e.key[1] != minds.Offline && e.key[1] != minds.File && providerName.MatchString(e.key[1]) {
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
func (s schema) readVariables(environment map[string]string) (entries []entry, problems tomlfile.Problems) {
	var names []string
	for _, known := range s {
		names = append(names, strings.TrimPrefix(known.variable(), variablePrefix))
	}
	for _, variable := range slices.Sorted(maps.Keys(environment)) {
		name, ours := strings.CutPrefix(strings.ToUpper(variable), variablePrefix)
		if !ours || name == "DATA" || name == "CONFIG" {
			continue
		}
		near, _ := tomlfile.Nearest(name, names)
		if known, found := s.byVariable(variable); found {
			entries = append(entries, override(known.key, environment[variable], variable))
		} else if route, found := strings.CutPrefix(variable, variablePrefix+"ROUTES_"); found {
			entries = append(entries, override(routeKey(route), environment[variable], variable))
		} else if near != "" && tomlfile.Distance(name, near) <= 1+len(name)/8 {
			problems = append(problems, problemAt(variable, "there is no such setting: did you mean "+variablePrefix+near+"?"))
		} else if capWords.MatchString(name) {
			problems = append(problems, problemAt(variable, "there is no such setting: the caps are GROKBOX_BUDGET_HOUR, _DAY and _MONTH"))
		}
	}
	return entries, problems
}

var capWords = regexp.MustCompile(`(^|_)(BUDGETS?|CAPS?|USD|HOUR|HOURLY|DAY|DAILY|MONTH|MONTHLY)($|_)`)

func (s schema) applyAll(entries []entry, problems *tomlfile.Problems) {
	// Where each key was first given. What is under a wrong heading needs no complaint of its own.
	first, refused := map[string]string{}, map[string]bool{}
	for _, e := range entries {
		key, advice := e.key.String(), ""
		switch {
		case problems.Full() || refused[e.key[:len(e.key)-1].String()]:
			refused[key] = true
		case first[key] != "" && e.value.kind != untyped: // in another spelling, and either might be the one meant
			advice = fmt.Sprintf("%s is already given at %s: keep one of the two", key, first[key])
		default:
			first[key], advice = e.where, s.apply(e)
		}
		if advice != "" {
			problems.Add(problemAt(e.where, advice))
			refused[key] = true
		}
	}
}

// apply stores an entry, or returns why it cannot.
func (s schema) apply(e entry) (advice string) {
	key := e.key.String()
	known, isSetting := s.find(func(known setting) bool { return known.key == key })
	switch {
	case e.value.kind == tomlfile.List && e.value.text == "":
		return fmt.Sprintf("write [%s], with single brackets", key)
	case e.value.kind == tomlfile.Table && slices.Contains(s.tables(), key):
		return ""
	case isSetting:
		if err := known.store(e.value); err != nil {
			return fmt.Sprintf("%s must be %v", key, err)
		}
		return ""
	case e.value.kind == tomlfile.Table && len(e.key) == 2 && e.key[0] == "providers":
		return `a provider's name is up to 32 letters, digits and hyphens, and is not "offline" or "file"`
	case e.value.kind == tomlfile.Table:
		return fmt.Sprintf("there is no table [%s]: %s", key, s.suggestTable(key))
	case slices.Contains(s.tables(), key):
		return fmt.Sprintf("%s is a table: write [%s], and its settings below that", key, key)
	}
	return fmt.Sprintf("there is no setting %s: %s", key, s.unknown(e.key))
}
