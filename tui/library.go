package tui

import (
	"sync"

	"grokbox/tui/mosaic"
	"grokbox/tui/text"
	"grokbox/world"
)

// pagesKept is enough for every mind at every usual width. Past it, the library starts afresh.
const pagesKept = 256

// topic is what a page is about.
type topic struct {
	sheet sheet
	who   world.Key
}

func (t topic) stamp(snap *world.Snapshot) mosaic.Stamp {
	switch t.sheet {
	case mindSheet:
		return mosaic.Stamp{int64(personOf(snap, t.who).Mind.Changed), newestLandmark(snap), hash(string(snap.Source))}
	case rumorSheet:
		return mosaic.Stamp{int64(snap.Last)}
	default:
		return mosaic.Stamp{}
	}
}

// library keeps pages that have been set, so that panes of one width and many
// heights, looks and scroll positions wrap their words once.
type library struct {
	mu    sync.Mutex
	pages map[shelf]setPage
}

type shelf struct {
	topic
	width int
}

type setPage struct {
	stamp   mosaic.Stamp
	edition int64
	lines   []text.Line
}

func (l *library) forget() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.pages = nil
}

func (s *Stage) page(t topic, width int, snap *world.Snapshot) []text.Line {
	s.pages.mu.Lock()
	defer s.pages.mu.Unlock()
	at, stamp := shelf{t, width}, t.stamp(snap)
	if kept, ok := s.pages.pages[at]; ok && kept.stamp == stamp && kept.edition == snap.Edition {
		return kept.lines
	}
	page := text.Page{Width: width}
	switch t.sheet {
	case mindSheet:
		writeMind(&page, snap, snap.DossierOf(personOf(snap, t.who)))
	case rumorSheet:
		writeRumors(&page, snap)
	default:
		writeAbout(&page, snap, s.options.Invite)
	}
	if s.pages.pages == nil || len(s.pages.pages) >= pagesKept {
		s.pages.pages = map[shelf]setPage{}
	}
	s.pages.pages[at] = setPage{stamp, snap.Edition, page.Lines}
	return page.Lines
}
