package main

import (
	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/flags"
	"grokbox/cmd/grokbox/study"
	"grokbox/sshd/command"
)

func rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "grokbox",
		Short: "A sealed 8-bit town, watched over SSH",
		Long: `Grokbox is a sealed 8-bit town with four inhabitants, watched over SSH.

With no command it shows the town in this terminal, with the operator's keys.
If the town is not running, it is started, and stopped again when you leave.
"grokbox new DIR" writes a town of your own, which --town names to any command.`,
		Version:           version(),
		RunE:              watch,
		SilenceErrors:     true,
		SilenceUsage:      true,
		DisableAutoGenTag: true,
	}
	root.SetVersionTemplate("grokbox {{.Version}}\n")
	flags.AddPlaces(root)
	flags.AddPopulation(root)
	flags.Add(root, flags.Listen, flags.Mind)

	addGroup(root, "Run the town", newCommand(), serveCommand(), relayCommand())
	addGroup(root, "Read and operate it, here or over SSH", command.Mount(runShared)...)
	addGroup(root, "Look after it", operatorCommand(), checkCommand(), configCommand(), backupCommand(), restoreCommand(), pruneCommand())
	addGroup(root, "Study it without touching it", study.Commands(version())...)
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
