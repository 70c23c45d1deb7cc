package daemon

import (
	"cmp"
	"context"

	"grokbox/world"
	"grokbox/world/store"
)

// offstage answers the rules from the record. The rules cannot fail, so a failure is kept for the
// next commit, and what they made of a wrong answer is never recorded.
type offstage struct {
	view    *store.View
	failure error
}

func (o *offstage) Mind(who world.Key) (world.Mind, bool) {
	p, err := o.view.Dormant(context.Background(), who)
	if o.failure = cmp.Or(o.failure, err); p == nil {
		return world.Mind{}, false
	}
	return p.Mind, true
}

func (o *offstage) Population() int {
	count, err := o.view.Population(context.Background())
	o.failure = cmp.Or(o.failure, err)
	return count
}

func (o *offstage) Past(who world.Key) []string {
	texts, err := o.view.Past(context.Background(), who)
	o.failure = cmp.Or(o.failure, err)
	return texts
}
