package keys

import (
	"errors"
	"fmt"
	"net/netip"
	"path"
	"regexp"
	"strings"
	"time"
)

// Terms are what a key's options ask for. The zero value restricts nothing.
type Terms struct {
	Command    string // command=: run this, whatever was asked for
	NoTerminal bool   // no-pty or restrict: commands only, no console

	expires time.Time
	origins [][]origin // each from= must admit the address
}

// origin is one pattern of a from= list.
type origin struct {
	barred   bool
	network  netip.Prefix
	wildcard string // used when there is no network
}

// adopt applies one option as sshd(8) defines it, or says why it cannot.
func (t *Terms) adopt(option string) error {
	name, quoted, hasValue := strings.Cut(option, "=")
	name = strings.ToLower(name)
	if !hasValue {
		switch name {
		case "restrict", "no-pty", "pty":
			t.NoTerminal = name != "pty"
			return nil
		case "no-port-forwarding", "no-agent-forwarding", "no-x11-forwarding", "no-user-rc":
			return nil // nobody ever has these
		}
	}
	adoptValue, known := map[string]func(string) error{
		"command": t.adoptCommand, "expiry-time": t.adoptExpiry, "from": t.adoptOrigins,
	}[name]
	if !known {
		return fmt.Errorf("the option %.40q cannot be honoured: use only from, expiry-time, command, restrict, pty and the no- options", name)
	}
	if len(quoted) < 3 || quoted[0] != '"' || quoted[len(quoted)-1] != '"' {
		return fmt.Errorf(`%s needs a value in double quotes, as in %[1]s="..."`, name)
	}
	return adoptValue(strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`))
}

func (t *Terms) adoptCommand(command string) error {
	if t.Command != "" {
		return errors.New("command is given twice: keep one")
	}
	t.Command = command
	return nil
}

func (t *Terms) adoptExpiry(value string) error {
	digits, utc := strings.CutSuffix(strings.ToUpper(value), "Z")
	zone := time.Local
	if utc {
		zone = time.UTC
	}
	for _, layout := range []string{"20060102", "200601021504", "20060102150405"} {
		if at, err := time.ParseInLocation(layout, digits, zone); err == nil {
			if t.expires.IsZero() || at.Before(t.expires) {
				t.expires = at
			}
			return nil
		}
	}
	return fmt.Errorf("expiry-time %.40q is not a date: write YYYYMMDD or YYYYMMDDHHMM", value)
}

// addressWildcard tells 10.0.*.? and 2001:db8:* from a host name such as *.example.com.
var addressWildcard = regexp.MustCompile(`^([\d.*?]+|[\da-f*?]*:[\da-f:*?]*)$`)

func (t *Terms) adoptOrigins(list string) error {
	var origins []origin
	for pattern := range strings.SplitSeq(strings.ToLower(list), ",") {
		pattern, barred := strings.CutPrefix(strings.TrimSpace(pattern), "!")
		o := origin{barred: barred}
		if network, err := ParseNetwork(pattern); err == nil {
			o.network = network
		} else if strings.ContainsAny(pattern, "*?") && addressWildcard.MatchString(pattern) {
			o.wildcard = pattern
		} else {
			return fmt.Errorf("from: %w; host names are not looked up", err)
		}
		origins = append(origins, o)
	}
	t.origins = append(t.origins, origins)
	return nil
}

// ParseNetwork reads a network such as 192.0.2.0/24, or an address as the network of that address alone.
func ParseNetwork(text string) (netip.Prefix, error) {
	if address, err := netip.ParseAddr(text); err == nil {
		address = address.Unmap().WithZone("")
		return netip.PrefixFrom(address, address.BitLen()), nil
	}
	network, err := netip.ParsePrefix(text)
	if err != nil {
		return netip.Prefix{}, fmt.Errorf("%.60q is not an address such as 192.0.2.7 or a network such as 192.0.2.0/24", text)
	}
	if network != network.Masked() {
		return netip.Prefix{}, fmt.Errorf("%s is not the start of a network: write %s or %s", text, network.Masked(), network.Addr())
	}
	return network, nil
}

// allow says why the key may not be used from that address at that time, or returns nil.
func (t Terms) allow(from netip.Addr, now time.Time) error {
	if !t.expires.IsZero() && now.After(t.expires) {
		return fmt.Errorf("the key expired on %s", t.expires.Format(time.DateTime))
	}
	for _, origins := range t.origins {
		if !admits(origins, from) {
			return fmt.Errorf("the key's from= option does not admit %s", from)
		}
	}
	return nil
}

func admits(origins []origin, address netip.Addr) bool {
	admitted := false
	for _, o := range origins {
		if matched, _ := path.Match(o.wildcard, address.String()); matched || o.network.Contains(address) {
			if o.barred {
				return false
			}
			admitted = true
		}
	}
	return admitted
}
