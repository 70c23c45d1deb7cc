package config

import (
	"path/filepath"
	"slices"
	"strings"

	"grokbox/minds"
	"grokbox/minds/money"
	"grokbox/minds/provider"
	"grokbox/world"
)

const (
	// maxCount is above any limit that a machine could serve, and keeps a slip from sizing an allocation.
	maxCount = 1 << 24
	// A contract and a schema alone take most of leastInput, and a turn's JSON most of leastOutput.
	leastInput, leastOutput = 1500, 100
	// mostTokens is more than any model's window.
	mostTokens = 2_000_000
)

// setting is one thing that can be set, bound to its place in a Config.
type setting struct {
	key   string
	store func(value) error
}

func bind[T any](key string, field *T, read reader[T]) setting {
	return setting{key, func(v value) (err error) {
		*field, err = read(v)
		return err
	}}
}

func (s setting) split() (table, name string) {
	dot := strings.LastIndexByte(s.key, '.')
	return s.key[:max(dot, 0)], s.key[dot+1:]
}

// variablePrefix begins the name of each setting's environment variable.
const variablePrefix = "GROKBOX_"

func (s setting) variable() string {
	return variablePrefix + strings.ToUpper(strings.ReplaceAll(s.key, ".", "_"))
}

// schema is every setting there is. example.toml describes each.
type schema []setting

// schema includes a table for each of the named providers.
func (c *Config) schema(providers []string) schema {
	whole := count(0, maxCount) // the server knows the least of each
	s := schema{
		bind("listen", &c.Listen, address),
		bind("public_name", &c.PublicName, hostName),
		bind("trusted_proxies", &c.TrustedProxies, networks),
		bind("metrics", &c.Metrics, orNothing(address)),
		bind("webhook", &c.webhook, orNothing(webAddress)),
		bind("webhook_env", &c.webhookEnv, variableName),
		bind("secrets_file", &c.SecretsFile, c.path),
		bind("log_format", &c.LogFormat, oneOf(LogText, LogJSON)),
		bind("log_level", &c.LogLevel, oneOf("debug", "info", "warn", "error")),

		bind("town", &c.Town, c.town),
		bind("talk", &c.Talk, oneOf(talkLines, talkScene)),
		bind("memories", &c.Memories, count(world.LeastStreamCap, world.MostStreamCap)),

		bind("budget.hour", &c.Caps.Hour, optional(dollars)),
		bind("budget.day", &c.Caps.Day, optional(dollars)),
		bind("budget.month", &c.Caps.Month, optional(dollars)),
		bind("budget.unwatched", &c.Unwatched, oneOf(unwatchedPaid, unwatchedFree)),
		bind("budget.max_input_tokens", &c.MaxInputTokens, count(leastInput, mostTokens)),
		bind("budget.max_output_tokens", &c.MaxOutputTokens, count(leastOutput, mostTokens)),
		bind("budget.tier_gate", &c.tierGate, optional(tier)),

		bind("limits.viewers", &c.Limits.Viewers, whole),
		bind("limits.viewers_per_address", &c.Limits.ViewersPerAddress, whole),
		bind("limits.handshakes", &c.Limits.Handshakes, whole),
		bind("limits.handshakes_per_address", &c.Limits.HandshakesPerAddress, whole),
		bind("limits.connection_rate", &c.Limits.ConnectionRate, whole),
		bind("limits.work_percent", &c.Limits.WorkPercent, whole),
		bind("limits.handshake_time", &c.Limits.HandshakeTime, duration),
		bind("limits.channels", &c.Limits.Channels, whole),
		bind("limits.input_rate", &c.Limits.InputRate, whole),
		bind("limits.resize_rate", &c.Limits.ResizeRate, whole),
		bind("limits.window_columns", &c.Limits.WindowColumns, whole),
		bind("limits.window_rows", &c.Limits.WindowRows, whole),
		bind("limits.command_length", &c.Limits.CommandLength, whole),
		bind("limits.log_lines", &c.Limits.LogLines, whole),
		bind("limits.replays", &c.Limits.Replays, whole),
		bind("limits.replays_per_address", &c.Limits.ReplaysPerAddress, whole),
		bind("limits.stall_time", &c.Limits.StallTime, duration),
		bind("limits.keepalive", &c.Limits.Keepalive, duration),

		bind("nats.url", &c.NATS.URL, text),
		bind("nats.subject", &c.NATS.Subject, subject),
		bind("nats.credentials", &c.NATS.Credentials, c.path),
		bind("nats.tls_ca", &c.NATS.CA, c.path),
		bind("nats.tls_cert", &c.NATS.Cert, c.path),
		bind("nats.tls_key", &c.NATS.Key, c.path),
	}
	s = append(s, c.route("mind", minds.Route{}), c.route("reviewer", minds.Route{Kind: minds.Review}))
	s = append(s, c.routesByKind("routes.", world.Nobody)...)
	for _, called := range providers {
		s = append(s, providerSettings("providers."+called+".", c.settings[called])...)
	}
	return s
}

func tier(v value) (money.Tier, error) {
	named, err := oneOf(money.TierNames...)(v)
	return money.Tier(slices.Index(money.TierNames, named)), err
}

func providerSettings(table string, p *provider.Settings) schema {
	return schema{
		bind(table+"preset", &p.Preset, oneOf(provider.Presets()...)),
		bind(table+"base_url", &p.BaseURL, webAddress),
		bind(table+"api", &p.API, oneOf(provider.Responses, provider.Chat)),
		bind(table+"model", &p.Model, text),
		bind(table+"effort", &p.Effort, name),
		bind(table+"key_env", &p.KeyEnv, text),
		bind(table+"tier", &p.Tier, optional(tier)),
		bind(table+"deadline", &p.Deadline, duration),
		bind(table+"input_price", &p.InputPrice, optional(price)),
		bind(table+"cached_price", &p.CachedPrice, optional(price)),
		bind(table+"output_price", &p.OutputPrice, optional(price)),
	}
}

// path takes a relative path in the file to be beside that file, wherever a command is run from.
func (c *Config) path(v value) (string, error) {
	path, err := text(v)
	if v.kind != untyped && path != "" && !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(c.File), path)
	}
	return path, err
}

func (s schema) find(match func(setting) bool) (setting, bool) {
	if i := slices.IndexFunc(s, match); i >= 0 {
		return s[i], true
	}
	return setting{}, false
}

func (s schema) byVariable(variable string) (setting, bool) {
	return s.find(func(known setting) bool { return known.variable() == variable })
}

// tables lists the headings that a file may have.
func (s schema) tables() []string {
	tables := []string{"providers"}
	for _, known := range s {
		if table, _ := known.split(); table != "" && !slices.Contains(tables, table) {
			tables = append(tables, table)
		}
	}
	return tables
}
