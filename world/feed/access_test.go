package feed_test

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nkeys"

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

func TestTheFeedRunsOverTLSWithAKnownAuthorityAndAClientCertificate(t *testing.T) {
	t.Parallel()
	donor := httptest.NewTLSServer(nil) // for its certificate, which names 127.0.0.1
	donor.Close()
	authority := saved(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: donor.Certificate().Raw}))
	options := &server.Options{TLSConfig: &tls.Config{Certificates: donor.TLS.Certificates, ClientAuth: tls.RequireAnyClientCert}, TLSTimeout: 30}
	secure := link("tls://" + feedtest.Start(t, options).Addr())

	trustless, log := logged(secure)
	newScreen(t, trustless, 0)
	eventually(t, "the unknown authority is named", func() bool { return log.holds("certificate") })

	key := must(x509.MarshalPKCS8PrivateKey(donor.TLS.Certificates[0].PrivateKey))
	secure.CA, secure.Cert, secure.Key = authority, authority, saved(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}))
	newTown(t, secure).agree(t, newScreen(t, secure, 0))
}

func TestALoginFromACredentialsFile(t *testing.T) {
	t.Parallel()
	operator, account, user := must(nkeys.CreateOperator()), must(nkeys.CreateAccount()), must(nkeys.CreateUser())
	accounts := &server.MemAccResolver{}
	accountKey := must(account.PublicKey())
	if err := accounts.Store(accountKey, must(jwt.NewAccountClaims(accountKey).Encode(operator))); err != nil {
		t.Fatal(err)
	}
	options := &server.Options{TrustedKeys: []string{must(operator.PublicKey())}, AccountResolver: accounts, AuthTimeout: 30}
	signed := link(feedtest.Start(t, options).URL())

	anonymous, log := logged(signed)
	newScreen(t, anonymous, 0)
	eventually(t, "a relay without the file is refused", func() bool { return log.holds("authorization") })

	token := must(jwt.NewUserClaims(must(user.PublicKey())).Encode(account))
	signed.Credentials = saved(t, must(jwt.FormatUserConfig(token, must(user.Seed()))))
	newTown(t, signed).agree(t, newScreen(t, signed, 0))
}

func saved(t *testing.T, content []byte) (path string) {
	path = filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
