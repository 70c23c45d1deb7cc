package provider

import (
	"maps"
	"slices"
)

// dialect is a service's own reading of the common protocol.
type dialect int

const (
	generic dialect = iota
	xai
	openAI
	anthropic
	ollama
	llamaCPP
)

type preset struct {
	Settings
	dialect dialect
	models  map[string]model // empty for servers that people run themselves
}

// model is what a service's documentation says about one of its models.
type model struct {
	input, cached, output float64  // dollars per million tokens
	efforts               []string // cheapest first; empty if any value is refused
}

var presets = map[string]preset{
	"grok": {
		Settings{BaseURL: "https://api.x.ai/v1", API: Responses, Model: "grok-4.3", KeyEnv: "XAI_API_KEY"},
		xai,
		map[string]model{
			"grok-4.7":                     {2, 0.50, 6, []string{"low", "medium", "high", "xhigh"}},
			"grok-4.6":                     {2, 0.50, 6, []string{"low", "medium", "high", "xhigh"}},
			"grok-4.5":                     {2, 0.30, 6, []string{"low", "medium", "high", "xhigh"}},
			"grok-4.3":                     {1.25, 0.20, 2.50, []string{"none", "low", "medium", "high", "xhigh"}},
			"grok-4.20-0309-non-reasoning": {1.25, 0.20, 2.50, nil},
		},
	},
	"openai": {
		Settings{BaseURL: "https://api.openai.com/v1", API: Chat, Model: "gpt-6-luna", KeyEnv: "OPENAI_API_KEY"},
		openAI,
		map[string]model{
			"gpt-6-luna":   {0.10, 0.01, 0.50, []string{"none", "low", "medium", "high", "xhigh", "max"}},
			"gpt-4.1":      {2, 0.50, 8, nil},
			"gpt-4.1-mini": {0.40, 0.10, 1.60, nil},
			"gpt-4.1-nano": {0.10, 0.025, 0.40, nil},
		},
	},
	"anthropic": {
		Settings{BaseURL: "https://api.anthropic.com/v1", API: Chat, Model: "claude-haiku-4-5", KeyEnv: "ANTHROPIC_API_KEY"},
		anthropic,
		// The compatible endpoint has no prompt cache, hence no cached rate.
		map[string]model{"claude-haiku-4-5": {1, 1, 5, nil}},
	},
	// Left to themselves these let a model think, for longer than a line may take.
	"ollama":   {Settings{BaseURL: "http://127.0.0.1:11434/v1", API: Chat, Model: "llama3.2", Effort: "none"}, ollama, nil},
	"llamacpp": {Settings{BaseURL: "http://127.0.0.1:8080/v1", API: Chat, Model: "default", Effort: "none"}, llamaCPP, nil},
}

// Presets lists the providers that need no settings.
func Presets() []string { return slices.Sorted(maps.Keys(presets)) }
