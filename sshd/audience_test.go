package sshd_test

import (
	"fmt"
	"net"
	"net/netip"
	"os"
	"strings"
	"testing"

	"github.com/pires/go-proxyproto"

	"grokbox/sshd"
	"grokbox/sshd/command"
	"grokbox/sshd/sshdtest"
)

func TestListAndKick(t *testing.T) {
	t.Parallel()
	r := newRig(t, behindProxy)
	console := r.watch(spectator, r.dialFrom("192.0.2.1", spectator))
	check(t, must(r.dialFrom("192.0.2.2", operator).NewSession()).Start("log\t--follow \n"))
	eventually(t, "both are listed", func() bool { return len(r.Viewers()) == 2 })
	var listed []string
	for _, v := range r.Viewers() {
		listed = append(listed, fmt.Sprintf("%d %s %.6s %s", v.ID, v.Address, v.Operator, v.Doing))
	}
	if got := strings.Join(listed, "; "); got != "1 192.0.2.1  console; 2 192.0.2.2 laptop log --follow" || r.Count() != 1 {
		t.Errorf("%d watching, and listed: %q", r.Count(), got)
	}
	_, _, err := r.Ban("2")
	wantError(t, err, "is an operator")

	must(r.Kick(1))
	r.wantEnd(console, command.ExitFailed, "ended your visit")
	r.awaitCount(0)
	_, err = r.Kick(1)
	wantError(t, err, "not here")
	r.wantSpectator(r.dialFrom("192.0.2.1", spectator))
}

func TestABanLastsAndNeverKeepsOutAnOperator(t *testing.T) {
	t.Parallel()
	r := newRig(t, behindProxy)
	rude := r.watch(spectator, r.dialFrom("2001:db8::1", spectator))
	console := r.watch(operator, r.dialFrom("2001:db8::1", operator))
	if network, dropped, err := r.Ban("1"); network.String() != "2001:db8::/64" || dropped != 1 || err != nil {
		t.Fatalf("Ban = %v, %d, %v", network, dropped, err)
	}
	r.wantEnd(rude, command.ExitFailed, "banned")
	r.await(console, sshdtest.Shows(r.step(5).Tick.Clock()))

	r.start() // another server on the same files
	r.wantRun(r.dialFrom("2001:db8::2", spectator), "status", command.ExitFailed, "banned")
	r.wantOperator(r.dialFrom("2001:db8::1", operator))
	r.wantSpectator(r.dialFrom("2001:db8:0:1::1", spectator))

	must(r.Unban("2001:db8::9"))
	_, err := r.Unban("2001:db8::9")
	wantError(t, err, "not among the bans")
	r.start()
	r.wantSpectator(r.dialFrom("2001:db8::2", spectator))
}

func TestTheBansFileMayBeEdited(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	check(t, os.WriteFile(r.config.Bans, []byte("\ufeff# pests\r\n 192.0.2.1 # noisy\r\n\r\n2001:DB8::/32"), 0o600))
	if got := fmt.Sprint(must(sshd.New(r.config)).Bans()); got != "[192.0.2.1/32 2001:db8::/32]" {
		t.Errorf("bans are %s", got)
	}
	check(t, os.WriteFile(r.config.Bans, []byte("192.0.2.1\nexample.com\n"), 0o600))
	_, err := sshd.New(r.config)
	wantError(t, err, `line 2: "example.com" is not an address`)
}

func TestTheBansFileMayBeEditedWhileTheServerRuns(t *testing.T) {
	t.Parallel()
	r := newRig(t, behindProxy)
	rude := r.watch(spectator, r.dialFrom("192.0.2.1", spectator))
	const edited = "# pests\n192.0.2.1 # noisy\nexample.com\n"
	check(t, os.WriteFile(r.config.Bans, []byte(edited), 0o600))
	r.wantEnd(rude, command.ExitFailed, "banned")
	_, _, err := r.Ban("192.0.2.2")
	check(t, err)
	if saved := string(must(os.ReadFile(r.config.Bans))); saved != edited+"192.0.2.2/32\n" || !strings.Contains(r.logged.String(), "line 3") {
		t.Errorf("the file holds %q, and the log:\n%s", saved, &r.logged)
	}
}

func TestOnlyATrustedProxyIsBelieved(t *testing.T) {
	t.Parallel()
	direct := newRig(t, func(c *sshd.Config) { c.Proxies = []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")} })
	direct.watch(spectator, direct.dialFrom("192.0.2.1", spectator))
	if got := direct.Viewers()[0].Address.String(); got != "127.0.0.1" {
		t.Errorf("a stranger passed for %s", got)
	}

	proxied := newRig(t, behindProxy)
	if _, err := spectator.Greet(proxied.connect()); err == nil {
		t.Error("a proxy got in without a header")
	}
	conn, client := proxied.connect(), net.TCPAddrFromAddrPort(netip.MustParseAddrPort("192.0.2.1:4000"))
	must(proxyproto.HeaderProxyFromAddrs(2, client, conn.RemoteAddr()).WriteTo(conn))
	proxied.watch(spectator, must(spectator.Greet(conn)))
	if got := proxied.Viewers()[0].Address.String(); got != "192.0.2.1" {
		t.Errorf("a version 2 header gave %s", got)
	}
}

func TestAConsoleOnTheTitleScreenHasNotEntered(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	idle := must(spectator.Terminal(r.dial(spectator)))
	r.await(idle, sshdtest.Shows("WATCH"))
	if r.Count() != 1 || r.Entered() != 0 {
		t.Fatalf("%d are here, and %d have entered", r.Count(), r.Entered())
	}
	r.press(idle, "\r", sshdtest.Lacks("WATCH"))
	check(t, must(r.dial(spectator).NewSession()).Shell()) // the plain stream
	eventually(t, "both have entered", func() bool { return r.Entered() == 2 })
	check(t, idle.Press("q"))
	eventually(t, "one has left", func() bool { return r.Entered() == 1 })
}
