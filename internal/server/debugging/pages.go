package debugging

import (
	"slices"
	"sync"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers"
)

const (
	maxPages = 50
	// pageLife outlasts the minute for which a browser may hold back a hidden tab's timers.
	pageLife = 90 * time.Second
)

// A Page is an open chat page, as it last reported. It does not change.
type Page struct {
	handlers.PageReport
	// Number names it for a reader of the console.
	Number int
	User   engine.User
	heard  time.Time
}

// Key returns that of the thread which the page displays.
func (p *Page) Key() engine.Key { return engine.Key{Owner: p.User.Owner, Thread: p.Thread} }

// Handler returns the page's for a tool, and whether it has one.
func (p *Page) Handler(tool string) (_ handlers.PageHandler, found bool) {
	if i := slices.IndexFunc(p.Handlers, func(h handlers.PageHandler) bool { return h.Tool == tool }); i >= 0 {
		return p.Handlers[i], true
	}
	return handlers.PageHandler{Tool: tool, From: "host"}, p.HandlesAll
}

// Pages holds the open pages. The zero value is ready, and is safe for concurrent use.
type Pages struct {
	mu sync.Mutex
	// open is in the order in which they were opened.
	open       []*Page
	lastNumber int
}

// Take is [handlers.Options.OnPage].
func (p *Pages) Take(user engine.User, report handlers.PageReport) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.dropSilent()
	page := &Page{PageReport: report, User: user, heard: time.Now()}
	i := slices.IndexFunc(p.open, func(known *Page) bool { return known.ID == report.ID && known.User.Owner == user.Owner })
	switch {
	case i >= 0 && report.Closed:
		p.open = slices.Delete(p.open, i, i+1)
	case i >= 0:
		page.Number = p.open[i].Number
		p.open[i] = page
	case !report.Closed:
		p.lastNumber++
		page.Number = p.lastNumber
		p.open = append(p.open, page)
		p.open = slices.Delete(p.open, 0, max(0, len(p.open)-maxPages))
	}
}

func (p *Pages) dropSilent() {
	p.open = slices.DeleteFunc(p.open, func(page *Page) bool { return time.Since(page.heard) > pageLife })
}

// Open returns the pages, the newest first.
func (p *Pages) Open() []*Page {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.dropSilent()
	pages := slices.Clone(p.open)
	slices.Reverse(pages)
	return pages
}

// nearest returns a page that displays a request's thread, or nil. One of the same user
// and agent will do, since a page that has just begun a new chat may have yet to say so.
func (p *Pages) nearest(r engine.ModelRequest) (found *Page) {
	for _, page := range p.Open() {
		if page.Key() == r.Key {
			return page.withoutDeclarations()
		}
		if found == nil && page.User.Owner == r.Owner && page.Agent == r.ThreadAgent {
			found = page.withoutDeclarations()
		}
	}
	return found
}

// withoutDeclarations is small enough for each request to keep.
func (p *Page) withoutDeclarations() *Page {
	return &Page{Number: p.Number, PageReport: handlers.PageReport{Handlers: p.Handlers, HandlesAll: p.HandlesAll}}
}
