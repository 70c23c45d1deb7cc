package daemon

import (
	"cmp"
	"context"

	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/store"
)

// offstage answers the rules from the record. The rules cannot fail, so a failure is kept for the
// next commit, and what they made of a wrong answer is never recorded.
type offstage struct {
	view    *store.View
	failure error
}

// answered keeps an answer's failure.
func answered[T any](o *offstage, ask func(context.Context) (T, error)) T {
	answer, err := ask(context.Background())
	if o.failure = cmp.Or(o.failure, err); err != nil {
		return *new(T)
	}
	return answer
}

func (o *offstage) Population() int { return answered(o, o.view.Population) }

func (o *offstage) Resident(who world.Key) *pack.Resident {
	return answered(o, func(ctx context.Context) (*pack.Resident, error) { return o.view.Resident(ctx, who) })
}

func (o *offstage) Member(circle string, pick func(int) int) *pack.Resident {
	return answered(o, func(ctx context.Context) (*pack.Resident, error) { return o.view.Member(ctx, circle, pick) })
}

func (o *offstage) Dormant(who world.Key) *world.Dossier {
	return answered(o, func(ctx context.Context) (*world.Dossier, error) { return o.view.Dormant(ctx, who) })
}

func (o *offstage) Past(who world.Key) []string {
	return answered(o, func(ctx context.Context) ([]string, error) { return o.view.Past(ctx, who) })
}

func (o *offstage) Landmarks(who world.Key, with world.Group) []world.Landmark {
	return answered(o, func(ctx context.Context) ([]world.Landmark, error) { return o.view.Landmarks(ctx, who, with) })
}

func (o *offstage) Shared(circle string) []world.Memory {
	return answered(o, func(ctx context.Context) ([]world.Memory, error) { return o.view.Shared(ctx, circle) })
}
