package keys

import (
	"crypto/rsa"
	"errors"
	"fmt"
	"regexp"
	"strings"

	gossh "golang.org/x/crypto/ssh"

	"grokbox/world"
)

// Key is one line of the operators file.
type Key struct {
	Fingerprint string   `json:"fingerprint"` // as ssh-keygen -l prints it
	Type        string   `json:"type"`
	Name        string   `json:"name"`              // the line's comment, safe to print
	Options     []string `json:"options,omitempty"` // as written, safe to print

	Terms `json:"-"`

	line string
}

// String names the key for people and for the audit.
func (k Key) String() string { return strings.TrimSpace(k.Name + " " + k.Fingerprint) }

// A key's type in any letter case, and its body, which always starts with the type's length.
const gap, keyPattern = `[\s\p{Zs}]+`, `((?i:ssh|ecdsa|sk)-[\w.@-]+)` + gap + `(AAAA[A-Za-z\d+/=]+)`

var (
	anyKey    = regexp.MustCompile(keyPattern)
	keyFields = regexp.MustCompile(`(?:^|` + gap + `)` + keyPattern + `(?:` + gap + `|$)`)
	// looseComma is a comma with spaces after it, or else a quoted value, which is left as it is.
	looseComma = regexp.MustCompile(`("(?:\\"|[^"])*")|(,)` + gap)
)

// parseKey reads one trimmed line. With an error it still returns as much of the key as it could read.
func parseKey(line string) (Key, error) {
	line = tidy(line)
	public, comment, options, _, err := gossh.ParseAuthorizedKey([]byte(line))
	if err != nil {
		return Key{}, errors.New(`this is not a whole public key: it should read "ssh-ed25519 AAAA... name", all on one line`)
	}
	key := Key{Fingerprint: gossh.FingerprintSHA256(public), Type: public.Type(), Name: world.Clean(comment), line: line}
	for _, option := range options {
		key.Options = append(key.Options, world.Clean(option))
		if err := key.adopt(option); err != nil {
			return key, err
		}
	}
	if _, certified := public.(*gossh.Certificate); certified {
		return key, errors.New("certificates are not supported: list the plain public key")
	}
	if key.Type == "ssh-dss" {
		return key, errors.New("DSA keys are too weak: make a new one with ssh-keygen -t ed25519")
	}
	if bits := rsaBits(public); 0 < bits && bits < leastRSABits {
		return key, fmt.Errorf("an RSA key of %d bits is too weak: make a new one with ssh-keygen -t ed25519", bits)
	}
	if anyKey.MatchString(comment) {
		return key, errors.New("two keys have run together: put each on a line of its own")
	}
	return key, nil
}

// leastRSABits is the smallest size that NIST SP 800-131A allows for signatures.
const leastRSABits = 2048

// rsaBits returns the size of an RSA key, and 0 for any other.
func rsaBits(public gossh.PublicKey) int {
	if plain, ok := public.(gossh.CryptoPublicKey); ok {
		if key, ok := plain.CryptoPublicKey().(*rsa.PublicKey); ok {
			return key.N.BitLen()
		}
	}
	return 0
}

// tidy respells a key's type and spacing as OpenSSH writes them.
func tidy(line string) string {
	at := keyFields.FindStringSubmatchIndex(line)
	if at == nil {
		return line
	}
	options, name := looseComma.ReplaceAllString(line[:at[0]], "$1$2"), line[at[1]:]
	kind, body := strings.ToLower(line[at[2]:at[3]]), line[at[4]:at[5]]
	return strings.TrimSpace(strings.Join([]string{options, kind, body, name}, " "))
}

// LineError says why a line is not in force.
type LineError struct {
	Line   int // from 1
	Reason error
}

func (e LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Reason) }

// entry is a line that is neither blank nor a comment.
type entry struct {
	Key
	number  int
	refusal error
}

func parseEntries(lines ...string) []entry {
	var entries []entry
	for i, line := range lines {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			key, err := parseKey(line)
			entries = append(entries, entry{key, i + 1, err})
		}
	}
	return entries
}

// mistakes are the files that people give in place of an OpenSSH public key.
var mistakes = []struct {
	sign   *regexp.Regexp
	advice string
}{
	{regexp.MustCompile(`BEGIN [A-Z0-9 ]*PRIVATE KEY`), "this is a private key, which must stay secret: give the .pub file beside it"},
	{regexp.MustCompile(`PuTTY-User-Key-File`), "this is a PuTTY private key, which must stay secret: give the output of puttygen -L FILE"},
	{regexp.MustCompile(`BEGIN SSH2 PUBLIC KEY`), "this public key is in the SSH2 format: give the output of ssh-keygen -i -f FILE"},
	{regexp.MustCompile(`BEGIN (RSA )?PUBLIC KEY`), "this public key is in the PEM format: give the output of ssh-keygen -i -m PKCS8 -f FILE"},
	{regexp.MustCompile(`BEGIN PGP`), "this is a PGP key: give an SSH key, such as ~/.ssh/id_ed25519.pub"},
	{regexp.MustCompile(`BEGIN CERTIFICATE`), "this is a TLS certificate: give an SSH key, such as ~/.ssh/id_ed25519.pub"},
	{regexp.MustCompile(`(?m)^(\|1\|\S+|\[\S+\]:\d+|[\w.,-]+\.\w+) (ssh|ecdsa)-`), "this is a known_hosts file, which lists servers: give your own key, such as ~/.ssh/id_ed25519.pub"},
	{regexp.MustCompile(`(?i)^\s*<(!doctype|html)`), "this is a web page: give a public key, such as ~/.ssh/id_ed25519.pub"},
	{regexp.MustCompile(`\x00`), "this is not a text file: give a public key, such as ~/.ssh/id_ed25519.pub"},
}

// mistake names the wrong kind of file, or returns nil.
func mistake(text string) error {
	for _, m := range mistakes {
		if m.sign.MatchString(text) {
			return errors.New(m.advice)
		}
	}
	return nil
}
