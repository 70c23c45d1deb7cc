package provider

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"grokbox/minds/money"
)

const (
	// DefaultDeadline is how long a quick service may take over a line: about as long as two bubbles stay up.
	DefaultDeadline = 8 * time.Second
	// maxPrice, in dollars per million tokens, is far above any model's. More is a typing slip.
	maxPrice = 10_000
)

// API is a wire protocol.
type API string

// The protocols.
const (
	Responses API = "responses"
	Chat      API = "chat"
)

// Settings describe a provider as an operator writes it. An empty field takes the
// value of the preset, which is the one named by Preset or else by the provider's name.
type Settings struct {
	Preset   string
	BaseURL  string
	API      API
	Model    string
	Effort   string      // reasoning effort; by default the least that the model allows
	KeyEnv   string      // the environment variable that holds the key
	Tier     *money.Tier // by default it follows from the prices
	Deadline time.Duration

	// Dollars per million tokens. They default to the list prices of a known model,
	// and to nothing for a server of one's own on this machine.
	InputPrice, CachedPrice, OutputPrice *float64
}

// Spec is a provider with every default filled in and checked. It holds no key.
type Spec struct {
	Name     string
	BaseURL  string
	API      API
	Model    string
	Effort   string
	KeyEnv   string
	Tier     money.Tier
	Deadline time.Duration // 0 unless it was set
	Prices   money.Prices

	dialect dialect
}

var (
	envName      = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	retiredModel = regexp.MustCompile(`^grok-(3($|-)|4-0709$|.*-fast($|-))`)
)

// Resolve fills in and checks the settings of the provider called name.
func Resolve(name string, s Settings) (Spec, error) {
	spec, err := resolve(name, s)
	if err != nil {
		return Spec{}, fmt.Errorf("provider %q: %w", name, err)
	}
	return spec, nil
}

func resolve(name string, s Settings) (Spec, error) {
	p, err := presetFor(name, s)
	if err != nil {
		return Spec{}, err
	}
	spec := Spec{
		Name:     name,
		BaseURL:  strings.TrimRight(cmp.Or(s.BaseURL, p.BaseURL), "/"),
		API:      cmp.Or(s.API, p.API, Chat),
		Model:    cmp.Or(s.Model, p.Model),
		KeyEnv:   cmp.Or(s.KeyEnv, p.KeyEnv),
		Deadline: s.Deadline,
		dialect:  p.dialect,
	}
	local, err := checkURL(spec.BaseURL, spec.KeyEnv != "")
	if err != nil {
		return Spec{}, err
	}
	if err := spec.checkFields(); err != nil {
		return Spec{}, err
	}
	if spec.Effort, err = p.effort(spec.Model, cmp.Or(s.Effort, p.Effort)); err != nil {
		return Spec{}, err
	}
	if spec.Prices, err = p.prices(spec.Model, s, local); err != nil {
		return Spec{}, err
	}
	spec.Tier = *cmp.Or(s.Tier, new(spec.Prices.Tier()))
	if spec.Tier == money.Free && spec.Prices != (money.Prices{}) {
		return spec, fmt.Errorf("tier is free, but it costs %v: use nano, standard or deep", spec.Prices)
	}
	return spec, nil
}

// presetFor finds the preset that s builds on. A provider that only points at a
// preset's address gets its dialect and price list, but is never handed its key unasked.
func presetFor(name string, s Settings) (preset, error) {
	if p, ok := presets[cmp.Or(s.Preset, name)]; ok {
		return p, nil
	}
	known := strings.Join(Presets(), ", ")
	if s.Preset != "" {
		return preset{}, fmt.Errorf("there is no preset %q: use one of %s", s.Preset, known)
	}
	if s.BaseURL == "" {
		return preset{}, fmt.Errorf("it is not built in (%s): give it a base_url and a model, or a preset", known)
	}
	for _, p := range presets {
		if p.BaseURL == strings.TrimRight(s.BaseURL, "/") {
			p.KeyEnv = ""
			return p, nil
		}
	}
	return preset{}, nil
}

// checkURL reports whether base is on this machine. Its errors do not repeat base,
// which may hold a password.
func checkURL(base string, hasKey bool) (local bool, err error) {
	u, err := url.Parse(base)
	if err != nil || u.Hostname() == "" || (u.Scheme != "http" && u.Scheme != "https") {
		return false, errors.New("base_url must look like https://host/v1")
	}
	if u.User != nil || strings.ContainsAny(base, "?#") {
		return false, errors.New("base_url may hold no password or query: put the key in the variable named by key_env")
	}
	addr, _ := netip.ParseAddr(u.Hostname())
	local = strings.EqualFold(u.Hostname(), "localhost") || addr.IsLoopback()
	if hasKey && !local && u.Scheme == "http" {
		return false, fmt.Errorf("its key would travel to %s unencrypted: use an https base_url", u.Host)
	}
	return local, nil
}

func (s Spec) checkFields() error {
	switch {
	case s.API != Responses && s.API != Chat:
		return fmt.Errorf("api is %q: use %q or %q", s.API, Responses, Chat)
	case s.Model == "":
		return errors.New("it names no model: set model")
	case s.dialect == xai && retiredModel.MatchString(s.Model):
		return fmt.Errorf("xAI has retired %s and bills it as grok-4.3: set model = \"grok-4.3\"", s.Model)
	case s.KeyEnv != "" && !envName.MatchString(s.KeyEnv):
		return errors.New("key_env must be the name of an environment variable, such as XAI_API_KEY, and not the key itself")
	case s.Deadline < 0:
		return fmt.Errorf("deadline is %v: use a positive time, such as %v", s.Deadline, DefaultDeadline)
	}
	return nil
}

func (p preset) effort(name, asked string) (string, error) {
	m, known := p.models[name]
	switch {
	case !known || slices.Contains(m.efforts, asked):
		return asked, nil
	case len(m.efforts) == 0 && (asked == "" || asked == "none"):
		return "", nil
	case len(m.efforts) == 0:
		return "", fmt.Errorf("%s does not reason: remove effort", name)
	case asked == "":
		return m.efforts[0], nil
	}
	return "", fmt.Errorf("%s refuses effort %q: use one of %s", name, asked, strings.Join(m.efforts, ", "))
}

func (p preset) prices(name string, s Settings, local bool) (money.Prices, error) {
	input, cached, output := s.InputPrice, s.CachedPrice, s.OutputPrice
	if m, known := p.models[name]; known {
		cached = cmp.Or(cached, input, &m.cached)
		input, output = cmp.Or(input, &m.input), cmp.Or(output, &m.output)
	}
	if cmp.Or(input, cached, output) == nil && local && p.models == nil {
		return money.Prices{}, nil
	}
	if input == nil || output == nil {
		return money.Prices{}, fmt.Errorf("the price of %s is not known, so no cap could hold: "+
			"set input_price and output_price in dollars per million tokens (0 if it is free)", name)
	}
	cached = cmp.Or(cached, input)
	for _, usd := range []float64{*input, *cached, *output} {
		if inRange := usd >= 0 && usd <= maxPrice; !inRange { // NaN is in no range
			return money.Prices{}, fmt.Errorf("a price of %v makes no sense: give dollars per million tokens, from 0 to %d", usd, maxPrice)
		}
	}
	if *cached > *input {
		return money.Prices{}, errors.New("cached_price is above input_price: swap or correct them")
	}
	return money.Prices{Input: priceOf(*input), Cached: priceOf(*cached), Output: priceOf(*output)}, nil
}
