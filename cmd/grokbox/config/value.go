package config

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"grokbox/minds/money"
	"grokbox/sshd/keys"
	"grokbox/world"
	"grokbox/world/tomlfile"
)

// value is what was written for a setting.
type value struct {
	kind  tomlfile.Kind
	text  string
	items []*tomlfile.Value
}

// untyped is the kind of a flag or a variable, whose text may stand for any kind of value.
const untyped tomlfile.Kind = 0

func (v value) is(kind tomlfile.Kind) bool { return v.kind == untyped || v.kind == kind }

// plain completes "must be ..." for a value that TOML writes without quotes.
func (v value) plain(want string) error {
	if v.kind == tomlfile.Text {
		want += ", without quotes"
	}
	return errors.New(want)
}

// A reader turns a value into a T. Its error completes the sentence "this setting must be ...".
type reader[T any] func(value) (T, error)

// matching reads text of a given shape.
func matching(shape *regexp.Regexp, want string) reader[string] {
	return func(v value) (string, error) {
		if !v.is(tomlfile.Text) || !shape.MatchString(v.text) {
			return "", errors.New(want)
		}
		return v.text, nil
	}
}

var (
	variableName = matching(regexp.MustCompile(`^([A-Za-z_]\w*)?$`), `the name of a variable, such as "WEBHOOK_URL", and not its value`)
	subject      = matching(regexp.MustCompile(`^[\w-]+(\.[\w-]+)*$`), `words joined by dots, such as "grokbox.east"`)
	hostName     = matching(regexp.MustCompile(`^([[:alnum:]]([[:alnum:].-]{0,251}[[:alnum:]])?(:\d{1,5})?)?$`), `a host name, such as "grokbox.fun" or "grokbox.fun:2222"`)
)

func text(v value) (string, error) {
	if !v.is(tomlfile.Text) || world.Clean(v.text) != strings.Join(strings.Fields(v.text), " ") {
		return "", errors.New("plain text in quotes")
	}
	return v.text, nil
}

// name reads text whose letter case does not matter.
func name[T ~string](v value) (T, error) {
	written, err := text(v)
	return T(tomlfile.Tidy(written)), err
}

func oneOf[T ~string](choices ...T) reader[T] {
	return func(v value) (T, error) {
		if chosen, err := name[T](v); err == nil && slices.Contains(choices, chosen) {
			return chosen, nil
		}
		return "", fmt.Errorf("one of %s", strings.ReplaceAll(strings.Trim(fmt.Sprintf("%q", choices), "[]"), " ", ", "))
	}
}

// optional tells a setting that was left out from one that was set to zero.
func optional[T any](read reader[T]) reader[*T] {
	return func(v value) (*T, error) {
		result, err := read(v)
		return &result, err
	}
}

func count(least, most int) reader[int] {
	return func(v value) (int, error) {
		n, err := strconv.Atoi(strings.ReplaceAll(v.text, "_", ""))
		if !v.is(tomlfile.Number) || err != nil || n < least || n > most {
			return 0, v.plain(fmt.Sprintf("a whole number from %d to %d", least, most))
		}
		return n, nil
	}
}

// dollars takes only digits and a point: 1e3, 0x10 and 1_50 are likelier slips than amounts.
func dollars(v value) (money.Amount, error) {
	amount, err := money.ParseUSD(v.text)
	if !v.is(tomlfile.Number) || err != nil {
		return 0, v.plain(fmt.Sprintf("US dollars from 0 to %.0f, written like 2 or 0.50", money.Max.USD()))
	}
	return amount, nil
}

func price(v value) (float64, error) {
	amount, err := dollars(v)
	return amount.USD(), err
}

func duration(v value) (time.Duration, error) {
	d, err := time.ParseDuration(strings.ReplaceAll(strings.ToLower(v.text), " ", ""))
	if !v.is(tomlfile.Text) || err != nil || d <= 0 {
		return 0, errors.New(`a time above zero with its unit, such as "8s" or "2m"`)
	}
	return d, nil
}

// address never takes a bare port, which would leave it unsaid who may connect.
func address(v value) (string, error) {
	_, port, err := net.SplitHostPort(v.text)
	if _, bad := strconv.ParseUint(port, 10, 16); err != nil || bad != nil || !v.is(tomlfile.Text) || strings.ContainsAny(v.text, "/ ") {
		return "", errors.New(`an address and a port: "127.0.0.1:2222" for this machine alone, ":2222" for everyone`)
	}
	return v.text, nil
}

// orNothing lets empty text turn a setting off, as a flag or variable must be able to.
func orNothing(read reader[string]) reader[string] {
	return func(v value) (string, error) {
		if v.is(tomlfile.Text) && v.text == "" {
			return "", nil
		}
		return read(v)
	}
}

func webAddress(v value) (string, error) {
	u, err := url.Parse(v.text)
	if !v.is(tomlfile.Text) || err != nil || u.Host == "" || (u.Scheme != "https" && u.Scheme != "http") {
		return "", errors.New(`a URL such as "https://example.com/hook"`)
	}
	return v.text, nil
}

func networks(v value) (prefixes []netip.Prefix, err error) {
	wrong := errors.New(`a list of addresses or networks, such as ["10.0.0.5", "10.1.0.0/16"]`)
	if !v.is(tomlfile.List) {
		return nil, wrong
	}
	items := world.Mapped(v.items, (*tomlfile.Value).Text)
	if v.kind == untyped {
		items = strings.Fields(strings.ReplaceAll(v.text, ",", " "))
	}
	for _, item := range items {
		prefix, err := keys.ParseNetwork(strings.TrimSpace(item))
		if err != nil {
			return nil, wrong
		}
		prefixes = append(prefixes, prefix)
	}
	return prefixes, nil
}
