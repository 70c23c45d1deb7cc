package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/flags"
	"grokbox/sshd/command"
	"grokbox/sshd/keys"
	"grokbox/world/host/folder"
	"grokbox/world/store"
)

func operatorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "operator",
		Short: "Manage the keys that may connect as operator@",
		Long: `Manage the keys that may connect as operator@. They are kept in the data
folder's operators file, in the format of authorized_keys. A change counts at
once, on open consoles too.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	list := &cobra.Command{Use: "list", Short: "List the operators' keys", Args: cobra.NoArgs, RunE: listOperators}
	list.Flags().Bool("json", false, "print JSON")
	cmd.AddCommand(&cobra.Command{
		Use:     "add FILE",
		Short:   "Add the public keys in a file, or with - on standard input",
		Example: "  grokbox operator add ~/.ssh/id_ed25519.pub",
		Args:    cobra.ExactArgs(1),
		RunE:    addOperators,
	}, list, &cobra.Command{
		Use:   "remove NAME|FINGERPRINT|FILE",
		Short: "Remove a key and end its visits",
		Args:  cobra.ExactArgs(1),
		RunE:  removeOperator,
	})
	return cmd
}

func addOperators(cmd *cobra.Command, args []string) error {
	source := cmd.InOrStdin()
	if args[0] != "-" {
		file, err := os.Open(args[0]) // first, since the town's owner may not be able to
		if err != nil {
			return fmt.Errorf("%w: give a public key file, such as ~/.ssh/id_ed25519.pub", err)
		}
		defer file.Close() //nolint:errcheck // only read
		source = file
	}
	dir, err := flags.EnterFolder(cmd)
	if err != nil {
		return err
	}
	founded, err := dir.Prepare()
	if err != nil {
		return err
	}
	added, already, err := dir.Operators().Add(source)
	if err != nil {
		return fmt.Errorf("%s: %w", args[0], err)
	}
	out := cmd.OutOrStdout()
	for _, key := range already {
		fmt.Fprintf(out, "%s is already an operator of the town in %s.\n", key, dir)
	}
	for _, key := range added {
		fmt.Fprintf(out, "%s is now an operator of the town in %s.\n", key, dir)
		audit(dir, "operator-add", key.String())
	}
	if !founded {
		fmt.Fprintln(out, "No town has run there yet. The key counts once one does.")
	}
	return nil
}

func listOperators(cmd *cobra.Command, _ []string) error {
	dir, err := enterKeys(cmd)
	if err != nil {
		return err
	}
	listed, refused, err := dir.Operators().List()
	if err != nil {
		return err
	}
	if asJSON, _ := cmd.Flags().GetBool("json"); asJSON {
		err = command.WriteJSON(cmd.OutOrStdout(), append([]keys.Key{}, listed...))
	} else {
		fmt.Fprintf(cmd.OutOrStdout(), "Operators of the town in %s:\n", dir)
		err = printKeys(cmd.OutOrStdout(), listed)
	}
	return errors.Join(err, notInForce(dir, refused))
}

func notInForce(dir folder.Folder, refused []keys.LineError) (err error) {
	for _, line := range refused {
		err = errors.Join(err, fmt.Errorf("%s:%d is not in force: %w", dir.Operators(), line.Line, line.Reason))
	}
	return err
}

func printKeys(out io.Writer, listed []keys.Key) error {
	if len(listed) == 0 {
		fmt.Fprintln(out, "  none: add one with `grokbox operator add ~/.ssh/id_ed25519.pub`")
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, key := range listed {
		fmt.Fprintf(table, "  %s\t%s\t%s\n", key.Fingerprint, key.Name, strings.TrimSpace(key.Type+" "+strings.Join(key.Options, ",")))
	}
	return table.Flush()
}

func removeOperator(cmd *cobra.Command, args []string) error {
	which := fingerprintIn(args[0])
	dir, err := enterKeys(cmd)
	if err != nil {
		return err
	}
	removed, err := dir.Operators().Remove(which)
	if err != nil {
		return fmt.Errorf("%s: %w", dir.Operators(), err)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "%s is no longer an operator of the town in %s.\n", removed, dir)
	audit(dir, "operator-remove", removed.String())
	return nil
}

// fingerprintIn returns the fingerprint of the one key in the file that which names, or else which itself.
func fingerprintIn(which string) string {
	file, err := os.Open(which)
	if err != nil {
		return which
	}
	defer file.Close() //nolint:errcheck // only read
	if found, _ := keys.Parse(file); len(found) == 1 {
		return found[0].Fingerprint
	}
	return which
}

// enterKeys is enterTown for a folder that may have keys and, as yet, no town.
func enterKeys(cmd *cobra.Command) (folder.Folder, error) {
	dir, err := flags.EnterTown(cmd)
	if errors.Is(err, store.ErrNoTown) && dir.Has(folder.OperatorsFile) {
		return dir, nil
	}
	return dir, err
}
