package provider

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// listed is one entry of a service's list of models. Only xAI gives aliases and prices.
type listed struct {
	ID      string   `json:"id"`
	Aliases []string `json:"aliases"`
	Input   Ticks    `json:"prompt_text_token_price"`
	Cached  Ticks    `json:"cached_prompt_text_token_price"`
	Output  Ticks    `json:"completion_text_token_price"`
}

// Check proves, without spending, that the service is up, takes the key and offers
// the model, and that it lists no higher price than the one set.
func (c *Client) Check(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, c.Deadline)
	defer cancel()
	path := "/models"
	if c.dialect == anthropic {
		path += "?limit=1000" // it lists 20 otherwise
	}
	answer, failure := c.exchange(ctx, http.MethodGet, path, nil, "")
	if failure != nil {
		return failure
	}
	var list struct {
		Data []listed `json:"data"`
	}
	err := json.Unmarshal(answer.body, &list)
	switch said, refused := answer.complaint(); {
	case refused:
		return c.refusal(said)
	case err != nil:
		return c.fail(Garbled, "")
	case c.dialect == llamaCPP: // it answers with whatever it has loaded, under any name
		return nil
	}
	i := slices.IndexFunc(list.Data, func(m listed) bool { return m.answersTo(c.Model) })
	if i < 0 {
		return c.fail(UnknownModel, "")
	}
	if m := list.Data[i]; m.Input > c.Prices.Input || m.Cached > c.Prices.Cached || m.Output > c.Prices.Output {
		return fmt.Errorf("%s: %s now costs %v: set input_price, cached_price and output_price to match",
			c.Name, c.Model, Prices{m.Input, m.Cached, m.Output})
	}
	return nil
}

// answersTo also knows Ollama's default tag and the dated ids of OpenAI and Anthropic.
func (m listed) answersTo(name string) bool {
	return m.ID == name || m.ID == name+":latest" || strings.HasPrefix(m.ID, name+"-20") || slices.Contains(m.Aliases, name)
}
