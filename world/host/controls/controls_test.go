package controls_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	gossh "golang.org/x/crypto/ssh"

	"grokbox/minds/budget"
	"grokbox/minds/money"
	"grokbox/minds/provider/providertest"
	"grokbox/sshd/command"
	"grokbox/sshd/sshdtest"
	"grokbox/world"
	"grokbox/world/host/controls"
	"grokbox/world/host/folder"
	"grokbox/world/operator"
	"grokbox/world/worldtest"
)

func costing(cents money.Amount) providertest.Model {
	return func(context.Context, providertest.Call) providertest.Answer {
		return providertest.Answer{Cost: cents * money.Dollar / 100}
	}
}

func TestSpendShowsAndStops(t *testing.T) {
	w := newTown(t, costing(2))
	w.think(worldtest.Root)
	w.run("kill", 0, "kill switch is on", w.controls.Folder)
	if w.think(worldtest.Root) != world.FromFallback || len(w.service.Calls()) != 1 {
		t.Fatal("a call went out after kill")
	}

	type status struct {
		Killed   bool
		Calls    int
		Blocked  int     `json:"blocked_calls"`
		SpentH   float64 `json:"spent_hour_usd"`
		SpentDay float64 `json:"spent_day_usd"`
	}
	if got := ask[status](w, "status"); got != (status{true, 1, 1, 0.02, 0.02}) {
		t.Errorf("status is %+v", got)
	}
	if used := ask[operator.Usage](w, "usage"); used.Cost != 0.02 || used.Bots[0].Name != "root" || used.Providers[0].Name != "grok" {
		t.Errorf("usage is %+v", used)
	}
	w.run("usage --window hour", 0, "bot root", "provider grok", "$0.02", "a month")
	w.run("usage --window year", command.ExitUsage, "hour, day or month")

	w.run("unkill", 0)
	if troubles := w.health().Troubles; len(troubles) > 0 || w.think(worldtest.Root) != world.FromModel {
		t.Errorf("after unkill: %q", troubles)
	}
}

func TestCaps(t *testing.T) {
	w := newTown(t, nil)
	w.run("budget", 0, "$1.00", "$15.00", "default")
	w.run("budget --hour 0 --month 40", 0, "hour cap is now $0.00", "operator", "ann", "configured: $1.00")
	if w.think(worldtest.Bolt) != world.FromFallback {
		t.Fatal("a cap of 0 let a call out")
	}
	w.run("status", 0, "! the hour cap is $0.00")
	for _, typo := range []string{"--day 1,5", "--day -1", "--day none", "--day=", "--day 1e9"} {
		w.run("budget --hour 5 "+typo, command.ExitUsage, "day cap")
	}
	if limit := *w.health().Cap("hour").Limit; limit != 0 {
		t.Fatalf("a line with a typo raised the hour cap to %s", limit)
	}
	w.run("budget --hour file --month none", 0)
	if h := w.health(); h.Cap("hour").SetBy != "default" || h.Cap("month").Limit != nil || len(h.Troubles) > 0 {
		t.Errorf("health is %+v", h)
	}
}

func TestRoutesAndTheirTroubles(t *testing.T) {
	w := newTown(t, func(context.Context, providertest.Call) providertest.Answer { return providertest.BadKey })
	for range 6 {
		w.think(worldtest.Spark)
	}
	if out := w.run("route", 0, "100%", "XAI_API_KEY"); strings.Contains(out, providertest.Key) {
		t.Error("the key shows")
	}
	w.run("status", 0, "XAI_API_KEY")
	w.run("breakers", 0, "tripped")
	w.run("breakers reset Provider Failure", 0, "provider-failure breaker is reset")
	w.run("breakers reset fuse", command.ExitUsage, "no breaker")

	w.run("route glitch nowhere", command.ExitUsage, "offline, deep, grok, ollama")
	w.run("route review ollama", 0)
	w.run("route glitch.plan ollama", 0)
	w.run("route", 0, "grok plan:ollama review:ollama")
	w.run("route all offline", 0)
	if route := w.health().Minds[3].Route; route != "offline review:ollama" || w.think(worldtest.Glitch) != world.FromOffline {
		t.Errorf("Glitch's route is %q", route)
	}
}

func TestKickAndBan(t *testing.T) {
	w := newTown(t, nil)
	visit := func() (id uint64, ended func() error) {
		client := w.dial(sshdtest.Guest{User: "guest"})
		must(sshdtest.Guest{}.Shell(client))
		w.await("the spectator", func() bool {
			viewers := ask[operator.Audience](w, "viewers").Viewers
			i := slices.IndexFunc(viewers, func(v operator.Viewer) bool { return v.Operator == "" })
			if i >= 0 {
				id = viewers[i].ID
			}
			return i >= 0
		})
		return id, client.Wait
	}
	id, ended := visit()
	w.run(fmt.Sprint("kick ", id), 0, "127.0.0.1")
	_ = ended()
	w.await("the seat to be free", func() bool { return w.controls.Server.Count() == 0 })
	w.run(fmt.Sprint("kick ", id), command.ExitFailed, "not here")

	id, ended = visit()
	w.run(fmt.Sprint("ban ", id), 0, "1 disconnected")
	_ = ended()
	w.run("viewers", 0, "Banned: 127.0.0.1/32")
	w.run("unban 127.0.0.1", 0)
	w.run("viewers", 0, "Banned: nobody")
}

