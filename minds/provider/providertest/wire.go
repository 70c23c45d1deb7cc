package providertest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"grokbox/minds/money"
	"grokbox/minds/provider"
)

// request is written apart from the client's own types, so that a wrong name in
// either shows up as a refusal.
type request struct {
	Model               string  `json:"model"`
	Temperature         float64 `json:"temperature"`
	Store               *bool   `json:"store"`
	CacheKey            string  `json:"prompt_cache_key"`
	MaxOutputTokens     int     `json:"max_output_tokens"`
	MaxCompletionTokens int     `json:"max_completion_tokens"`
	MaxTokens           int     `json:"max_tokens"`
	ReasoningEffort     string  `json:"reasoning_effort"`
	Reasoning           struct{ Effort string }
	Template            struct {
		Thinking bool `json:"enable_thinking"`
	} `json:"chat_template_kwargs"`
	Input, Messages []struct{ Role, Content string }
	Text            struct{ Format format }
	ResponseFormat  struct {
		Type       string
		JSONSchema format `json:"json_schema"`
	} `json:"response_format"`
}

type format struct {
	Type, Name string
	Schema     json.RawMessage
	Strict     bool
}

// decode reads a call, and says why xAI would refuse it.
func decode(api provider.API, header http.Header, body []byte) (Call, error) {
	call := Call{API: api, Header: header, Body: string(body)}
	var r request
	decoder := json.NewDecoder(strings.NewReader(call.Body))
	decoder.DisallowUnknownFields() // such as the penalties and stop
	if err := decoder.Decode(&r); err != nil {
		return call, err
	}
	call.Model, call.Temperature = r.Model, r.Temperature
	call.CacheKey = cmp.Or(r.CacheKey, header.Get("X-Grok-Conv-Id"))
	messages := r.Messages
	call.Schema, call.MaxOutput = r.ResponseFormat.JSONSchema.Schema, cmp.Or(r.MaxCompletionTokens, r.MaxTokens)
	if api == provider.Responses {
		messages, call.Schema, call.MaxOutput = r.Input, r.Text.Format.Schema, r.MaxOutputTokens
	}
	for _, m := range messages {
		switch {
		case m.Content == "":
			return call, errors.New("an empty message")
		case m.Role == "system":
			call.Prefix += m.Content
		default:
			call.Prompt += m.Content
		}
	}
	switch {
	case len(messages) == 0:
		return call, errors.New("no messages")
	case r.Temperature < 0 || r.Temperature > 2:
		return call, errors.New("temperature must be from 0 to 2")
	case strings.Contains(string(call.Schema), `"enum":[]`), strings.Contains(string(call.Schema), `"anyOf":[]`):
		return call, errors.New("an empty enum or anyOf")
	}
	return call, nil
}

func encode(api provider.API, a Answer, u money.Tokens) string {
	text, _ := json.Marshal(a.Text)
	var cost string
	if a.Cost != 0 {
		cost = fmt.Sprintf(`,"cost_in_usd_ticks":%d`, a.Cost)
	}
	if api == provider.Responses {
		return fmt.Sprintf(`{"object":"response","status":"completed","error":null,`+
			`"output":[{"type":"message","role":"assistant","content":[{"type":"output_text","text":%s}]}],`+
			`"usage":{"input_tokens":%d,"input_tokens_details":{"cached_tokens":%d},"output_tokens":%d%s}}`,
			text, u.Input, u.Cached, u.Output, cost)
	}
	return fmt.Sprintf(`{"object":"chat.completion",`+
		`"choices":[{"index":0,"finish_reason":"stop","message":{"role":"assistant","content":%s}}],`+
		`"usage":{"prompt_tokens":%d,"prompt_tokens_details":{"cached_tokens":%d},"completion_tokens":%d%s}}`,
		text, u.Input, u.Cached, u.Output, cost)
}
