package provider

import (
	"encoding/json"
	"slices"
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
		Format struct {
			Type string `json:"type"`
			*namedSchema
		} `json:"format"`
	} `json:"text,omitzero"`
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
		JSONSchema *namedSchema `json:"json_schema,omitempty"`
	} `json:"response_format,omitzero"`
	Template struct {
		Thinking *bool `json:"enable_thinking"`
	} `json:"chat_template_kwargs,omitzero"`
}

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

type namedSchema struct {
	Name   string          `json:"name"`
	Schema json.RawMessage `json:"schema"`
	Strict bool            `json:"strict"`
}

// encode returns the path and body of r in the provider's protocol.
func (s Spec) encode(r Request, f form) (path string, body []byte) {
	if f.noEffort {
		s.Effort = ""
	}
	// Marshal fails only on a schema that is not JSON; the service then refuses the empty body.
	if s.API == Responses {
		body, _ = json.Marshal(s.responses(r, f))
		return "/responses", body
	}
	body, _ = json.Marshal(s.chat(r, f))
	return "/chat/completions", body
}

func (s Spec) responses(r Request, f form) responsesRequest {
	out := responsesRequest{
		Model: s.Model, Input: r.messages(f), MaxOutputTokens: r.MaxOutput,
		Temperature: s.temperature(r, f), PromptCacheKey: r.CacheKey,
	}
	out.Reasoning.Effort = s.Effort
	out.Text.Format.Type, out.Text.Format.namedSchema = r.format(f)
	return out
}

func (s Spec) chat(r Request, f form) chatRequest {
	out := chatRequest{Model: s.Model, Messages: r.messages(f), Temperature: s.temperature(r, f), ReasoningEffort: s.Effort}
	if newerName := s.dialect == openAI || s.dialect == xai; newerName != f.otherCapName {
		out.MaxCompletionTokens = r.MaxOutput
	} else { // the older name is the only one that Ollama obeys
		out.MaxTokens = r.MaxOutput
	}
	switch {
	case s.dialect == openAI:
		out.PromptCacheKey = r.CacheKey
	case s.dialect == anthropic: // which ignores a format
		f.format = unformatted
	case s.dialect == llamaCPP && s.Effort == "none": // older builds take no notice of an effort
		out.Template.Thinking = new(false)
	}
	out.ResponseFormat.Type, out.ResponseFormat.JSONSchema = r.format(f)
	return out
}

func (r Request) format(f form) (kind string, _ *namedSchema) {
	switch f.format {
	case bySchema:
		return "json_schema", &namedSchema{Name: "turn", Schema: r.Schema, Strict: true}
	case anyJSON:
		return "json_object", nil
	}
	return "", nil
}

// messages leaves out an empty part, which xAI would refuse.
func (r Request) messages(f form) []message {
	if f.noSystemRole {
		r.Prefix, r.Prompt = "", r.Prefix+"\n\n"+r.Prompt
	}
	return slices.DeleteFunc([]message{{"system", r.Prefix}, {"user", r.Prompt}}, func(m message) bool { return m.Content == "" })
}

func (s Spec) temperature(r Request, f form) *float64 {
	hottest := 2.0
	switch {
	case f.noTemperature:
		return nil
	case s.dialect == anthropic:
		hottest = 1
	}
	return new(min(max(r.Temperature, 0), hottest))
}
