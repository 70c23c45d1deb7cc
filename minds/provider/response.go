package provider

import (
	"encoding/json"
	"strings"
)

// envelope is a response body in either protocol. Reasoning that a service returns
// in fields or items of its own is never read.
type envelope struct {
	Usage *usage `json:"usage"`

	Output []struct {
		Type    string  `json:"type"`
		Content content `json:"content"`
	} `json:"output"`
	Incomplete struct {
		Reason string `json:"reason"`
	} `json:"incomplete_details"`

	Choices []struct {
		FinishReason string `json:"finish_reason"`
		Message      struct {
			Content content `json:"content"`
		} `json:"message"`
	} `json:"choices"`
}

// text is the model's answer, without any reasoning written inline before it.
func (e envelope) text() string {
	var text content
	for _, item := range e.Output {
		if item.Type == "message" {
			text += item.Content
		}
	}
	if len(e.Choices) > 0 {
		text = e.Choices[0].Message.Content
	}
	answer := string(text)
	if _, after, closed := strings.Cut(answer, "</think>"); closed {
		answer = after
	}
	answer, _, _ = strings.Cut(answer, "<think>")
	return strings.TrimSpace(answer)
}

func (e envelope) filtered() bool {
	const reason = "content_filter"
	return e.Incomplete.Reason == reason || len(e.Choices) > 0 && e.Choices[0].FinishReason == reason
}

// content is a message's text, sent as a string or as a list of parts.
type content string

func (c *content) UnmarshalJSON(data []byte) error {
	var parts []struct{ Type, Text string }
	// One of the two fits, or else it holds no text. An error would stop the bill being read.
	_, _ = json.Unmarshal(data, &parts), json.Unmarshal(data, (*string)(c))
	for _, part := range parts {
		if part.Type == "output_text" || part.Type == "text" {
			*c += content(part.Text)
		}
	}
	return nil
}

// usage has the names of both protocols.
type usage struct {
	Cost  *Ticks `json:"cost_in_usd_ticks"`
	Total int    `json:"total_tokens"`

	Input         int     `json:"input_tokens"`
	InputDetails  details `json:"input_tokens_details"`
	Output        int     `json:"output_tokens"`
	OutputDetails details `json:"output_tokens_details"`

	Prompt            int     `json:"prompt_tokens"`
	PromptDetails     details `json:"prompt_tokens_details"`
	Completion        int     `json:"completion_tokens"`
	CompletionDetails details `json:"completion_tokens_details"`
}

type details struct {
	Cached    int `json:"cached_tokens"`
	Reasoning int `json:"reasoning_tokens"`
}

// bill settles on the reported cost, else on the token counts. Counts that are
// missing or absurd leave the outcome unknown: they must not read as a free call.
func (u *usage) bill(s Spec) Bill {
	if u == nil {
		return Bill{}
	}
	var b Bill
	if counted := u.count(s); counted.plausible() {
		b = Bill{Known: true, Cost: s.Prices.Cost(counted), Usage: counted}
	}
	const absurdCost = 1e6 * TicksPerDollar
	if u.Cost != nil && *u.Cost > 0 && *u.Cost < absurdCost {
		b.Known, b.Cost = true, *u.Cost
	}
	return b
}

func (u *usage) count(s Spec) Usage {
	if s.API == Responses {
		return Usage{u.Input, u.InputDetails.Cached, u.Output, u.OutputDetails.Reasoning}
	}
	n := Usage{u.Prompt, u.PromptDetails.Cached, u.Completion, u.CompletionDetails.Reasoning}
	if s.dialect == xai { // its chat count leaves out reasoning, which it bills as output
		n.Output += n.Reasoning
	}
	n.Output = max(n.Output, u.Total-n.Input)
	return n
}

func (u Usage) plausible() bool {
	const absurd = 1e8
	return u.Input > 0 && u.Input < absurd && u.Output > 0 && u.Output < absurd &&
		u.Cached >= 0 && u.Cached <= u.Input && u.Reasoning >= 0
}
