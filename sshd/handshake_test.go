package sshd_test

import (
	"bufio"
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/ecdh"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"io"
	"math/big"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"grokbox/sshd"
	"grokbox/sshd/command"
	"grokbox/sshd/sshdtest"
)

// Message numbers, from RFC 4250.
const (
	msgService, msgKexInit, msgNewKeys, msgKexECDH  = 5, 20, 21, 30
	msgAuth, msgAuthSuccess, msgKeyWouldDo          = 50, 52, 60
	msgChannelOpen, msgChannelRequest, msgChannelOK = 90, 98, 91
	msgWindowAdjust, msgChannelData, msgChannelEOF  = 93, 94, 96
)

// bareClient speaks SSH a message at a time, for what no library client does, such as changing its user name mid-handshake.
type bareClient struct {
	conn     net.Conn
	in       *bufio.Reader
	to, fro  *sealing // nil until the keys are agreed
	unpadded bool     // packets are as small as x/crypto accepts
}

// sealing is one direction of aes128-gcm (RFC 5647).
type sealing struct {
	cipher.AEAD
	iv []byte
}

func (s *sealing) nonce() []byte {
	nonce := bytes.Clone(s.iv)
	binary.BigEndian.PutUint64(s.iv[4:], binary.BigEndian.Uint64(s.iv[4:])+1)
	return nonce
}

func fields(texts ...string) (wire []byte) {
	for _, text := range texts {
		wire = append(binary.BigEndian.AppendUint32(wire, uint32(len(text))), text...)
	}
	return wire
}

func (c *bareClient) send(kind byte, parts ...[]byte) []byte {
	payload, aligned := append([]byte{kind}, slices.Concat(parts...)...), 1
	if c.to == nil {
		aligned += 4 // the length counts too
	}
	padding := 32 - (aligned+len(payload))%16
	if c.unpadded {
		padding = 4
	}
	body := slices.Concat([]byte{byte(padding)}, payload, make([]byte, padding))
	length := binary.BigEndian.AppendUint32(nil, uint32(len(body)))
	if c.to != nil {
		body = c.to.Seal(nil, c.to.nonce(), body, length)
	}
	must(c.conn.Write(append(length, body...)))
	return payload
}

func (c *bareClient) read(n int) []byte {
	wire := make([]byte, n)
	must(io.ReadFull(c.in, wire))
	return wire
}

func (c *bareClient) receive() []byte {
	length := c.read(4)
	body := c.read(int(binary.BigEndian.Uint32(length)))
	if c.fro != nil {
		body = must(c.fro.Open(nil, c.fro.nonce(), append(body, c.read(c.fro.Overhead())...), length))
	}
	return body[1 : len(body)-int(body[0])]
}

// agreeKeys is curve25519-sha256 (RFC 8731).
func agreeKeys(conn net.Conn) *bareClient {
	const version, aead, mac = "SSH-2.0-bare", gossh.CipherAES128GCM, gossh.HMACSHA256
	c := &bareClient{conn: conn, in: bufio.NewReader(conn)}
	must(io.WriteString(conn, version+"\r\n"))
	theirVersion := strings.TrimSpace(must(c.in.ReadString('\n')))
	offer := c.send(msgKexInit, make([]byte, 16), fields(gossh.KeyExchangeCurve25519, gossh.KeyAlgoED25519, aead, aead, mac, mac, "none", "none", "", ""), make([]byte, 5))
	theirOffer, private := c.receive(), must(ecdh.X25519().GenerateKey(rand.Reader))
	public := string(private.PublicKey().Bytes())
	c.send(msgKexECDH, fields(public))
	var reply struct{ HostKey, Public, Signature string }
	must(0, gossh.Unmarshal(c.receive()[1:], &reply))
	shared := must(private.ECDH(must(ecdh.X25519().NewPublicKey([]byte(reply.Public)))))
	secret := gossh.Marshal(struct{ K *big.Int }{new(big.Int).SetBytes(shared)})
	hash := sha256.Sum256(append(fields(version, theirVersion, string(offer), string(theirOffer), reply.HostKey, public, reply.Public), secret...))
	derive := func(letter byte, size int) []byte {
		sum := sha256.Sum256(slices.Concat(secret, hash[:], []byte{letter}, hash[:]))
		return sum[:size]
	}
	seal := func(iv, key byte) *sealing {
		return &sealing{must(cipher.NewGCM(must(aes.NewCipher(derive(key, 16))))), derive(iv, 12)}
	}
	c.send(msgNewKeys)
	c.receive()
	c.to, c.fro = seal('A', 'C'), seal('B', 'D')
	return c
}

