package controls

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"grokbox/minds/budget"
	"grokbox/minds/money"
	"grokbox/world/operator"
)

// usageSteps divides a day into twelve-minute steps. Each holds two whole town
// days, so the town's own noon and night leave no ripple in the chart.
const usageSteps = 120

func (c bound) Kill() (string, error) {
	const sentence = "The kill switch is on: no model call goes out."
	if c.town.unopened != nil {
		return c.done("kill", sentence, budget.MarkKilled(c.town.Folder))
	}
	return c.done("kill", sentence, c.town.Governor.Kill(c.operator))
}

func (c bound) Unkill() (string, error) {
	const sentence = "The kill switch is off: model calls may go out, within the caps."
	switch err := c.town.unopened; {
	case errors.Is(err, budget.ErrNoLedger): // a lab run's town
		return c.done("unkill", sentence, budget.Unmark(c.town.Folder))
	case err != nil:
		return "", err
	}
	return c.done("unkill", sentence, c.town.Governor.Unkill(c.operator))
}

func (c bound) Reset(breaker string) (string, error) {
	if c.town.unopened != nil {
		return "", c.town.unopened
	}
	name, err := budget.ParseBreaker(breaker)
	if err != nil {
		return "", operator.Mistaken(err)
	}
	return c.done("reset", fmt.Sprintf("The %s breaker is reset.", name), c.town.Governor.Reset(c.operator, name))
}

func (c bound) SetCaps(typed []operator.CapChange, mayRaise bool) (string, error) {
	if c.town.unopened != nil {
		return "", c.town.unopened
	}
	var changes []budget.CapChange
	var sentences []string
	for _, t := range typed {
		change, words, err := parseChange(t)
		if err != nil {
			return "", operator.Mistaken(fmt.Errorf("%s cap: %w", t.Window, err))
		}
		changes, sentences = append(changes, change), append(sentences, fmt.Sprintf("The %s cap is %s.", change.Window, words))
	}
	err := c.town.Governor.SetCaps(c.operator, changes, mayRaise)
	if errors.Is(err, budget.ErrRaise) {
		err = operator.ErrRaise
	}
	return c.done("cap", strings.Join(sentences, " "), err)
}

// parseChange also returns the new cap in words.
func parseChange(typed operator.CapChange) (change budget.CapChange, words string, err error) {
	if change.Window, err = parseWindow(typed.Window); err != nil {
		return change, "", err
	}
	switch strings.ToLower(strings.TrimSpace(typed.To)) {
	case operator.CapFile:
		return change, "as configured again", nil
	case operator.CapNone:
		if change.Window != budget.Month {
			return change, "", errors.New("only the month may have no cap: give an amount")
		}
		change.Limit = new(budget.NoCap)
		return change, "removed", nil
	}
	limit, err := money.ParseUSD(typed.To)
	change.Limit = &limit
	return change, "now " + limit.String(), err
}

func parseWindow(name string) (budget.Window, error) {
	window := budget.Window(strings.ToLower(name))
	if !slices.Contains([]budget.Window{budget.Hour, budget.Day, budget.Month}, window) {
		return "", fmt.Errorf("%q is not a window: use hour, day or month", name)
	}
	return window, nil
}

func (c bound) Usage(name string) (operator.Usage, error) {
	if c.town.unopened != nil {
		return operator.Usage{}, c.town.unopened
	}
	window, err := parseWindow(name)
	if err != nil {
		return operator.Usage{}, operator.Mistaken(err)
	}
	used, err := c.town.Governor.Usage(window, usageSteps)
	return operator.Usage{
		Window: string(window), Share: share(used.Sum),
		Bots: each(used.Bots, share), Providers: each(used.Providers, share), Kinds: each(used.Kinds, share),
		Series: each(used.Series, dollars), StepSeconds: int(window.Span() / usageSteps / time.Second),
		PerDay: dollars(used.PerDay), PerMonth: dollars(used.PerMonth),
	}, err
}

func (c bound) Audit(limit int) ([]operator.AuditRow, error) {
	if c.town.unopened != nil {
		return nil, c.town.unopened
	}
	rows, err := c.town.Governor.Audit(limit)
	return each(rows, func(row budget.AuditRow) operator.AuditRow { return operator.AuditRow(row) }), err
}

func dollars(m money.Amount) operator.Dollars { return operator.Dollars(m.USD()) }

func share(s budget.Share) operator.Share {
	return operator.Share{Name: s.Name, Calls: s.Calls, Input: s.Tokens.Input, Cached: s.Tokens.Cached, Output: s.Tokens.Output, Cost: dollars(s.Cost)}
}

// each converts a list. The result is never nil, so it prints as [] in JSON.
func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}
