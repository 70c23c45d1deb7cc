package config

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"grokbox/minds"
	"grokbox/minds/budget"
	"grokbox/minds/money"
	"grokbox/world"
	"grokbox/world/worldtest"
)

const sample = `mind = "grok"
public_name = "grokbox.fun"
trusted_proxies = ["10.0.0.0/8", "192.0.2.7"]

[budget]
hour = 0.25
day = 2
unwatched = "free"

[providers.deep]
preset = "grok"
model = "grok-4.7"
deadline = "20s"

[routes]
reflect = "deep"
spark = { mind = "ollama", plan = "offline" }
`

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func mustParse(t *testing.T, text string, environ []string, flags ...Flag) *Config {
	t.Helper()
	c, err := parse("c.toml", text, environ, flags)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// meaning leaves out where each setting was written.
func meaning(c *Config) Config {
	bare := *c
	bare.File, bare.given, bare.routeKeys, bare.settings = "", nil, nil, nil
	return bare
}

func TestDefaultsSpendNothingAndStayOnThisMachine(t *testing.T) {
	c, err := Load("", []string{"XAI_API_KEY=xai-lying-around"})
	if err != nil {
		t.Fatal(err)
	}
	if c.Listen != "127.0.0.1:23234" || len(c.Routes.Providers()) > 0 || c.Budget().TierGate != money.Free {
		t.Errorf("listen %s, providers %v, gate %v", c.Listen, c.Routes.Providers(), c.Budget().TierGate)
	}
	clients, _ := c.Clients()
	for _, client := range clients {
		if client.KeyEnv != "" {
			t.Errorf("%s was given a key", client.Name)
		}
	}
}

func TestSample(t *testing.T) {
	c := mustParse(t, sample, nil)
	b := c.Budget()
	if *b.Caps.Hour != 25*money.Cent || *b.Caps.Day != 2*money.Dollar || b.Caps.Month != nil || !b.FreeUnwatched || b.TierGate != money.Deep {
		t.Errorf("budget is %+v", b)
	}
	if deep := c.Providers["deep"]; deep.Deadline != 20*time.Second || deep.KeyEnv != "XAI_API_KEY" || len(c.TrustedProxies) != 2 {
		t.Errorf("deep is %+v, proxies are %v", deep, c.TrustedProxies)
	}
	for route, want := range map[minds.Route]string{
		{Who: worldtest.Bolt, Kind: world.CueTalk}:    "grok",
		{Who: worldtest.Bolt, Kind: world.CueReflect}: "deep",
		{Who: worldtest.Spark, Kind: world.CueTalk}:   "ollama",
		{Who: worldtest.Spark, Kind: world.CuePlan}:   "offline",
		{Who: worldtest.Root, Kind: minds.Review}:     "offline",
	} {
		if got := c.Routes.Provider(route.Who, route.Kind); got != want {
			t.Errorf("%s goes to %s, want %s", route, got, want)
		}
	}
}

func TestEveryKindOfCueCanBeRouted(t *testing.T) {
	for _, kind := range minds.Kinds {
		c := mustParse(t, "routes."+string(kind)+" = 'grok'\nroutes.root."+string(kind)+" = 'ollama'", nil)
		if c.Routes.Provider(worldtest.Bolt, kind) != "grok" || c.Routes.Provider(worldtest.Root, kind) != "ollama" {
			t.Errorf("%s: the routes are %v", kind, c.Routes)
		}
		if paid := c.Budget().TierGate != money.Free; paid == (kind == world.CueInterview) {
			t.Errorf("%s: the live town's gate is %v", kind, c.Budget().TierGate)
		}
	}
}

func TestRoutesNameThePeopleOfTheTownThatRuns(t *testing.T) {
	town := worldtest.Pack(t, worldtest.TOML(2)+"[[people]]\nname = '李 明'\nbio = 'Fishes.'\n[[people]]\nname = 'Old Tom'\nkey = 'tom'\nbio = 'Waits.'")
	original := func(name world.Key) bool { return worldtest.Four.Has(name) }
	c := mustParse(t, "[routes]\n'李 明' = 'ollama'\nspark = 'grok'\nAda.plan = 'llamacpp'", []string{"GROKBOX_ROUTES_OLD_TOM_PLAN=ollama"})
	if err := c.Cast(town, nil, original); err != nil || c.Routes.String() != "ada.plan=llamacpp all=offline tom.plan=ollama 李-明=ollama" || c.Budget().TierGate != money.Free {
		t.Errorf("got %v, %v", c.Routes, err)
	}
	for text, want := range map[string]string{
		"reflct = 'grok'":                   "c.toml:2: there is no setting routes.reflct, since Harbor has no such person or kind of cue: did you mean reflect?",
		"adda.talk = 'grok'":                "did you mean ada?",
		"tom = 'offline'\nold-tom = 'grok'": "set the same route",
	} {
		if err := mustParse(t, "[routes]\n"+text, nil).Cast(town, nil, original); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
	if mustParse(t, "", nil, Flag{"route", "routes.spark", "grok"}).Cast(town, nil, original) == nil {
		t.Error("a flag that names nobody in the town was ignored")
	}
}

func TestZeroIsACap(t *testing.T) {
	caps := mustParse(t, "budget = { hour = 0, day = 0.0, month = 0 }", nil).Caps
	for _, limit := range []*money.Amount{caps.Hour, caps.Day, caps.Month} {
		if limit == nil || *limit != 0 {
			t.Errorf("a cap of 0 became %v", limit)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	want := meaning(mustParse(t, sample, nil))
	for name, text := range map[string]string{
		"windows":    "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"),
		"powershell": wide,
		"pasted":     strings.NewReplacer("\n", "\r", " = ", "\u00a0=\u00a0").Replace(sample),
		"spaces":     strings.NewReplacer("\n", " \t\n  ", "[b", "[ b", `"grok"`, `" grok "`).Replace(sample),
		"case":       strings.NewReplacer("budget", "Budget", "hour", "HOUR", `"grok"`, `"Grok"`, "deep", "Deep", "spark", "Spark", "free", "FREE").Replace(sample),
		"unfinished": strings.TrimSpace(sample),
	} {
		c, err := Load(write(t, filepath.Join(t.TempDir(), name), text), nil)
		if err != nil || !reflect.DeepEqual(meaning(c), want) {
			t.Errorf("%s: got %+v, %v", name, c, err)
		}
	}
}

func TestRefusalsNameTheLineAndTheFix(t *testing.T) {
	for text, want := range map[string]string{
		"[budget]\nhuor = 0.1":                      ":2: there is no setting budget.huor: did you mean hour?",
		"[budgets]\nhour = 0.1":                     ":1: there is no table [budgets]: did you mean [budget]?",
		"hour = 0.1":                                ":1: there is no setting hour: move hour under [budget]",
		"[budget]\nmind = 'grok'":                   ":2: there is no setting budget.mind: move mind to the top of the file",
		"budget = 5":                                ":1: budget is a table",
		"[[budget]]\nhour = 1":                      ":1: write [budget], with single brackets",
		"[budget]\nhour = 1\nHour = 9":              ":3: budget.hour is already given at c.toml:2",
		"[budget]\nhour = 1\n[BUDGET]\nday = 9":     ":3: budget is already given at c.toml:1",
		"[budget]\nhour = '0.1'":                    "like 2 or 0.50, without quotes",
		"[budget]\nhour = 0,50":                     "write a number plainly",
		"[budget]\nhour = $1":                       "write a number plainly",
		"[budget]\nhour = -1":                       ":2: budget.hour must be US dollars",
		"[budget]\nhour = inf":                      ":2: budget.hour must be US dollars",
		"[budget]\nhour = nan":                      ":2: budget.hour must be US dollars",
		"[budget]\nhour = 1e3":                      ":2: budget.hour must be US dollars",
		"[budget]\nhour = 1_50":                     ":2: budget.hour must be US dollars",
		"[budget]\nhour = 010":                      ":2: this is not TOML",
		"[budget]\nhour = [1]":                      ":2: budget.hour must be US dollars",
		"[budget.hour]":                             ":1: budget.hour must be US dollars",
		"[budget]\nmax_output_tokens = 0":           ":2: budget.max_output_tokens must be a whole number from",
		"mind = grok":                               "put text in quotes",
		"mind = “grok”":                             "use straight quotes",
		"mind: grok":                                "write name = value",
		"mind = 'grk'":                              ":1: mind must be offline or a provider",
		"mind = 'grok'\nbudget.tier_gate='nano'":    ":1: grok is standard, above the tier_gate of nano (c.toml:2)",
		"talk = 'scenes'":                           `:1: talk must be one of "line", "scene"`,
		"listen = 22":                               `":2222" for everyone`,
		"listen = 'localhost:99999'":                ":1: listen must be an address and a port",
		"trusted_proxies = '10.0.0.1'":              ":1: trusted_proxies must be a list",
		"public_name = 'a.fun; rm -r'":              ":1: public_name must be a host name",
		"\n[limits]\nchannels = 0":                  ":3: limits.channels must be at least 1",
		"[routes.ada]\nreflct = 'grok'":             ":2: there is no setting routes.ada.reflct: did you mean reflect?",
		"[nats]\ntls_cert = 'a.pem'":                ":2: nats.tls_cert and nats.tls_key go together",
		"reviewer = 'grok'\nroutes.review = 'grok'": ":2: routes.review must be left out, since reviewer sets the same route",
		"[provider.mine]":                           "did you mean [providers]?",
		"[providers.offline]":                       `:1: a provider's name is`,
		"[providers.grok]\ndeadline = 8":            ":2: providers.grok.deadline must be a time above zero with its unit",
		"[providers.grok]\napi_key = 'SECRET'":      ":2: there is no setting providers.grok.api_key: a key does not belong",
		"[providers.grok]\nkey_env = 'x-SECRET'":    ":2: provider \"grok\": key_env must be the name",
		"[providers.grok]\nkey_env = SECRET":        ":2: this is not TOML",
		"[providers.grok]\n\neffort = 'max'":        ":3: provider \"grok\": grok-4.3 refuses effort",
		"\n[providers.x]\nbase_url = 'https://models.example/v1'\nmodel = 'm'": ":2: provider \"x\": the price of m is not known",
	} {
		_, err := parse("c.toml", text, nil, nil)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "SECRET") {
			t.Errorf("%q\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestFlagsOutrankVariablesOutrankTheFile(t *testing.T) {
	environ := []string{"GROKBOX_BUDGET_HOUR=$0.10", "GROKBOX_LISTEN=:1", "GROKBOX_TRUSTED_PROXIES=::1, 10.0.0.1 10.0.0.2", "GROKBOX_PORT=tcp://pod", "GROKBOX_SOAK=1"}
	c := mustParse(t, sample, environ, Flag{"listen", "listen", ":2"})
	if *c.Caps.Hour != 10*money.Cent || *c.Caps.Day != 2*money.Dollar || c.Listen != ":2" || c.Where("listen") != "--listen" || len(c.TrustedProxies) != 3 {
		t.Errorf("got %+v", c)
	}
	if used := mustParse(t, sample, nil, Flag{"mind", "mind", "Offline"}).Routes.Providers(); len(used) > 0 {
		t.Errorf("--mind offline still uses %v", used)
	}
	if used := mustParse(t, sample, nil, Flag{"mind", "mind", "offline"}, Flag{"route", "routes.plan", "grok"}).Routes.Providers(); len(used) != 1 || used[0] != "grok" {
		t.Errorf("--mind offline --route plan=grok uses %v", used)
	}
}

func TestASlipInAVariableIsRefused(t *testing.T) {
	for _, variable := range []string{"GROKBOX_BUDGET_HUOR=0.1", "GROKBOX_BUGDET_DAY=1", "GROKBOX_DAILY_CAP=1", "grokbox_budget_day=1", "GROKBOX_BUDGET_DAY=", "GROKBOX_BUDGET_DAY=1,5"} {
		name, _, _ := strings.Cut(variable, "=")
		if _, err := Load("", []string{variable}); err == nil || !strings.HasPrefix(err.Error(), name+": ") {
			t.Errorf("%s: got %v", variable, err)
		}
	}
}

// A slip in a digit gives another amount, and a # makes a comment. Nothing else may pass unnoticed.
func TestNoTypoLiftsACap(t *testing.T) {
	const file = "[budget]\nhour = 0\nday = 0\nmonth = 0\n"
	rapid.Check(t, func(t *rapid.T) {
		at := rapid.IntRange(0, len(file)-1).Draw(t, "at")
		typed := rapid.StringMatching(`[a-zA-Z_.,:;=$"' \n\[\]{}-]?`).Draw(t, "typed")
		c, err := parse("c.toml", file[:at]+typed+file[at+rapid.IntRange(0, 1).Draw(t, "lost"):], nil, nil)
		if err != nil {
			return
		}
		for _, limit := range []*money.Amount{c.Caps.Hour, c.Caps.Day, c.Caps.Month} {
			if limit == nil || *limit != 0 {
				t.Fatalf("a cap became %v", limit)
			}
		}
	})
}

var commentedOut = regexp.MustCompile(`(?m)^#([a-z\[])`)

func TestExample(t *testing.T) {
	untouched := meaning(mustParse(t, "", nil))
	if !reflect.DeepEqual(meaning(mustParse(t, Example, nil)), untouched) {
		t.Error("the example, as it is printed, changes a setting")
	}
	mustParse(t, commentedOut.ReplaceAllString(Example, "$1"), nil)

	withoutExamples := regexp.MustCompile(`Example:\n(#[a-z\[].*\n)+`).ReplaceAllString(Example, "\n")
	stated := meaning(mustParse(t, commentedOut.ReplaceAllString(withoutExamples, "$1"), nil))
	if *stated.Caps.Hour != budget.DefaultHourCap || *stated.Caps.Day != budget.DefaultDayCap {
		t.Error("the example misstates the default caps")
	}
	if stated.Caps = (budget.Caps{}); !reflect.DeepEqual(stated, untouched) {
		t.Errorf("the example misstates a default:\n%+v\n%+v", stated, untouched)
	}
}

func TestEverySettingIsDescribed(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/configuration.md")
	if err != nil {
		t.Fatal(err)
	}
	c := mustParse(t, "", nil)
	for _, s := range c.schema([]string{"grok"}) {
		table, name := s.split()
		if !strings.Contains(Example, name) || table != "limits" && !strings.Contains(string(manual), "`"+name+"`") {
			t.Errorf("%s is missing from example.toml or configuration.md", s.key)
		}
	}
}

func TestSecretsFile(t *testing.T) {
	dir := t.TempDir()
	file := write(t, filepath.Join(dir, "c.toml"), "mind = 'grok'\nsecrets_file = 'keys'\nwebhook_env = 'HOOK'")
	c, err := Load(file, nil)
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"\ufeff# keys\r\nexport xai_api_key = \"xai-SECRET\" \r\nHOOK=https://example.com/a#b # chat\r\n": "",
		"HOOK=https://example.com/a#b":                    "has no key: set XAI_API_KEY",
		"\nxai-SECRET":                                    "keys:2: write one NAME=value a line",
		"XAI_API_KEY=SECRET\nXai_Api_Key=SECRET2":         "keys:2: XAI_API_KEY is given twice",
		"XAI_API_KEY=xai-SECRET\nGROKBOX_BUDGET_HOUR=0.1": "keys:2: GROKBOX_BUDGET_HOUR is a setting",
	} {
		write(t, filepath.Join(dir, "keys"), text)
		_, err := c.Clients()
		if (err == nil) != (want == "") || err != nil && (!strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "SECRET")) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
		if hook, _ := c.Webhook(); want == "" && hook != "https://example.com/a#b" {
			t.Errorf("the webhook is %q", hook)
		}
	}
}

func TestAWrongFileIsRefused(t *testing.T) {
	dir := t.TempDir()
	for _, path := range []string{dir, filepath.Join(dir, "absent.toml"), "/dev/zero"} {
		if _, err := Load(path, nil); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample, "GROKBOX_BUDGET_HOUR=1")
	f.Add(commentedOut.ReplaceAllString(Example, "$1"), "export A='b' # c")
	f.Add(`"".'\u001b' = {a = [{}], "" = {}}`, "GROKBOX_")
	f.Fuzz(func(t *testing.T, text, variable string) {
		_, unsaid := parseSecrets("keys", variable)
		c, err := parse("c.toml", text, []string{variable}, nil)
		if err == nil {
			if limit := c.Budget().Caps.Hour; limit != nil && (*limit < 0 || *limit > money.Max) {
				t.Errorf("the hour's cap is %d", *limit)
			}
			err = unsaid
		}
		if problem, ok := errors.AsType[Problem](err); err != nil && (!ok || problem.Where == "" || strings.ContainsAny(err.Error(), "\x1b\r\a")) {
			t.Errorf("the error has no place, or is not safe to print: %q", err)
		}
	})
}
