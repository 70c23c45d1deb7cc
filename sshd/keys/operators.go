package keys

import (
	"errors"
	"fmt"
	"io"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
	gossh "golang.org/x/crypto/ssh"

	"grokbox/world/files"
)

// ErrNotListed means that the operators file does not hold the key.
var ErrNotListed = errors.New("the key is not listed")

// Operators is the path of a file in the authorized_keys format. A missing file lists nobody.
type Operators string

// List returns the keys in force, and the lines that are not.
func (o Operators) List() ([]Key, []LineError, error) {
	lines, err := files.List(string(o))
	if err != nil {
		return nil, nil, err
	}
	var (
		listed  []Key
		refused []LineError
	)
	for _, e := range parseEntries(lines...) {
		if e.refusal == nil {
			listed = append(listed, e.Key)
		} else if wrong := mistake(lines[e.number-1]); wrong != nil {
			refused = append(refused, LineError{e.number, wrong})
		} else {
			refused = append(refused, LineError{e.number, e.refusal})
		}
	}
	return listed, refused, nil
}

// Index finds keys in the file as it is at that moment, so an edit counts at once whoever made it.
type Index struct{ file files.Cached[byFingerprint] }

type byFingerprint map[string][]entry

func index(lines []string) byFingerprint {
	all := byFingerprint{}
	for _, e := range parseEntries(lines...) {
		all[e.Fingerprint] = append(all[e.Fingerprint], e)
	}
	return all
}

// Index returns an index that parses the file only when it has changed.
func (o Operators) Index() *Index {
	return &Index{files.Cached[byFingerprint]{Path: string(o), Parse: index}}
}

// Find returns the first line that lets a key operate from that address at that time.
func (x *Index) Find(public gossh.PublicKey, from netip.Addr, now time.Time) (Key, error) {
	all, err := x.file.Get()
	if err != nil {
		return Key{}, err
	}
	why := ErrNotListed
	for _, e := range all[gossh.FingerprintSHA256(public)] {
		if e.refusal == nil {
			e.refusal = e.allow(from, now)
		}
		if e.refusal == nil {
			return e.Key, nil
		}
		why = LineError{e.number, e.refusal}
	}
	return Key{}, why
}

// Add lists the public keys in source, such as a .pub file, and says which were new and which
// were there already. Nothing changes if a line of source is wrong, or if a key is there with
// other options: adding a plain .pub file again must not lift a restriction.
func (o Operators) Add(source io.Reader) (added, already []Key, err error) {
	offered, err := Parse(source)
	if err != nil {
		return nil, nil, err
	}
	err = o.edit(func(lines []string) ([]string, error) {
		all := index(lines)
		for _, key := range offered {
			switch same := all[key.Fingerprint]; {
			case len(same) == 0:
				added, lines = append(added, key), append(lines, key.line)
				all[key.Fingerprint] = []entry{{Key: key, number: len(lines)}}
			case same[0].refusal == nil && slices.Equal(same[0].Options, key.Options):
				already = append(already, same[0].Key)
			default:
				return nil, fmt.Errorf("%s is on line %d of %s with other options: remove it first", key, same[0].number, o)
			}
		}
		return lines, nil
	})
	if err != nil {
		return nil, nil, err
	}
	return added, already, nil
}

// Parse reads a file of public keys, refusing it whole if it is another kind of file or a line is wrong.
func Parse(source io.Reader) ([]Key, error) {
	text, err := files.Text(source, files.MaxText)
	if err != nil {
		return nil, err
	}
	if err := mistake(text); err != nil {
		return nil, err
	}
	var found []Key
	for _, e := range parseEntries(files.Lines(text)...) {
		if e.refusal != nil {
			return nil, LineError{e.number, e.refusal}
		}
		found = append(found, e.Key)
	}
	if len(found) == 0 {
		return nil, errors.New("there is no key in it: give a public key, such as ~/.ssh/id_ed25519.pub")
	}
	return found, nil
}

// Remove takes out every line of one key, chosen by its fingerprint (the SHA256: is optional)
// or its name in any letter case. A name that two keys share is refused.
func (o Operators) Remove(which string) (removed Key, err error) {
	err = o.edit(func(lines []string) ([]string, error) {
		removed, err = choose(parseEntries(lines...), strings.TrimSpace(which))
		return without(lines, removed.Fingerprint), err
	})
	return removed, err
}

func choose(entries []entry, which string) (Key, error) {
	var chosen Key
	for _, e := range entries {
		named := strings.EqualFold(e.Name, which) || e.Fingerprint == "SHA256:"+strings.TrimPrefix(which, "SHA256:")
		if which == "" || !named {
			continue
		}
		if chosen.Fingerprint != "" && chosen.Fingerprint != e.Fingerprint {
			return Key{}, fmt.Errorf("%q names more than one key: give a fingerprint, such as %s or %s", which, chosen.Fingerprint, e.Fingerprint)
		}
		chosen = e.Key
	}
	if chosen.Fingerprint == "" {
		return Key{}, fmt.Errorf("%q: %w: give a name or fingerprint from grokbox operator list", which, ErrNotListed)
	}
	return chosen, nil
}

func without(lines []string, fingerprint string) []string {
	return slices.DeleteFunc(lines, func(line string) bool {
		entries := parseEntries(line)
		return len(entries) == 1 && entries[0].Fingerprint == fingerprint
	})
}

// edit rewrites the file under a lock on its folder, so that a removal is never undone by an addition at the same moment.
func (o Operators) edit(change func(lines []string) ([]string, error)) error {
	lock := flock.New(filepath.Dir(string(o)), flock.SetFlag(os.O_RDONLY))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close() //nolint:errcheck // the lock goes with the descriptor
	lines, err := files.List(string(o))
	if err != nil {
		return err
	}
	if lines, err = change(lines); err != nil {
		return err
	}
	return files.ReplaceList(string(o), lines)
}
