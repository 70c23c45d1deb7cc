package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/flags"
	"grokbox/world"
	"grokbox/world/host/proof"
	"grokbox/world/importer"
	"grokbox/world/pack"
	"grokbox/world/tomlfile"
	"grokbox/world/towns"
)

func newCommand() *cobra.Command {
	var like, language string
	var from []string
	cmd := &cobra.Command{
		Use:   "new DIR",
		Short: "Write a town of your own, as a folder of text to edit",
		Long: `Write a pack: a town as a folder of text. It runs as it is, and each edit shows
at the next start. The town is named after the folder, which must be new or empty.`,
		Example: `  grokbox new harbor && grokbox --town harbor
  grokbox new mybox --like grokbox
  grokbox new ville --from generative_agents
  grokbox new tavern --from cards/ --from extras.csv`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return newPack(cmd, args[0], like, language, from) },
	}
	cmd.Flags().StringVar(&like, "like", "", "copy the built-in town `NAME`: "+strings.Join(towns.Builtins(), ", "))
	cmd.Flags().StringVar(&language, "language", "", "have its people speak `NAME`, and write out the English that is left to translate")
	cmd.Flags().StringArrayVar(&from, "from", nil, "import the people at `PATH`, which may be given many times: a Generative Agents folder, character cards or a CSV")
	cmd.MarkFlagsMutuallyExclusive("like", "language")
	cmd.MarkFlagsMutuallyExclusive("like", "from")
	return cmd
}

func newPack(cmd *cobra.Command, dir, like, language string, from []string) error {
	full, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	if err := towns.Vacant(dir); err != nil {
		return err
	}
	name := towns.NameFor(full)
	var files []pack.File
	var notes []string
	switch like = tomlfile.Tidy(like); {
	case len(from) > 0:
		if files, notes, err = importer.Import(name, from...); err != nil {
			return errors.New("nothing was written:\n" + err.Error())
		}
	case like == "":
		files = towns.Starter(name)
	case towns.IsBuiltin(like):
		files = towns.CopyOf(like, name)
	default:
		return flags.Wrong("like", fmt.Sprintf("there is no built-in town %s: %s", like, tomlfile.Suggest(like, towns.Builtins())))
	}
	if language != "" {
		files = towns.Speaking(language, files)
	}
	p, err := proof.Of(files...)
	if err != nil {
		return errors.New("nothing was written, since the town would not run:\n" + err.Error())
	}
	if err := towns.Write(dir, files); err != nil {
		return err
	}
	if towns.IsBuiltin(dir) {
		dir = "./" + dir
	}
	for _, note := range notes {
		fmt.Fprintln(cmd.OutOrStdout(), world.Clean(note))
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s. Edit it in %s, and watch it with:\n  grokbox --town %s\n",
		p.Name, world.Clean(filepath.Join(dir, pack.MainFile)), shellWord(dir))
	return nil
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./:=-]+$`)

// shellWord returns a path as it can be pasted into a command.
func shellWord(path string) string {
	if plainWord.MatchString(path) {
		return path
	}
	return "'" + strings.ReplaceAll(world.Clean(path), "'", `'\''`) + "'"
}
