package console

import (
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/errand-chat/errand/internal/server/report"
)

const (
	rowsPerPage = 50
	// usualDays is the period of the figures unless another is chosen.
	usualDays = 30
)

// A listing is what a page about many threads was asked for, with the threads that match.
type listing struct {
	*report.View
	path   string
	filter report.Filter
	page   int
	// asked is when the operator opened the page. It asks again until the view has caught up with that.
	asked time.Time
}

// list returns nil if it has answered the request itself. days is the period unless the request names one.
func (c *console) list(w http.ResponseWriter, r *http.Request, days int) *listing {
	query := r.URL.Query()
	filter, filterErr := filterIn(query, days)
	page, pageErr := pageIn(query)
	if err := errors.Join(filterErr, pageErr); err != nil {
		c.showProblem(w, r, http.StatusBadRequest, err.Error())
		return nil
	}
	l := &listing{path: r.URL.Path, filter: filter, page: page, asked: time.Now()}
	if nanos, err := strconv.ParseInt(query.Get("asked"), 10, 64); err == nil && nanos < l.asked.UnixNano() {
		l.asked = time.Unix(0, nanos)
	}
	l.View = c.index.View(r.Context(), &filter, l.asked)
	if query.Has("asked") && l.isUpdating() {
		w.WriteHeader(http.StatusNoContent) // the page that asks can keep what it has
		return nil
	}
	return l
}

// isUpdating reports whether the figures are whole, but older than the page.
func (l *listing) isUpdating() bool { return !l.Fresh && !l.Failed && !l.AsOf.IsZero() }

func filterIn(query url.Values, days int) (report.Filter, error) {
	f := report.Filter{
		Days: days, Agent: query.Get("agent"), Owner: query.Get("owner"), Thread: query.Get("thread"), User: query.Get("user"), Tool: query.Get("tool"),
		Failed: query.Has("failed"), Waiting: query.Has("waiting"), RatedBad: query.Has("rated-bad"),
	}
	if query.Has("days") {
		var err error
		if f.Days, err = strconv.Atoi(query.Get("days")); err != nil {
			f.Days = -1 // Check says what it should be
		}
	}
	return f, f.Check()
}

// queryOf is the reverse of [filterIn].
func queryOf(f report.Filter) url.Values {
	query := url.Values{"days": {strconv.Itoa(f.Days)}}
	for name, value := range map[string]string{"agent": f.Agent, "owner": f.Owner, "thread": f.Thread, "user": f.User, "tool": f.Tool} {
		if value != "" {
			query.Set(name, value)
		}
	}
	for name, set := range map[string]bool{"failed": f.Failed, "waiting": f.Waiting, "rated-bad": f.RatedBad} {
		if set {
			query.Set(name, "on")
		}
	}
	return query
}

func pageIn(query url.Values) (int, error) {
	if !query.Has("page") {
		return 1, nil
	}
	page, err := strconv.Atoi(query.Get("page"))
	if err != nil || page < 1 {
		return 0, errors.New("page is a number from 1 up")
	}
	return page, nil
}

// link leads to a path with this listing's filter, and one more condition if there is a name.
func (l *listing) link(path, name, value string) string {
	query := queryOf(l.filter)
	if name != "" {
		query.Set(name, value)
	}
	return path + "?" + query.Encode()
}

func (l *listing) pollLink() string {
	return l.link(l.path, "page", strconv.Itoa(l.page)) + "&asked=" + strconv.FormatInt(l.asked.UnixNano(), 10)
}

// A paging says which of a list's rows a page has.
type paging struct {
	page, from, to, total int
	// link leads to the first page.
	link string
}

// pageOf returns the last page for any beyond it.
func pageOf[Row any](rows []Row, page, size int, link string) ([]Row, paging) {
	page = max(min(page, (len(rows)+size-1)/size), 1)
	p := paging{page: page, from: (page - 1) * size, to: min(page*size, len(rows)), total: len(rows), link: link}
	return rows[p.from:p.to], p
}

func pageOfListing[Row any](l *listing, rows []Row) ([]Row, paging) {
	return pageOf(rows, l.page, rowsPerPage, l.link(l.path, "", ""))
}

func (p paging) linkTo(page int) string { return p.link + "&page=" + strconv.Itoa(page) }

// export sends what the export command would write.
func (c *console) export(w http.ResponseWriter, r *http.Request) {
	filter, err := filterIn(r.URL.Query(), 0)
	if err != nil {
		c.showProblem(w, r, http.StatusBadRequest, err.Error())
		return
	}
	w.Header().Set("Content-Type", "application/jsonl")
	w.Header().Set("Content-Disposition", `attachment; filename="errand.jsonl"`)
	export := report.Export{Filter: filter, FiguresOnly: r.URL.Query().Has("figures-only")}
	if err := export.Write(r.Context(), c.Store, w); err != nil && r.Context().Err() == nil {
		slog.Warn("an export failed", "error", err)
		panic(http.ErrAbortHandler) // so that the browser does not take half a file for the whole
	}
}
