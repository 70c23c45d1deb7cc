package provider

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"grokbox/minds/money"
)

// listed is one entry of a service's list of models. Only xAI gives aliases and prices,
// and only OpenAI a date.
type listed struct {
	ID       string       `json:"id"`
	Aliases  []string     `json:"aliases"`
	Input    money.Amount `json:"prompt_text_token_price"`
	Cached   money.Amount `json:"cached_prompt_text_token_price"`
	Output   money.Amount `json:"completion_text_token_price"`
	Shutdown string       `json:"shutdown_date"`
}

// Check proves, without spending, that the service is up, takes the key and offers the model,
// and that it lists no higher price than the one set. The warnings tell of what it could
// not prove, or what will not stay so.
func (c *Client) Check(ctx context.Context, now time.Time) (warnings []string, _ error) {
	models, err := c.list(ctx, c.key())
	if err != nil {
		return nil, err
	}
	m, offered := pick(models, c.Model)
	shutdown, err := time.Parse(time.DateOnly, m.Shutdown[:min(len(m.Shutdown), len(time.DateOnly))])
	const million = 1e6 // xAI lists the price of one token
	costs := money.Prices{Input: m.Input * million, Cached: m.Cached * million, Output: m.Output * million}
	switch date, ends := shutdown.Format(time.DateOnly), err == nil; {
	case !offered && c.dialect != llamaCPP: // which answers with whatever it has loaded, under any name
		return nil, c.fail(UnknownModel, "")
	case m.Input > c.Prices.Input/million || m.Cached > c.Prices.Cached/million || m.Output > c.Prices.Output/million:
		return nil, fmt.Errorf("%s: %s now costs %v: set input_price, cached_price and output_price to match",
			c.Name, c.Model, costs)
	case ends && !now.Before(shutdown):
		return nil, fmt.Errorf("%s: %s was shut down on %s: set model to its successor", c.Name, c.Model, date)
	case ends:
		warnings = append(warnings, fmt.Sprintf("%s: %s shuts down on %s: set model to its successor before then", c.Name, c.Model, date))
	}
	if c.key() != "" {
		if _, err := c.list(ctx, ""); err == nil {
			warnings = append(warnings, fmt.Sprintf("%s: %s is untested, since the list of models needs no key", c.Name, c.KeyEnv))
		}
	}
	return warnings, nil
}

// list returns the service's models, whether they come under "data" or bare.
func (c *Client) list(ctx context.Context, key string) ([]listed, error) {
	address := c.BaseURL + "/models"
	if c.dialect == anthropic {
		address += "?limit=1000" // it lists 20 otherwise
	}
	loading, cancel := context.WithTimeout(ctx, LoadTime)
	defer cancel()
	answer, failure := whenLoaded(loading, func() (response, *Error) {
		ctx, cancel := context.WithTimeout(ctx, cmp.Or(c.Deadline, DefaultDeadline))
		defer cancel()
		return c.exchange(ctx, http.MethodGet, address, c.headers(key, ""), nil)
	})
	if failure != nil {
		return nil, failure
	}
	if said := answer.complaint(); said != nil {
		return nil, c.refusal(said)
	}
	var list struct{ Data []listed }
	// One of the two fits, and an odd field in it does no harm.
	asObject, asList := json.Unmarshal(answer.body, &list), json.Unmarshal(answer.body, &list.Data)
	if asObject != nil && asList != nil && len(list.Data) == 0 {
		return nil, c.fail(Garbled, "")
	}
	return list.Data, nil
}

// pick finds a model by its own id if it can, and else as Gemini's models/NAME, with Ollama's
// default tag, as an alias, or by a dated id of OpenAI's or Anthropic's.
func pick(models []listed, name string) (found listed, offered bool) {
	for _, m := range models {
		switch {
		case m.ID == name:
			return m, true
		case m.ID == "models/"+name, m.ID == name+":latest", slices.Contains(m.Aliases, name), strings.HasPrefix(m.ID, name+"-20"):
			found, offered = m, true
		}
	}
	return found, offered
}
