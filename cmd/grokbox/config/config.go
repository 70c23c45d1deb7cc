// Package config reads an operator's settings from one optional TOML file, the environment and
// flags, each outranking the one before. Whatever it cannot be sure of it refuses, with the place
// and the fix, because a setting that is silently ignored may be a cap.
package config

import (
	"cmp"
	_ "embed"
	"fmt"
	"log/slog"
	"net/netip"

	"grokbox/minds"
	"grokbox/minds/budget"
	"grokbox/minds/money"
	"grokbox/minds/provider"
	"grokbox/sshd"
	"grokbox/world/feed"
	"grokbox/world/pack"
	"grokbox/world/rules"
)

// Example is a config file with every setting in it, described and commented out.
//
//go:embed example.toml
var Example string

const (
	// DefaultListen admits only this machine, on a port that needs no privilege.
	DefaultListen = "127.0.0.1:23234"
	// defaultSubject serves a NATS server that carries one town.
	defaultSubject = "grokbox"
)

// The words that settings choose between.
const (
	LogText = "text"
	LogJSON = "json"

	talkLines = "line"
	talkScene = "scene"

	unwatchedPaid = "paid"
	unwatchedFree = "free"
)

// Config is every setting, checked. It holds no provider's key.
type Config struct {
	File string // the file that was read, if any

	Listen         string
	PublicName     string // a host name, perhaps with a port
	TrustedProxies []netip.Prefix
	Limits         sshd.Limits
	NATS           feed.Link // an empty URL means none

	Metrics     string
	SecretsFile string
	LogFormat   string
	LogLevel    string

	Routes       minds.Routes // mind and reviewer among them
	AskedOffline bool         // a flag or a variable says so, which outranks the routes that operators have left too
	Town         string       // a built-in pack or a folder; empty for the one that the data folder holds
	Talk         string
	Memories     int
	Providers    map[string]provider.Spec // the presets and those in the file, whether in use or not

	Caps                            budget.Caps
	Unwatched                       string
	MaxInputTokens, MaxOutputTokens int

	tierGate            *money.Tier
	webhook, webhookEnv string
	routeKeys           map[minds.Route]string
	settings            map[string]*provider.Settings
	environment         map[string]string
	given               []entry // in order of rank, highest last
}

func defaults() *Config {
	return &Config{
		Listen:          DefaultListen,
		Limits:          sshd.DefaultLimits(),
		NATS:            feed.Link{Subject: defaultSubject},
		LogFormat:       LogText,
		LogLevel:        "info",
		Routes:          minds.Routes{{}: minds.Offline},
		routeKeys:       map[minds.Route]string{},
		Talk:            talkLines,
		Unwatched:       unwatchedPaid,
		MaxInputTokens:  budget.DefaultMaxInputTokens,
		MaxOutputTokens: budget.DefaultMaxOutputTokens,
		Providers:       map[string]provider.Spec{},
		settings:        map[string]*provider.Settings{},
		environment:     map[string]string{},
	}
}

// Budget returns the settings of a governor.
func (c *Config) Budget() budget.Config {
	gate := *cmp.Or(c.tierGate, new(money.Free))
	for _, name := range c.Routes.Providers() {
		gate = max(gate, c.Providers[name].Tier) // a gate that was set is never below these
	}
	return budget.Config{
		Caps:            c.Caps,
		MaxInputTokens:  c.MaxInputTokens,
		MaxOutputTokens: c.MaxOutputTokens,
		TierGate:        gate,
		FreeUnwatched:   c.Unwatched == unwatchedFree,
	}
}

// Rules returns the settings of the town itself.
func (c *Config) Rules() rules.Settings {
	return rules.Settings{Scenes: c.Talk == talkScene, Lines: c.Talk == talkLines && c.Where("talk") != "", StreamCap: c.Memories}
}

// WatchedOnly reports whether a pack's wish to call no model unwatched stands: it does unless an operator has said "paid".
func (c *Config) WatchedOnly(p *pack.Pack) bool {
	return p.Thrift.WatchedOnly && (c.Unwatched == unwatchedFree || c.Where("budget.unwatched") == "")
}

// Link returns the way to NATS, which tells log of its troubles.
func (c *Config) Link(log *slog.Logger) feed.Link {
	link := c.NATS
	link.Logger = log
	return link
}

// Webhook returns the URL to post alerts to, or "" if there is none.
func (c *Config) Webhook() (string, error) {
	if c.webhookEnv == "" {
		return c.webhook, nil
	}
	secret, err := c.secret(c.webhookEnv)
	if err != nil {
		return "", err
	}
	url, err := webAddress(value{text: secret})
	if err != nil {
		return "", problemAt(c.secretsHome(), fmt.Sprintf("webhook_env names %s, so set that to %v", c.webhookEnv, err))
	}
	return url, nil
}

// Where says what set a setting: a file and line, a variable or a flag. It is "" for a default.
func (c *Config) Where(key string) (where string) {
	for _, e := range c.given {
		if e.key.String() == key {
			where = e.where
		}
	}
	return where
}

func (c *Config) problem(key, format string, args ...any) Problem {
	return problemAt(cmp.Or(c.Where(key), c.File, key), fmt.Sprintf(format, args...))
}
