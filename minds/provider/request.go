package provider

import (
	"encoding/json"
	"strings"
)

// Neither request has a penalty or a stop list: xAI refuses both.

type responsesRequest struct {
	Model           string    `json:"model"`
	Input           []message `json:"input"`
	Store           bool      `json:"store"` // xAI keeps a conversation for 30 days unless told not to
	MaxOutputTokens int       `json:"max_output_tokens"`
	Temperature     *float64  `json:"temperature,omitempty"`
	PromptCacheKey  string    `json:"prompt_cache_key,omitempty"`
	Reasoning       struct {
		Effort string `json:"effort"`
	} `json:"reasoning,omitzero"`
	Text struct {
		Format schemaFormat `json:"format"`
	} `json:"text"`
}

type chatRequest struct {
	Model               string    `json:"model"`
	Messages            []message `json:"messages"`
	MaxTokens           int       `json:"max_tokens,omitempty"`
	MaxCompletionTokens int       `json:"max_completion_tokens,omitempty"`
	Temperature         *float64  `json:"temperature,omitempty"`
	PromptCacheKey      string    `json:"prompt_cache_key,omitempty"`
	ReasoningEffort     string    `json:"reasoning_effort,omitempty"`
	ResponseFormat      struct {
		Type       string       `json:"type"`
		JSONSchema schemaFormat `json:"json_schema"`
	} `json:"response_format,omitzero"`
}

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

type schemaFormat struct {
	Type   string          `json:"type,omitempty"`
	Name   string          `json:"name"`
	Schema json.RawMessage `json:"schema"`
	Strict bool            `json:"strict"`
}

// encode returns the path and body of r in the provider's protocol.
func (s Spec) encode(r Request) (path string, body []byte) {
	// Marshal fails only on a schema that is not JSON; the service then refuses the empty body.
	if s.API == Responses {
		body, _ = json.Marshal(s.responses(r))
		return "/responses", body
	}
	body, _ = json.Marshal(s.chat(r))
	return "/chat/completions", body
}

func (s Spec) responses(r Request) responsesRequest {
	out := responsesRequest{
		Model: s.Model, Input: r.messages(), MaxOutputTokens: r.MaxOutput,
		Temperature: s.temperature(r), PromptCacheKey: r.CacheKey,
	}
	out.Reasoning.Effort = s.Effort
	out.Text.Format = schemaFormat{Type: "json_schema", Name: "turn", Schema: r.Schema, Strict: true}
	return out
}

func (s Spec) chat(r Request) chatRequest {
	out := chatRequest{Model: s.Model, Messages: r.messages(), Temperature: s.temperature(r), ReasoningEffort: s.Effort}
	switch s.dialect {
	case openAI:
		out.MaxCompletionTokens, out.PromptCacheKey = r.MaxOutput, r.CacheKey
	case xai:
		out.MaxCompletionTokens = r.MaxOutput
	default: // the older name is the only one that Ollama obeys
		out.MaxTokens = r.MaxOutput
	}
	if s.dialect != anthropic { // which ignores it, so a prefix must describe the reply too
		out.ResponseFormat.Type = "json_schema"
		out.ResponseFormat.JSONSchema = schemaFormat{Name: "turn", Schema: r.Schema, Strict: true}
	}
	return out
}

// messages leaves out an empty part, which xAI would refuse.
func (r Request) messages() []message {
	var out []message
	for _, m := range []message{{"system", r.Prefix}, {"user", r.Prompt}} {
		if m.Content != "" {
			out = append(out, m)
		}
	}
	return out
}

// temperature is nil for OpenAI's reasoning models, which refuse any but their own.
func (s Spec) temperature(r Request) *float64 {
	hottest := 2.0
	switch {
	case s.dialect == openAI && !strings.HasPrefix(s.Model, "gpt-4"):
		return nil
	case s.dialect == anthropic:
		hottest = 1
	}
	return new(min(max(r.Temperature, 0), hottest))
}
