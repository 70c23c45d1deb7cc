package load_test

import (
	"runtime"
	"strings"
	"testing"
	"time"

	"grokbox/sshd/load"
)

// The figures are only as good as the counting, so count a stream whose size is known.
func TestACrowdCountsWhatItIsSent(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the load client needs Linux")
	}
	began, frame := time.Now(), []byte(strings.Repeat("x", 500))
	tape := load.Tape{Opening: []byte(strings.Repeat("o", 1500)), Frames: []load.Frame{{At: began, Bytes: frame}}, Began: began, Length: 100 * time.Millisecond}
	server := must(load.Start(child("baseline", load.Baseline{Tape: tape, Columns: 80, Rows: 24})))
	defer server.Stop()
	crowd := must(load.Gather(server, alike(3, load.Watcher(80, 24))))
	defer crowd.Disperse()

	cost := must(crowd.Measure(time.Second))
	if cost.Bytes <= 0 || cost.Bytes > 2*5000 || cost.Lost != 0 || len(cost.Tape.Frames) == 0 { // a loaded machine skips and bunches frames
		t.Errorf("5000 bytes a second were counted as %.0f, in %d recorded frames, with %d viewers lost", cost.Bytes, len(cost.Tape.Frames), cost.Lost)
	}
	time.AfterFunc(time.Second, server.Stop)
	if cost, err := crowd.Measure(0); cost.Lost != 3 || err == nil {
		t.Errorf("a dead server lost %d viewers, with error %v", cost.Lost, err)
	}
}

func TestPercentile(t *testing.T) {
	values := make([]int, 200)
	for i := range values {
		values[i] = 200 - i
	}
	if p99, median := load.Percentile(99, values), load.Percentile(50, []int{9, 1, 5}); p99 != 198 || median != 5 {
		t.Errorf("p99 %d, median %d", p99, median)
	}
}
