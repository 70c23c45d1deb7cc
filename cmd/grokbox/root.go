package main

import (
	"cmp"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"grokbox/cmd/grokbox/config"
	"grokbox/cmd/grokbox/folder"
	"grokbox/sshd/command"
)

func rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "grokbox",
		Short: "A sealed 8-bit town, watched over SSH",
		Long: `Grokbox is a sealed 8-bit town with four inhabitants, watched over SSH.

With no command it shows the town in this terminal, with the operator's keys.
If the town is not running, it is started, and stopped again when you leave.`,
		Version:           version(),
		RunE:              watch,
		SilenceErrors:     true,
		SilenceUsage:      true,
		DisableAutoGenTag: true,
	}
	root.SetVersionTemplate("grokbox {{.Version}}\n")
	root.PersistentFlags().String("data", "", "the town's folder `DIR` (default $GROKBOX_DATA, the service's, or ~/.local/share/grokbox)")
	root.PersistentFlags().String("config", "", "the settings `FILE` (default $GROKBOX_CONFIG, the service's, or ~/.config/grokbox/config.toml)")
	_ = root.MarkPersistentFlagDirname("data")
	_ = root.MarkPersistentFlagFilename("config", "toml")
	addSettings(root, listenFlag, mindFlag)

	addGroup(root, "Run the town", serveCommand(), relayCommand())
	addGroup(root, "Read and operate it, here or over SSH", command.Mount(runShared)...)
	addGroup(root, "Look after it", operatorCommand(), checkCommand(), configCommand(), backupCommand(), restoreCommand(), pruneCommand())
	addGroup(root, "Study it without touching it", simulateCommand(), reportCommand(), replayCommand(), interviewCommand())
	root.AddCommand(manCommand())
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, cmd := range commands {
		cmd.GroupID = title
		root.AddCommand(cmd)
	}
}

// settingFlag is a flag that outranks a setting of the config file.
type settingFlag struct{ name, key, usage string }

var (
	listenFlag     = settingFlag{"listen", "listen", "take viewers at `ADDR`, such as :2222 for everyone (default " + config.DefaultListen + ")"}
	mindFlag       = settingFlag{"mind", "mind", "think with the provider `NAME`, such as grok (default offline, which is free)"}
	metricsFlag    = settingFlag{"metrics", "metrics", "serve /metrics and /healthz at `ADDR`"}
	publicNameFlag = settingFlag{"public-name", "public_name", "show viewers the host `NAME` as the way in"}
	natsFlag       = settingFlag{"nats", "nats.url", "carry the town to relays through the NATS server at `URL`"}
	logFormatFlag  = settingFlag{"log-format", "log_format", "write logs in `FORMAT`, text or json (default text)"}
)

// routeFlag is given once for each route, as ROUTE=NAME.
const routeFlag = "route"

// settingKey annotates a flag with the setting that it outranks.
const settingKey = "setting"

func addSettings(cmd *cobra.Command, flags ...settingFlag) {
	for _, f := range flags {
		cmd.Flags().String(f.name, "", f.usage)
		_ = cmd.Flags().SetAnnotation(f.name, settingKey, []string{f.key})
	}
}

// givenSettings returns the settings on the command line.
func givenSettings(cmd *cobra.Command) (given []config.Flag) {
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

// loadConfig reads the settings that a command runs with.
func loadConfig(cmd *cobra.Command) (*config.Config, error) {
	file, err := place(cmd, "config", cmp.Or(os.Getenv("GROKBOX_CONFIG"), folder.Default(folder.Service).Config))
	if err != nil {
		return nil, err
	}
	return config.Load(file, os.Environ(), givenSettings(cmd)...)
}

// findFolder returns the data folder that a command acts on, whether or not a town is there.
func findFolder(cmd *cobra.Command) (folder.Folder, error) {
	path, err := place(cmd, "data", hostPlace())
	if err != nil {
		return "", err
	}
	return folder.At(path)
}

// hostPlace returns where this machine's own town is, or would be.
func hostPlace() string {
	return cmp.Or(os.Getenv("GROKBOX_DATA"), folder.Default(folder.Service).Data)
}

// enterTown returns the folder of a town that exists, having become its owner if run with sudo.
func enterTown(cmd *cobra.Command) (folder.Folder, error) {
	dir, err := findFolder(cmd)
	if err != nil {
		return "", err
	}
	if err := dir.Enter(); err != nil {
		return "", err
	}
	return dir, dir.RequireTown()
}

func place(cmd *cobra.Command, flag, otherwise string) (string, error) {
	given := cmd.Flag(flag)
	if given.Changed && given.Value.String() == "" { // an unset shell variable must not select another town
		return "", config.Problem{Where: "--" + flag, Advice: "it is empty: give a path, or leave the flag out"}
	}
	return cmp.Or(given.Value.String(), otherwise), nil
}
