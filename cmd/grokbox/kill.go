package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"grokbox/minds/budget"
	"grokbox/sshd/command"
	"grokbox/world"
	"grokbox/world/host/folder"
)

// othersRunning lists the towns that this user is running besides the usual one.
func othersRunning(usual folder.Folder) []folder.Folder {
	return slices.DeleteFunc(folder.Default(folder.Service).Running(), func(f folder.Folder) bool { return f == usual })
}

// switched is what kill prints as JSON.
type switched struct {
	Folder string     `json:"folder"`
	Done   string     `json:"done"`
	Others []switched `json:"others,omitempty"`
}

// killAll is `kill` with no town named. Whoever types that wants the spending to stop, wherever it is.
func killAll(cmd *cobra.Command, usual folder.Folder, needs command.Needs) (failures error) {
	all := append([]folder.Folder{usual}, othersRunning(usual)...)
	// Every switch is thrown before any town is asked to audit it, so that a frozen one holds up no other.
	all = slices.DeleteFunc(all, func(dir folder.Folder) bool {
		err := dir.Visit(func() error {
			if err := requireTownFor(dir, needs); err != nil {
				return err
			}
			return budget.MarkKilled(string(dir))
		})
		return isNoTown(err)
	})
	if len(all) == 0 {
		return usual.RequireTown()
	}
	var killed []switched
	for _, dir := range all {
		var out bytes.Buffer
		var result switched
		err := dir.Visit(func() error { return runIn(cmd, dir, []string{"kill", "--json"}, needs, &out) })
		if err == nil {
			err = json.Unmarshal(out.Bytes(), &result)
		}
		if _, said := errors.AsType[exitCode](err); said {
			err = fmt.Errorf("the town in %s could not be killed for good", dir)
		}
		if failures = errors.Join(failures, err); err == nil {
			killed = append(killed, result)
		}
	}
	if len(killed) == 0 {
		return failures
	}
	if asJSON, _ := cmd.Flags().GetBool("json"); asJSON {
		return errors.Join(failures, command.WriteJSON(cmd.OutOrStdout(), switched{killed[0].Folder, killed[0].Done, killed[1:]}))
	}
	fmt.Fprintln(cmd.OutOrStdout(), killed[0].Done)
	for _, town := range killed {
		fmt.Fprintln(cmd.OutOrStdout(), "Town:", world.Clean(town.Folder))
	}
	return failures
}

// unkillOne is `unkill` with no town named. Spending comes back a town at a time: in the usual one or,
// if there is none, in the only one that is running and killed.
func unkillOne(cmd *cobra.Command, usual folder.Folder, line []string, needs command.Needs) error {
	killed := slices.DeleteFunc(othersRunning(usual), func(dir folder.Folder) bool { return !dir.Has(folder.KilledFile) })
	if len(killed) == 1 && isNoTown(requireTownFor(usual, needs)) {
		usual, killed = killed[0], nil
	}
	defer noteStillKilled(cmd.ErrOrStderr(), killed)
	return usual.Visit(func() error { return runIn(cmd, usual, line, needs, cmd.OutOrStdout()) })
}

func noteStillKilled(to io.Writer, killed []folder.Folder) {
	for _, dir := range killed {
		fmt.Fprintf(to, "Another town stays killed until: grokbox unkill --data %s\n", shellWord(string(dir)))
	}
}
