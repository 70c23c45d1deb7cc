package budget

import "time"

// recent remembers a value for each of the latest keys put into it.
type recent[V any] struct {
	values map[string]V
	ring   []string
	next   int
}

func newRecent[V any](size int) *recent[V] {
	return &recent[V]{values: map[string]V{}, ring: make([]string, size)}
}

func (r *recent[V]) get(key string) (V, bool) {
	v, ok := r.values[key]
	return v, ok
}

// put ignores the empty key, which stands for none.
func (r *recent[V]) put(key string, v V) {
	if key == "" {
		return
	}
	if _, known := r.values[key]; !known {
		delete(r.values, r.ring[r.next])
		r.ring[r.next] = key
		r.next = (r.next + 1) % len(r.ring)
	}
	r.values[key] = v
}

// tally notices when limit events fall within span.
type tally struct {
	limit int
	span  time.Duration
	times []time.Duration
}

// add counts an event and reports whether the limit is reached.
func (t *tally) add(now time.Duration) bool {
	t.times = append(t.times, now)
	if len(t.times) > t.limit {
		t.times = t.times[1:]
	}
	return len(t.times) == t.limit && now-t.times[0] < t.span
}

func (t *tally) clear() { t.times = nil }
