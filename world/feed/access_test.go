package feed_test

import (
	"crypto/tls"
	"encoding/pem"
	"errors"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"grokbox/world/feed"
	"grokbox/world/feed/feedtest"
)

// documentedServer runs the configuration that operators are given.
func documentedServer(t *testing.T) (origin, relay string) {
	t.Setenv("ORIGIN_PASSWORD", "first")
	t.Setenv("RELAY_PASSWORD", "second")
	options, err := server.ProcessConfigFile("../../packaging/nats-server.conf")
	if err != nil {
		t.Fatal(err)
	}
	addr := feedtest.Start(t, options).Addr()
	return "nats://origin:first@" + addr, "nats://relay:second@" + addr
}

func TestTheDocumentedPermissionsLetARelayFollowButNotPublish(t *testing.T) {
	originURL, relayURL := documentedServer(t)
	town, relay := newTown(t, link(originURL)), newScreen(t, link(relayURL), 3)
	town.agree(t, relay)
	eventually(t, "the relay's count arrives", func() bool { return town.Viewers() == 3 })

	refusals := make(chan error, 1)
	conn := connect(t, relayURL, nats.CustomInboxPrefix("grokbox.reply"),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { refusals <- err }))
	for _, subject := range []string{"grokbox.feed", "grokbox.reply.other.relay"} {
		if err := conn.Publish(subject, []byte("{}")); err != nil {
			t.Fatal(err)
		}
		if err := <-refusals; !errors.Is(err, nats.ErrPermissionViolation) {
			t.Errorf("publishing on %s: %v", subject, err)
		}
	}

	// Nor can it have the origin publish there on its behalf. Answers go out in order.
	heard, err := conn.SubscribeSync("grokbox.feed")
	if err != nil || conn.PublishRequest("grokbox.ask.picture", "grokbox.feed", nil) != nil {
		t.Fatal(err)
	}
	if _, err := conn.RequestWithContext(t.Context(), "grokbox.ask.picture", nil); err != nil {
		t.Fatal(err)
	}
	if pending, _, _ := heard.Pending(); pending != 0 {
		t.Error("the origin answered onto the feed")
	}
}

func TestAWrongPasswordIsNamedAndNeverLogged(t *testing.T) {
	_, relayURL := documentedServer(t)
	wrong, log := logged(link(strings.Replace(relayURL, "second", "hunter2", 1)))
	newScreen(t, wrong, 0)
	eventually(t, "the log names the cause", func() bool { return log.holds("authorization") })
	if log.holds("hunter2") {
		t.Error("the password is in the log")
	}
}

func TestSettingsThatCanNeverWorkAreRefusedAtOnce(t *testing.T) {
	url := feedtest.Start(t, nil).URL()
	for want, settings := range map[string]feed.Link{
		"not a URL":     {URL: "nats://relay:hunter2@127.0.0.1:port"},
		"missing.creds": {URL: url, Credentials: "missing.creds"},
		"missing.pem":   {URL: url, CA: "missing.pem"},
	} {
		settings.Subject = "grokbox"
		if _, err := feed.NewRelay(settings); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestTheFeedRunsOverTLSWithAKnownAuthorityOnly(t *testing.T) {
	t.Parallel()
	donor := httptest.NewTLSServer(nil) // for its certificate, which names 127.0.0.1
	donor.Close()
	authority := filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: donor.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	options := &server.Options{TLSConfig: &tls.Config{Certificates: donor.TLS.Certificates}, TLSTimeout: 30}
	secure := link("tls://" + feedtest.Start(t, options).Addr())

	trustless, log := logged(secure)
	newScreen(t, trustless, 0)
	eventually(t, "the unknown authority is named", func() bool { return log.holds("certificate") })

	secure.CA = authority
	newTown(t, secure).agree(t, newScreen(t, secure, 0))
}