func TestFindAndStrike(t *testing.T) {
	w := newTown(t, nil)
	line := w.firstLine()
	word := slices.MaxFunc(strings.FieldsFunc(line.Text, func(r rune) bool { return r < 'a' || r > 'z' }), func(a, b string) int { return len(a) - len(b) })
	if !slices.ContainsFunc(ask[[]operator.Finding](w, "find "+strings.ToUpper(word)), func(f operator.Finding) bool { return f.ID == line.ID }) {
		t.Fatalf("%q was not found by %q", line.Text, word)
	}
	w.run("find xylophone", command.ExitFailed)
	w.run(fmt.Sprint("strike ", line.ID), 0)
	guest := w.dial(sshdtest.Guest{User: "guest"})
	for _, public := range []string{"log", "mind " + string(line.Who)} {
		if out := must(sshdtest.Run(guest, public+" --json")).Output; strings.Contains(out, line.Text) || !strings.Contains(out, world.Struck) {
			t.Errorf("%s shows %s", public, out)
		}
	}
	w.run(fmt.Sprint("unstrike ", line.ID), 0)
	w.run("log", 0, line.Text)
	w.run("strike 99999999", command.ExitFailed)
}

func TestEveryActionIsAuditedWithItsKey(t *testing.T) {
	w := newTown(t, nil)
	id := w.firstLine().ID
	lines := []string{
		"kill", "unkill", "budget --day 3", "breakers reset cache-thrash", "route all offline",
		"ban 192.0.2.1", "unban 192.0.2.1", fmt.Sprint("strike ", id), fmt.Sprint("unstrike ", id),
	}
	for _, line := range lines {
		w.run(line, 0, w.controls.Folder)
	}
	var actions []string
	for _, row := range ask[struct{ Rows []operator.AuditRow }](w, "audit").Rows {
		if actions = append(actions, row.Action); !strings.Contains(row.Actor, gossh.FingerprintSHA256(w.operator.Keys[0].PublicKey())) {
			t.Errorf("%s was taken by %q", row.Action, row.Actor)
		}
	}
	if got := strings.Join(actions, " "); got != "kill unkill cap reset route ban unban strike unstrike" {
		t.Error(got)
	}
}

// down runs a command on the controls of a town whose daemon is down.
func down(t *testing.T, dir string, line string, code int, says string) {
	t.Helper()
	d := controls.Open(t.Context(), folder.Folder(dir))
	defer d.Close()
	var out strings.Builder
	got := command.Run(t.Context(), command.Caller{Controls: d.For("host"), Out: &out, Err: &out}, strings.Fields(line))
	if got != code || !strings.Contains(out.String(), says) || !strings.Contains(out.String(), dir) {
		t.Errorf("%s: exit %d: %s", line, got, &out)
	}
}

func TestWhileTheDaemonIsDown(t *testing.T) {
	dir := t.TempDir()
	down(t, dir, "budget --hour 0", command.ExitFailed, "no ledger")
	configured := budget.Config{Caps: budget.Caps{Hour: new(2 * money.Dollar)}}
	_ = must(budget.Open(dir, configured)).Close()

	down(t, dir, "kill", 0, "kill switch is on")
	down(t, dir, "budget --hour 3", 0, "configured: $2.00")
	down(t, dir, "route all offline", 0, "goes to offline")
	down(t, dir, "usage --json", 0, `"bots":[]`)
	down(t, dir, "audit", 0, "hour cap from $2.00 to $3.00")
	for _, line := range []string{"route", "route all grok", "viewers", "kick 1", "ban 1", "unban 192.0.2.1", "strike 1", "unstrike 1"} {
		down(t, dir, line, command.ExitFailed, "not running")
	}

	started := must(budget.Open(dir, configured))
	defer func() { _ = started.Close() }()
	if s := must(started.Status()); s.KilledBy != "host" || s.Cap(budget.Hour).Limit != 3*money.Dollar || len(s.Routes) != 1 {
		t.Errorf("the next start has %+v", s)
	}
}

func TestKillWorksOnALedgerThatWillNotOpen(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, budget.FileName), []byte(strings.Repeat("damaged ", 200)), 0o600); err != nil {
		t.Fatal(err)
	}
	down(t, dir, "kill", 0, "kill switch is on")
	for _, line := range []string{"unkill", "budget", "budget --hour 1", "usage", "audit", "breakers reset cache-thrash"} {
		down(t, dir, line, command.ExitFailed, "not a database")
	}
	if !must(budget.Killed(dir)) {
		t.Error("the switch is off")
	}
}
