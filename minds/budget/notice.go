package budget

import "time"

// Notice tells the operator of a trouble that needs a person.
type Notice struct {
	Kind NoticeKind
	Text string
}

// NoticeKind sorts notices.
type NoticeKind string

// The kinds of notice.
const (
	NoticeCap     NoticeKind = "cap_reached"
	NoticeBreaker NoticeKind = "breaker_blocks"
	NoticeCredit  NoticeKind = "credit_out"
	NoticeDisk    NoticeKind = "disk_failed"
	NoticeLost    NoticeKind = "ledger_lost"
)

// noticeRest is how long a trouble must stay away before it is news again. A
// cap that bites at every noon of the town is one trouble, not ten an hour.
const noticeRest = time.Hour

// topic identifies one trouble, such as the day cap or one provider's credit.
type topic struct {
	kind    NoticeKind
	subject string
}

// tell queues a notice, unless the same trouble was seen lately.
func (g *Governor) tell(about topic, text string) {
	now := g.now()
	if last, seen := g.troubles[about]; !seen || now-last.at >= noticeRest {
		g.notices = append(g.notices, Notice{Kind: about.kind, Text: text})
	}
	g.troubles[about] = trip{now, text}
}

// unlock releases the governor and then delivers the queued notices, so that
// Notify may ask the governor for its status.
func (g *Governor) unlock() {
	notices := g.notices
	g.notices = nil
	g.mu.Unlock()
	for _, n := range notices {
		g.config.Notify(n)
	}
}
