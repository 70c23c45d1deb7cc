package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"grokbox/minds/money"
)

// BlockFee is what xAI charges when Responses blocks a request before generating.
const BlockFee = 5 * money.Dollar / 100

// Fee returns what the service is known to charge for a request that it blocks.
func (s Spec) Fee() money.Amount {
	if s.dialect == xai && s.API == Responses {
		return BlockFee
	}
	return 0
}

// Cause is why a call failed.
type Cause string

// The causes.
const (
	BadKey       Cause = "bad key"
	NoCredit     Cause = "no credit"
	RateLimited  Cause = "rate limited"
	UnknownModel Cause = "unknown model"
	Blocked      Cause = "content blocked"
	Refused      Cause = "request refused"
	Redirected   Cause = "redirected"
	Down         Cause = "server down"
	TimedOut     Cause = "timed out"
	Cancelled    Cause = "cancelled"
	Garbled      Cause = "garbled response"
	Empty        Cause = "empty reply"
)

// Error is a failed call. Its text says what to do, and is safe to log and to show.
type Error struct {
	Provider string
	Cause    Cause
	Status   int // the HTTP status with which the service refused the call, if it did
	// RetryAfter is how long the service asked to be left alone, up to a day, or else 0.
	RetryAfter time.Duration

	advice string
	detail string
	unsent bool
}

func (e *Error) Error() string {
	text := fmt.Sprintf("%s: %s: %s", e.Provider, e.Cause, e.advice)
	if e.detail != "" {
		text += " (" + e.detail + ")"
	}
	return text
}

func (c *Client) fail(cause Cause, detail string) *Error {
	return &Error{Provider: c.Name, Cause: cause, advice: c.advice(cause), detail: detail}
}

func (s Spec) advice(cause Cause) string {
	switch cause {
	case BadKey:
		return "put a valid key in " + cmp.Or(s.KeyEnv, "the variable named by key_env") + " and restart"
	case NoCredit:
		return "add credit to the account, or raise its spending limit"
	case RateLimited:
		return "wait, or raise the account's rate limit"
	case UnknownModel:
		return fmt.Sprintf("the service has no %q: set model to one that it offers", s.Model)
	case Blocked:
		return "the service's filter stopped this call; if it keeps happening, change the route"
	case Refused:
		return "check the provider's base_url, api, model and effort"
	case Redirected:
		return "redirects are not followed: set base_url to the service's final address"
	case Down:
		return "check that the service at " + s.BaseURL + " is running and can be reached"
	case TimedOut:
		return "use a faster model, or raise the provider's deadline"
	case Garbled:
		return "check that " + s.BaseURL + " is a model service that speaks the " + string(s.API) + " API" + s.pathHint()
	case Empty:
		return "lower the provider's effort, or raise the output ceiling"
	}
	return "the call was stopped from this side"
}

// pathHint suggests the commonest slip in an address that leads nowhere.
func (s Spec) pathHint() string {
	if u, err := url.Parse(s.BaseURL); err != nil || strings.Contains(u.Path, "/v1") {
		return ""
	}
	return fmt.Sprintf("; most addresses end in /v1, so try base_url = %q", s.BaseURL+"/v1")
}

// broken describes a call that got no whole answer.
func (c *Client) broken(ctx context.Context, err error, connected bool) *Error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	e := c.fail(Down, c.scrub(err.Error()))
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
		e = c.fail(Cancelled, "")
	case ctx.Err() != nil && connected:
		e = c.fail(TimedOut, "")
	}
	e.unsent = !connected
	return e
}

// refusal describes an error that the service sent. Its message is repeated only
// where the cause alone would not tell the operator enough.
func (c *Client) refusal(said *complaint) *Error {
	e := c.fail(said.cause(), fmt.Sprintf("HTTP %d", said.status))
	e.Status, e.RetryAfter = said.status, said.wait
	if e.Cause == Refused && (said.status == http.StatusOK || said.status == http.StatusNotFound || said.status == http.StatusMethodNotAllowed) {
		e.advice += c.pathHint()
	}
	if said.text != "" && (e.Cause == Refused || e.Cause == Down) {
		e.detail += ": " + c.scrub(said.text)
	}
	return e
}

// says reports whether the complaint holds any of the phrases, which are in lower case
// and have spaces for underscores.
func (c *complaint) says(phrases ...string) bool {
	text := strings.ReplaceAll(strings.ToLower(c.text), "_", " ")
	return slices.ContainsFunc(phrases, func(p string) bool { return strings.Contains(text, p) })
}

// cause goes by the words first, since xAI sends 400 for a bad key and 403 or 429
// for no credit, and Anthropic 400 for a spent limit.
func (c *complaint) cause() Cause {
	switch {
	case c.status/100 == 3:
		return Redirected
	case c.status >= 500:
		return Down
	case c.says("violates usage guidelines", "safety check", "content policy", "content filter", "requires moderation"):
		return Blocked
	case c.says("json validate failed"): // Groq's model ran, and wrote no whole reply
		return Empty
	case c.says("credit", "insufficient quota", "insufficient balance", "spending limit", "usage limit", "billing hard limit"),
		c.status == http.StatusPaymentRequired:
		return NoCredit
	case c.says("too many requests", "rate limit", "resource exhausted"), c.status == http.StatusTooManyRequests:
		return RateLimited
	case c.says("unexpected endpoint"): // LM Studio's 200 to a wrong path
		return Refused
	case c.says("model") && c.says("not found", "not exist", "not a valid model", "invalid model", "decommissioned"):
		return UnknownModel
	case c.says("api key", "api-key", "authentication"), c.status == http.StatusUnauthorized:
		return BadKey
	case rejected(c.status):
		return Refused
	}
	return Down
}

// rejected reports whether a status means that the service did no work. After a
// timeout or a server's error it may have.
func rejected(status int) bool {
	const clientClosed = 499
	return status >= 300 && status < 500 && status != http.StatusRequestTimeout && status != clientClosed
}

// billFor is the bill of a refusal that came with no usage.
func (c *Client) billFor(e *Error) Bill {
	switch {
	case e.Cause == Blocked && c.Fee() > 0:
		return Bill{Known: true, Cost: c.Fee()}
	case e.Cause == Blocked, e.Cause == Empty: // billed, at an amount that is not stated
		return Bill{}
	}
	return Bill{Known: e.Cause != Down}
}

var (
	unprintable = regexp.MustCompile(`[^ -~]+`)
	// secretLike matches a masked key, an id of a team or key, or a long token.
	secretLike = regexp.MustCompile(`\*\*|\w\.\.\.\w|\w\.\.\.$|^\.\.\.\w|[0-9a-fA-F]{8}|[A-Za-z0-9]{20}`)
)

// scrub makes a service's words safe to show: short, printable, and without any
// word that shares four characters in a row with the key.
func (c *Client) scrub(message string) string {
	const longest, run = 200, 4
	key := c.key()
	words := strings.Fields(unprintable.ReplaceAllString(message[:min(len(message), longest)], " "))
	for i, word := range words {
		secret := secretLike.MatchString(word) || key != "" && strings.Contains(word, key)
		for j := 0; j+run <= len(word) && !secret; j++ {
			secret = strings.Contains(key, word[j:j+run])
		}
		if secret {
			words[i] = "[hidden]"
		}
	}
	return strings.Join(words, " ")
}
