package keys_test

import (
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"

	"grokbox/sshd/keys"
)

var (
	home = netip.MustParseAddr("192.0.2.7")
	now  = time.Date(2030, 6, 15, 12, 0, 0, 0, time.UTC)
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func privateKey(seed byte) ed25519.PrivateKey {
	return ed25519.NewKeyFromSeed(append(make([]byte, ed25519.SeedSize-1), seed))
}

func publicKey(seed byte) gossh.PublicKey { return must(gossh.NewPublicKey(privateKey(seed).Public())) }

func line(seed byte, name string) string {
	return strings.TrimSpace(string(gossh.MarshalAuthorizedKey(publicKey(seed)))) + " " + name + "\n"
}

func fileOf(t *testing.T, text string) keys.Operators {
	t.Helper()
	path := filepath.Join(t.TempDir(), "operators")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return keys.Operators(path)
}

func names(t *testing.T, operators keys.Operators) string {
	t.Helper()
	listed, refused, err := operators.List()
	if err != nil || len(refused) > 0 {
		t.Fatalf("List: refused %v, error %v", refused, err)
	}
	var all []string
	for _, key := range listed {
		all = append(all, key.Name)
	}
	return strings.Join(all, ", ")
}

func wantError(t *testing.T, err error, says string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), says) {
		t.Errorf("got error %v, want one that says %q", err, says)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := "# the operators\n" + line(1, "home laptop") + "no-pty " + line(2, "phone")
	for name, text := range map[string]string{
		"clean":              clean,
		"byte-order mark":    "\ufeff" + clean,
		"Windows":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"old Mac":            strings.ReplaceAll(clean, "\n", "\r"),
		"PowerShell":         must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
		"no last line end":   strings.TrimSpace(clean),
		"stray spaces":       strings.NewReplacer(" ", " \t ", "\n", "  \n\n  ").Replace(clean),
		"copied from a page": strings.ReplaceAll(clean, " ", "\u00a0"),
		"capitals":           strings.NewReplacer("ssh-ed", "SSH-ED", "no-pty", "No-PTY").Replace(clean),
	} {
		t.Run(name, func(t *testing.T) {
			added := fileOf(t, "")
			if _, _, err := added.Add(strings.NewReader(text)); err != nil {
				t.Fatal(err)
			}
			for _, operators := range []keys.Operators{fileOf(t, text), added} {
				if got := names(t, operators); got != "home laptop, phone" {
					t.Errorf("listed %q", got)
				}
				if key, err := operators.Index().Find(publicKey(2), home, now); err != nil || !key.NoTerminal {
					t.Errorf("Find = %+v, %v; want the key with no-pty", key, err)
				}
			}
		})
	}
}

func TestWrongFilesAreNamedAndChangeNothing(t *testing.T) {
	secret := string(pem.EncodeToMemory(must(gossh.MarshalPrivateKey(privateKey(2), ""))))
	certificate := &gossh.Certificate{Key: publicKey(2), CertType: gossh.UserCert, ValidPrincipals: []string{"operator"}}
	if err := certificate.SignCert(strings.NewReader(secret), must(gossh.NewSignerFromKey(privateKey(3)))); err != nil {
		t.Fatal(err)
	}
	good := line(2, "phone")
	for _, wrong := range []struct{ text, says string }{
		{secret, "this is a private key"},
		{"PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none\n", "PuTTY private key"},
		{"---- BEGIN SSH2 PUBLIC KEY ----\nAAAA\n", "ssh-keygen -i"},
		{"-----BEGIN PUBLIC KEY-----\nMCow\n", "PEM format"},
		{"-----BEGIN PGP PUBLIC KEY BLOCK-----\n", "PGP key"},
		{"[localhost]:23234 " + good, "known_hosts"},
		{"<!DOCTYPE html><title>Not Found</title>", "web page"},
		{"SQLite format 3\x00", "not a text file"},
		{"\n# nothing\n", "no key in it"},
		{strings.Repeat("#", 5<<20), "over 4096 KiB"},
		{good + good[:50] + "\n" + good[50:], "line 2: this is not a whole public key"},
		{strings.TrimSpace(good) + " " + line(3, "desk"), "run together"},
		{strings.TrimSpace(good) + line(3, "desk"), "run together"},
		{string(gossh.MarshalAuthorizedKey(certificate)), "certificates are not supported"},
	} {
		operators := fileOf(t, line(1, "laptop"))
		_, _, err := operators.Add(strings.NewReader(wrong.text))
		wantError(t, err, wrong.says)
		if got := names(t, operators); got != "laptop" {
			t.Errorf("after %q the file lists %q", wrong.says, got)
		}
	}
}

func TestOptionsAreHonouredOrRefused(t *testing.T) {
	for options, refusal := range map[string]string{
		`from="192.0.2.7"`:                   "",
		`from="10.0.0.0/8, 192.0.2.0/24"`:    "",
		`FROM="192.0.*.?"`:                   "",
		`restrict,pty,no-X11-forwarding`:     "",
		`no-pty, no-user-rc`:                 "",
		`expiry-time="203006151201Z"`:        "",
		`from="10.0.0.0/8"`:                  "does not admit 192.0.2.7",
		`from="*,!192.0.2.7"`:                "does not admit",
		`from="!10.0.0.1"`:                   "does not admit",
		`from="*",from="2001:db8::/32"`:      "does not admit",
		`expiry-time="203006151159Z"`:        "expired",
		`expiry-time="next week"`:            "not a date",
		`from="*.example.com"`:               "host names are not looked up",
		`from="192.0.2.7/24"`:                "write 192.0.2.0/24",
		`from=192.0.2.7`:                     "double quotes",
		`command=""`:                         "double quotes",
		`command="kill",command="unkill"`:    "twice",
		`cert-authority`:                     `"cert-authority" cannot be honoured`,
		`verify-required`:                    "cannot be honoured",
		`environment="A=b",from="192.0.2.7"`: "cannot be honoured",
	} {
		t.Run(options, func(t *testing.T) {
			_, err := fileOf(t, options+" "+line(1, "laptop")).Index().Find(publicKey(1), home, now)
			if refusal != "" {
				wantError(t, err, refusal)
			} else if err != nil {
				t.Error(err)
			}
		})
	}
}

