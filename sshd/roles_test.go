package sshd_test

import (
	"crypto/rand"
	"crypto/rsa"
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	gossh "golang.org/x/crypto/ssh"

	"grokbox/sshd"
	"grokbox/sshd/command"
	"grokbox/sshd/sshdtest"
)

// ring is an agent's worth of keys that are not listed.
func ring(n byte) (signers []gossh.Signer) {
	for i := range n {
		signers = append(signers, key(100+i))
	}
	return signers
}

func (r *rig) wantOperator(client *gossh.Client) {
	r.t.Helper()
	r.wantRun(client, "kill", command.ExitOK, "Killed.")
}

func (r *rig) wantSpectator(client *gossh.Client) {
	r.t.Helper()
	r.wantRun(client, "kill", command.ExitForbidden, "for operators")
}

func (r *rig) wantDenied(g sshdtest.Guest) {
	r.t.Helper()
	_, err := g.Greet(r.connect())
	wantError(r.t, err, "unable to authenticate")
}

func TestWhoIsAnOperator(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.wantOperator(r.dial(operator))
	r.wantOperator(r.dial(sshdtest.Guest{User: "operator", Keys: append(ring(30), key(1))})) // other keys come first

	r.wantSpectator(r.dial(sshdtest.Guest{}))               // no key and no prompt, as with BatchMode=yes
	r.wantSpectator(r.dial(sshdtest.Guest{Keys: ring(40)})) // a full agent
	r.wantSpectator(r.dial(sshdtest.Guest{User: sshd.Host}))
	r.wantSpectator(r.dial(sshdtest.Guest{User: "Operator"}))

	r.wantDenied(sshdtest.Guest{User: "operator"})
	r.wantDenied(sshdtest.Guest{User: "operator", Keys: ring(3)})
}

// publicHalf knows a public key and cannot sign for it.
type publicHalf struct{ gossh.Signer }

func (publicHalf) Sign(io.Reader, []byte) (*gossh.Signature, error) {
	return nil, errors.New("no private key")
}

// mismatched shows one public key and signs with another.
type mismatched struct {
	gossh.Signer
	shown gossh.PublicKey
}

func (m mismatched) PublicKey() gossh.PublicKey { return m.shown }

func TestKnowingAPublicKeyIsNotEnough(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	noAnswers := func(string, string, []string, []bool) ([]string, error) { return nil, nil }
	for _, signer := range []gossh.Signer{publicHalf{key(1)}, mismatched{key(2), key(1).PublicKey()}} {
		_, _, _, err := gossh.NewClientConn(r.connect(), "", &gossh.ClientConfig{
			User:            "operator",
			Auth:            []gossh.AuthMethod{gossh.PublicKeys(signer), gossh.KeyboardInteractive(noAnswers), gossh.Password("")},
			HostKeyCallback: gossh.FixedHostKey(key(0).PublicKey()),
		})
		if err == nil {
			t.Errorf("%T got in", signer)
		}
	}
}

func TestARemovedKeyLosesItsOpenVisits(t *testing.T) {
	t.Parallel()
	for name, remove := range map[string]func(*rig){
		"by command":   func(r *rig) { must(r.config.Operators.Remove("laptop")) },
		"in an editor": func(r *rig) { r.list("# " + listing) },
		"file deleted": func(r *rig) { check(r.t, os.Remove(string(r.config.Operators))) },
		"expired":      func(r *rig) { r.list(`expiry-time="20200101" ` + listing) },
		"restricted":   func(r *rig) { r.list(`command="status" ` + listing) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			console, idle := r.watch(operator, r.dial(operator)), r.dial(operator)
			remove(r)
			_ = console.Press("K") // it may be gone already
			must(sshdtest.Run(idle, "kill"))
			r.wantEnd(console, command.ExitFailed, "no longer an operator")
			if by := r.killedBy.String(); by != "" {
				t.Errorf("killed by %q after the removal", by)
			}
		})
	}
}

func TestKeyOptionsHold(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.list(`from="127.0.0.1",restrict ` + listing)
	r.wantOperator(r.dial(operator))
	_, err := operator.Shell(r.dial(operator))
	wantError(t, err, "pty-req failed")

	r.list(`command="kill" ` + listing)
	r.wantRun(r.dial(operator), "budget --day 1000", command.ExitOK, "Killed.")

	for options, logged := range map[string]string{`from="192.0.2.0/24" `: "does not admit 127.0.0.1", "cert-authority ": "cannot be honoured"} {
		r.list(options + listing)
		r.wantDenied(operator)
		if !strings.Contains(r.logged.String(), logged) {
			t.Errorf("the log lacks %q:\n%s", logged, &r.logged)
		}
	}
}

func TestAnOperatorNeedsAStrongKeyAndSignature(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	signing := func(bits int, algorithm string) sshdtest.Guest {
		signer := must(gossh.NewSignerFromKey(must(rsa.GenerateKey(rand.Reader, bits))))
		r.list(string(gossh.MarshalAuthorizedKey(signer.PublicKey())))
		only := must(gossh.NewSignerWithAlgorithms(signer.(gossh.AlgorithmSigner), []string{algorithm}))
		return sshdtest.Guest{User: "operator", Keys: []gossh.Signer{only}}
	}
	r.wantOperator(r.dial(signing(2048, gossh.KeyAlgoRSASHA256)))
	if _, err := signing(2048, gossh.KeyAlgoRSA).Greet(r.connect()); err == nil {
		t.Error("SHA-1 got in")
	}
	r.wantDenied(signing(1024, gossh.KeyAlgoRSASHA256))
	if !strings.Contains(r.logged.String(), "1024 bits is too weak") {
		t.Errorf("the log has only:\n%s", &r.logged)
	}
}

func TestARelayHasNoOperators(t *testing.T) {
	t.Parallel()
	r := newRig(t, func(c *sshd.Config) { c.Operators, c.Controls, c.Bans = "", nil, "" })
	r.wantDenied(operator)
	r.wantSpectator(r.dial(spectator))
}
