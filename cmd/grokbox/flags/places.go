package flags

import (
	"cmp"
	"os"

	"github.com/spf13/cobra"

	"grokbox/world/host/folder"
)

// AddPlaces gives every command below root the flags --data and --config.
func AddPlaces(root *cobra.Command) {
	root.PersistentFlags().String("data", "", "the town's folder `DIR` (default $GROKBOX_DATA, the service's, or ~/.local/share/grokbox)")
	root.PersistentFlags().String("config", "", "the settings `FILE` (default $GROKBOX_CONFIG, the service's, or ~/.config/grokbox/config.toml)")
	_ = root.MarkPersistentFlagDirname("data")
	_ = root.MarkPersistentFlagFilename("config", "toml")
}

// Folder returns the data folder that a command acts on, whether or not a town is there.
func Folder(cmd *cobra.Command) (folder.Folder, error) {
	if given := cmd.Flag("data"); given.Changed {
		return folder.At(given.Value.String())
	}
	return HostFolder()
}

// HostFolder returns where this machine's own town is, or would be.
func HostFolder() (folder.Folder, error) {
	return folder.At(cmp.Or(os.Getenv("GROKBOX_DATA"), folder.Default(folder.Service).Data))
}

// EnterFolder is [Folder], having become the folder's owner if run with sudo.
func EnterFolder(cmd *cobra.Command) (folder.Folder, error) {
	dir, err := Folder(cmd)
	if err != nil {
		return "", err
	}
	return dir, dir.Enter()
}

// EnterTown is [EnterFolder] for a command that needs a town to be there.
func EnterTown(cmd *cobra.Command) (folder.Folder, error) {
	dir, err := EnterFolder(cmd)
	if err != nil {
		return "", err
	}
	return dir, dir.RequireTown()
}