// knock goes on to where authentication begins.
func (c *bareClient) knock() *bareClient {
	c.send(msgService, fields("ssh-userauth"))
	c.receive()
	return c
}

// logIn comes in as a guest by one method, without trying any other first.
func (c *bareClient) logIn(method string, details ...[]byte) {
	c.send(msgAuth, fields("guest", "ssh-connection", method), slices.Concat(details...))
	c.await(msgAuthSuccess)
}

func (r *rig) bare() *bareClient {
	conn := r.connect()
	check(r.t, conn.SetDeadline(time.Now().Add(sshdtest.Patience)))
	return agreeKeys(conn).knock()
}

// await returns the next message of a kind.
func (c *bareClient) await(kind byte) []byte {
	for {
		if message := c.receive(); message[0] == kind {
			return message
		}
	}
}

// firstChannel is how a message names the only channel that a bare client opens.
var firstChannel = []byte{0, 0, 0, 0}

// run comes in as a guest with no key, and starts a command.
func (c *bareClient) run(line string) {
	c.logIn("none")
	c.send(msgChannelOpen, fields("session"), gossh.Marshal(struct{ ID, Window, Packet uint32 }{0, 1 << 20, 1 << 15}))
	c.await(msgChannelOK)
	c.send(msgChannelRequest, firstChannel, fields("exec"), []byte{0}, fields(line))
}

func TestAnOfferedKeyCountsForNothingAfterAChangeOfName(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	c, unsigned := r.bare(), []byte{0}
	c.send(msgAuth, fields("operator", "ssh-connection", "publickey"), unsigned, fields(gossh.KeyAlgoED25519, string(key(1).PublicKey().Marshal())))
	c.await(msgKeyWouldDo)
	c.run("kill")
	status := c.await(msgChannelRequest)
	if code := status[len(status)-1]; code != command.ExitForbidden || r.killedBy.String() != "" {
		t.Errorf("exit code %d, killed by %q", code, &r.killedBy)
	}
}

func TestAClientThatOnlyTriesAPasswordGetsIn(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	for method, details := range map[string][]byte{"password": append([]byte{0}, fields("hunter2")...), "keyboard-interactive": fields("", "")} {
		r.bare().logIn(method, details)
		c := r.bare()
		c.send(msgAuth, fields("operator", "ssh-connection", method), details)
		if c.receive()[0] == msgAuthSuccess {
			t.Errorf("the operator's name got in by %s", method)
		}
	}
	_, _, _, err := gossh.NewClientConn(r.connect(), "", &gossh.ClientConfig{
		User: "operator", HostKeyCallback: gossh.InsecureIgnoreHostKey(),
		Auth: []gossh.AuthMethod{gossh.PasswordCallback(func() (string, error) { return "", errors.New("asked for a password") })},
	})
	wantError(t, err, "unable to authenticate")
}

func TestOnlyCheapKeyExchangesAreOffered(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	var agreed []string
	for _, exchange := range append(gossh.SupportedAlgorithms().KeyExchanges, gossh.InsecureAlgorithms().KeyExchanges...) {
		config := &gossh.ClientConfig{Config: gossh.Config{KeyExchanges: []string{exchange}}, HostKeyCallback: gossh.InsecureIgnoreHostKey()}
		if _, _, _, err := gossh.NewClientConn(r.connect(), "", config); err == nil {
			agreed = append(agreed, exchange)
		}
	}
	if got := strings.Join(agreed, " "); got != "mlkem768x25519-sha256 curve25519-sha256 ecdh-sha2-nistp256" {
		t.Errorf("agreed to %s", got)
	}
}

func TestInputAfterItsEndDoesNotPileUp(t *testing.T) {
	t.Parallel()
	c := newRig(t, func(c *sshd.Config) { c.Limits.StallTime = time.Second }).bare()
	c.run("log --follow")
	c.send(msgChannelEOF, firstChannel)
	time.Sleep(brief) // for the command's own reader to see the end
	for range 5 {
		c.send(msgChannelData, firstChannel, fields(strings.Repeat("z", 30_000)))
	}
	if freed := binary.BigEndian.Uint32(c.await(msgWindowAdjust)[5:]); freed == 0 {
		t.Error("the server freed nothing")
	}
}