func TestACommandKeepsItsSpelling(t *testing.T) {
	const command = `log --who  "Spark", ssh-x y `
	operators := fileOf(t, `command="`+strings.ReplaceAll(command, `"`, `\"`)+`" `+line(1, "laptop"))
	if key, err := operators.Index().Find(publicKey(1), home, now); err != nil || key.Command != command {
		t.Errorf("Find = command %q, %v", key.Command, err)
	}
}

func TestABadLineCostsOnlyItself(t *testing.T) {
	listed, refused, err := fileOf(t, "tunnel=\"0\" "+line(1, "laptop")+"\n"+line(2, "ph\x1b[2Jone")).List()
	if err != nil || len(listed) != 1 || listed[0].Name != "phone" || len(refused) != 1 || refused[0].Line != 1 {
		t.Errorf("List = %v, %v, %v", listed, refused, err)
	}
}

func TestAddAndRemove(t *testing.T) {
	operators := fileOf(t, "# keep me\r\n"+strings.TrimSpace(line(1, "Laptop")))
	added, already, err := operators.Add(strings.NewReader(line(1, "Laptop") + line(2, "phone") + line(3, "phone")))
	if err != nil || len(added) != 2 || len(already) != 1 {
		t.Fatalf("Add = %v, %v, %v", added, already, err)
	}
	_, _, err = fileOf(t, `from="10.0.0.1" `+line(1, "Laptop")).Add(strings.NewReader(line(1, "Laptop")))
	wantError(t, err, "with other options: remove it first")

	_, err = operators.Remove("phone")
	wantError(t, err, "more than one key")
	_, err = operators.Remove("")
	wantError(t, err, "not listed")
	must(operators.Remove(" laptop "))
	must(operators.Remove(strings.TrimPrefix(added[0].Fingerprint, "SHA256:")))
	if got := string(must(os.ReadFile(string(operators)))); got != "# keep me\n"+line(3, "phone") {
		t.Errorf("the file holds %q", got)
	}
	if _, err := operators.Index().Find(publicKey(2), home, now); !errors.Is(err, keys.ErrNotListed) {
		t.Errorf("a removed key: %v", err)
	}
}

func TestEditsAtTheSameMomentAreAllKept(t *testing.T) {
	operators := keys.Operators(filepath.Join(t.TempDir(), "operators"))
	var editors sync.WaitGroup
	for i := range byte(8) {
		editors.Go(func() {
			_, _, err := operators.Add(strings.NewReader(line(i, fmt.Sprint(i))))
			must(0, err)
		})
	}
	editors.Wait()
	if got := names(t, operators); strings.Count(got, ",") != 7 {
		t.Errorf("listed %q, want eight keys", got)
	}
}

func TestTheHostKeyIsPrivateAndLasts(t *testing.T) {
	path := filepath.Join(t.TempDir(), "host_key")
	first, second := must(keys.Host(path)), must(keys.Host(path))
	if gossh.FingerprintSHA256(first.PublicKey()) != gossh.FingerprintSHA256(second.PublicKey()) {
		t.Error("the key changed")
	}
	if mode := must(os.Stat(path)).Mode(); mode != 0o600 {
		t.Errorf("mode %v", mode)
	}
	damaged := string(fileOf(t, "damaged"))
	_, err := keys.Host(damaged)
	wantError(t, err, "restore it from a backup")
	if string(must(os.ReadFile(damaged))) != "damaged" {
		t.Error("a damaged key was replaced")
	}
}

func FuzzParse(f *testing.F) {
	f.Add(line(1, "laptop"))
	f.Add(`from="10.*,!::1",command="a \"b\"",expiry-time="20300101Z" ` + line(2, "phone"))
	f.Fuzz(func(t *testing.T, text string) {
		found, err := keys.Parse(strings.NewReader(text))
		if (err == nil) == (len(found) == 0) {
			t.Fatalf("Parse = %v, %v", found, err)
		}
		if shown := fmt.Sprint(found, err); strings.ContainsAny(shown, "\x1b\a\r\n\u009b") {
			t.Fatalf("control codes in %q", shown)
		}
	})
}

func TestALookUpCostsTheSameAmongManyKeysAndSeesAnEditAtOnce(t *testing.T) {
	var text strings.Builder
	for i := range 10_000 {
		text.Write(gossh.MarshalAuthorizedKey(must(gossh.NewPublicKey(ed25519.PublicKey(fmt.Appendf(nil, "%032d", i))))))
	}
	operators := fileOf(t, line(1, "laptop"))
	if _, _, err := operators.Add(strings.NewReader(text.String())); err != nil {
		t.Fatal(err)
	}
	index, laptop := operators.Index(), publicKey(1)
	if allocs := testing.AllocsPerRun(3, func() { must(index.Find(laptop, home, now)) }); allocs > 1000 {
		t.Errorf("a look-up takes %.0f allocations", allocs)
	}
	if err := os.WriteFile(string(operators), []byte(line(2, "laptop")+text.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := index.Find(laptop, home, now); !errors.Is(err, keys.ErrNotListed) {
		t.Errorf("a replaced key gives %v", err)
	}
}
