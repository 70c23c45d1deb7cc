package provider

import "grokbox/minds/money"

// usage has the names of both protocols.
type usage struct {
	Cost  *money.Amount `json:"cost_in_usd_ticks"`
	Total int           `json:"total_tokens"`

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
	Written   int `json:"cache_write_tokens"`
	Reasoning int `json:"reasoning_tokens"`
}

// bill settles on the reported cost, else on the token counts. Counts that are
// missing or absurd leave the outcome unknown: they must not read as a free call.
func (u *usage) bill(s Spec) Bill {
	if u == nil {
		return Bill{}
	}
	var b Bill
	if counted := u.count(s); plausible(counted) {
		written := min(max(u.InputDetails.Written, u.PromptDetails.Written, 0), counted.Input-counted.Cached)
		surcharge := s.Prices.Cost(money.Tokens{Input: written}) / 4 // what is written to a prompt cache costs a quarter more
		b = Bill{Known: true, Cost: s.Prices.Cost(counted) + surcharge, Usage: counted}
	}
	const absurdCost = 1e6 * money.Dollar
	if u.Cost != nil && *u.Cost > 0 && *u.Cost < absurdCost {
		b.Known, b.Cost = true, *u.Cost
	}
	return b
}

func (u *usage) count(s Spec) money.Tokens {
	if s.API == Responses {
		return money.Tokens{Input: u.Input, Cached: u.InputDetails.Cached, Output: u.Output, Reasoning: u.OutputDetails.Reasoning}
	}
	n := money.Tokens{Input: u.Prompt, Cached: u.PromptDetails.Cached, Output: u.Completion, Reasoning: u.CompletionDetails.Reasoning}
	if s.dialect == xai { // its chat count leaves out reasoning, which it bills as output
		n.Output += n.Reasoning
	}
	n.Output = max(n.Output, u.Total-n.Input)
	return n
}

func plausible(u money.Tokens) bool {
	const absurd = 1e8
	return u.Input > 0 && u.Input < absurd && u.Output > 0 && u.Output < absurd &&
		u.Cached >= 0 && u.Cached <= u.Input && u.Reasoning >= 0
}
