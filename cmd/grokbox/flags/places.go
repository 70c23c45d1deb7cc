package flags

import (
	"cmp"
	"os"

	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/config"
	"grokbox/world/host/folder"
	"grokbox/world/towns"
)

const townFlag = "town"

// AddPlaces gives every command below root the flags --town, --data and --config.
func AddPlaces(root *cobra.Command) {
	places := root.PersistentFlags()
	places.String(townFlag, "", "the town: a pack's folder `DIR`, or a name (default the one in the data folder, or grokbox)")
	places.String("data", "", "keep the town in `DIR` (default $GROKBOX_DATA, or the town's own folder)")
	places.String("config", "", "the settings `FILE` (default $GROKBOX_CONFIG, the service's, or ~/.config/grokbox/config.toml)")
	_ = places.SetAnnotation(townFlag, settingKey, []string{townFlag})
	_ = root.MarkPersistentFlagDirname(townFlag)
	_ = root.MarkPersistentFlagDirname("data")
	_ = root.MarkPersistentFlagFilename("config", "toml")
}

// NamesTown reports whether the command line itself says which town it means.
func NamesTown(cmd *cobra.Command) bool {
	return cmd.Flag("data").Changed || cmd.Flag(townFlag).Changed
}

// Folder returns the data folder that a command acts on, whether or not a town is there.
func Folder(cmd *cobra.Command) (folder.Folder, error) {
	if given := cmd.Flag("data"); given.Changed {
		return folder.At(given.Value.String())
	}
	return HostFolder(cmd)
}

// HostFolder returns where the command's town is, or would be, if there were no --data.
func HostFolder(cmd *cobra.Command) (folder.Folder, error) {
	if dir := os.Getenv("GROKBOX_DATA"); dir != "" {
		return folder.At(dir)
	}
	places, file := folder.Default(folder.Service), configFile(cmd)
	configured := config.TownIn(file)
	town := cmp.Or(cmd.Flag(townFlag).Value.String(), os.Getenv("GROKBOX_TOWN"), configured)
	// The service is given its folder by --data, whichever town its settings name.
	served := places == folder.Service && file == places.Config && configured != "" && folder.Means(towns.Identify(town), towns.Identify(configured))
	if town == "" || served {
		return folder.At(places.Data)
	}
	return places.Find(cmd.Context(), towns.Identify(town)), nil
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
