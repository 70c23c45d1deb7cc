package command

import (
	"fmt"
	"io"
	"strings"

	"grokbox/world/operator"

	"github.com/spf13/cobra"
)

var breakers = spec{
	use: "breakers [reset NAME]", short: "List the breakers, or reset one",
	example: "  breakers reset context-explosion",
	args:    cobra.ArbitraryArgs, needs: Needs{Controls: true},
	bind: plain(runBreakers),
}

var route = spec{
	use: "route [CUES PROVIDER]", short: "Show each mind's route and health, or switch a route",
	example: "  route glitch ollama\n  route all offline\n  route reflect deep\n  route root.plan grok\n  route all file    # as configured again",
	args:    cobra.ArbitraryArgs, needs: Needs{Controls: true},
	bind: plain(runRoute),
}

func runBreakers(s *session, args []string) error {
	if len(args) > 0 {
		if args[0] != "reset" || len(args) < 2 {
			return misuse("write `breakers` to list them, or `breakers reset NAME`")
		}
		return s.report(s.Controls.Reset(strings.Join(args[1:], " ")))
	}
	health, err := s.Controls.Health()
	if err != nil {
		return s.failed(err)
	}
	result := struct {
		acted
		Breakers []operator.Breaker `json:"breakers"`
	}{s.acted(""), health.Breakers}
	return show(s, result, func(w io.Writer) {
		fmt.Fprintln(w, "BREAKER\tSTATE\tREFUSED\t")
		for _, b := range health.Breakers {
			fmt.Fprintf(w, "%s\t%s\t%d\t%s\n", b.Name, b.State, b.Refused, b.Detail)
		}
		result.write(w)
	})
}

func runRoute(s *session, args []string) error {
	switch len(args) {
	case 0:
		return showRoutes(s)
	case 2:
		return s.report(s.Controls.Route(args[0], args[1]))
	default:
		return misuse("name the cues and then a provider, as in `route all offline`")
	}
}

func showRoutes(s *session) error {
	health, err := s.Controls.Health()
	if err == nil && len(health.Minds) == 0 {
		err = operator.ErrNotRunning
	}
	if err != nil {
		return s.failed(err)
	}
	result := struct {
		acted
		Minds     []operator.MindHealth `json:"minds"`
		Providers []string              `json:"providers"`
		Routes    []operator.Route      `json:"operator_routes"`
	}{s.acted(""), health.Minds, health.Providers, health.Routes}
	return show(s, result, func(w io.Writer) {
		fmt.Fprintln(w, "BOT\tROUTE\tLATENCY\tFALLBACK\tLAST ERROR")
		for _, m := range health.Minds {
			fmt.Fprintf(w, "%s\t%s\t%s\t%.0f%%\t%s\n", m.Bot, m.Route, m.Latency(), 100*m.Fallback, m.LastError)
		}
		fmt.Fprintln(w, "\nProviders:", strings.Join(health.Providers, ", "))
		writeRoutes(w, health.Routes)
		result.write(w)
	})
}

func writeRoutes(w io.Writer, routes []operator.Route) {
	for _, r := range routes {
		fmt.Fprintf(w, "Operator %s has routed %s to %s, until `route %[2]s %[4]s`.\n", r.Operator, r.Cues, r.Provider, operator.CapFile)
	}
}
