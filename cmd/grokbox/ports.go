package main

import (
	"net"

	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/config"
)

// anyPort is for this machine alone.
const anyPort = "127.0.0.1:0"

// giveWay moves a town off a port that is taken, unless it was asked for. A town that --town names is one
// of many that share the settings, so for it only a flag asks. It returns the addresses that it left.
func giveWay(cmd *cobra.Command, cfg *config.Config) (left []string) {
	oneOfMany := cmd.Flag("town").Changed && !cmd.Flag("data").Changed
	for setting, address := range map[string]*string{"listen": &cfg.Listen, "metrics": &cfg.Metrics} {
		where := cfg.Where(setting)
		unasked := where == "" && (cmd.Flag("town").Changed || !cmd.HasParent()) || oneOfMany && where != "--"+setting
		if *address != "" && unasked && !free(*address) {
			left, *address = append(left, *address), anyPort
		}
	}
	return left
}

func free(address string) bool {
	l, err := net.Listen("tcp", address)
	return err == nil && l.Close() == nil
}
