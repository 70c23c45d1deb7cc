// Package flags declares the flags that many commands share, and turns them into a data folder and settings.
package flags

import (
	"cmp"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"grokbox/cmd/grokbox/config"
	"grokbox/world/host/folder"
)

// Setting is a flag that outranks the setting Key of the config file.
type Setting struct{ Name, Key, Usage string }

// The settings that have a flag.
var (
	Listen     = Setting{"listen", "listen", "take viewers at `ADDR`, such as :2222 for everyone (default " + config.DefaultListen + ")"}
	Mind       = Setting{"mind", "mind", "think with the provider `NAME`, such as grok (default offline, which is free)"}
	Talk       = Setting{"talk", "talk", "voice talks by `MODE`: line, or scene for one call a talk (default line)"}
	Memories   = Setting{"memories", "memories", "let each mind hold `N` memories at most, from 20 to 500 (default the pack's)"}
	Reviewer   = Setting{"reviewer", "reviewer", "screen each line with the provider `NAME`"}
	Metrics    = Setting{"metrics", "metrics", "serve /metrics and /healthz at `ADDR`"}
	PublicName = Setting{"public-name", "public_name", "show viewers the host `NAME` as the way in"}
	NATS       = Setting{"nats", "nats.url", "link the town and its relays through the NATS server at `URL`"}
	LogFormat  = Setting{"log-format", "log_format", "write logs in `FORMAT`, text or json (default text)"}
)

const (
	// settingKey annotates a flag with the setting that it outranks.
	settingKey = "setting"
	routeFlag  = "route"
)

// Add gives a command flags for some settings.
func Add(cmd *cobra.Command, settings ...Setting) {
	for _, s := range settings {
		cmd.Flags().String(s.Name, "", s.Usage)
		_ = cmd.Flags().SetAnnotation(s.Name, settingKey, []string{s.Key})
	}
}

// AddRoutes gives a command the flag that is given once for each route.
func AddRoutes(cmd *cobra.Command) {
	cmd.Flags().StringArray(routeFlag, nil, "send some cues elsewhere, as in `ROUTE=NAME`: reflect=grok, glitch=ollama, root.plan=offline")
}

// Given returns the settings on the command line.
func Given(cmd *cobra.Command) (given []config.Flag) {
	cmd.Flags().Visit(func(f *pflag.Flag) {
		for _, key := range f.Annotations[settingKey] {
			given = append(given, config.Flag{Name: f.Name, Key: key, Value: f.Value.String()})
		}
	})
	routes, _ := cmd.Flags().GetStringArray(routeFlag) // most commands have none
	for _, route := range routes {
		key, name, _ := strings.Cut(route, "=")
		given = append(given, config.Flag{Name: routeFlag, Key: "routes." + strings.ToLower(strings.TrimSpace(key)), Value: name})
	}
	return given
}

// Config reads the settings that a command runs with.
func Config(cmd *cobra.Command) (*config.Config, error) {
	return config.Load(configFile(cmd), os.Environ(), Given(cmd)...)
}

func configFile(cmd *cobra.Command) string {
	return cmp.Or(cmd.Flag("config").Value.String(), os.Getenv("GROKBOX_CONFIG"), folder.Default(folder.Service).Config)
}

// RefuseEmpty keeps an unset shell variable from passing for a flag that was left out, which
// could select another town. Only another setting may be empty, since that turns it off.
func RefuseEmpty(cmd *cobra.Command) (err error) {
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if f.Value.String() == "" && (f.Annotations[settingKey] == nil || f.Name == townFlag) {
			err = Wrong(f.Name, "it is empty: give it a value, or leave the flag out")
		}
	})
	return err
}

// Wrong is the error of a flag whose value cannot be used.
func Wrong(flag, advice string) error { return config.Problem{Where: "--" + flag, Advice: advice} }
