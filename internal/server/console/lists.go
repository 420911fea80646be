package console

import (
	"errors"
	"net/http"
	"slices"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/server/report"
)

type threadRow struct {
	engine.Thread
	totals report.Totals
}

// showThreads reads each row from the store, so a deleted thread is gone even if the index is behind.
func (c *console) showThreads(w http.ResponseWriter, r *http.Request) {
	l := c.list(w, r, 0)
	if l == nil {
		return
	}
	digests, paging := pageOfListing(l, l.Threads)
	var rows []threadRow
	for _, d := range digests {
		t, err := engine.LoadThread(r.Context(), c.Store, d.Key)
		if errors.Is(err, engine.ErrNotFound) || errors.Is(err, engine.ErrDamaged) {
			continue
		} else if err != nil {
			c.showError(w, r, err)
			return
		}
		rows = append(rows, threadRow{t, d.Totals(l.First)})
	}
	c.show(w, r, "Threads", "/threads", threadsPage(l, rows, paging))
}

// showUsers asks the store about each row, so an erased user is gone even if the index is behind.
func (c *console) showUsers(w http.ResponseWriter, r *http.Request) {
	l := c.list(w, r, usualDays)
	if l == nil {
		return
	}
	groups, paging := pageOfListing(l, l.Groups(report.ByOwner))
	var users []*report.Group
	for _, g := range groups {
		heads, err := c.Store.List(r.Context(), g.Name, engine.Listing{Limit: 1})
		if err != nil {
			c.showError(w, r, err)
			return
		}
		if len(heads) > 0 {
			users = append(users, g)
		}
	}
	c.show(w, r, "Users", "/users", usersPage(l, users, paging))
}

func (c *console) showTools(w http.ResponseWriter, r *http.Request) {
	l := c.list(w, r, usualDays)
	if l == nil {
		return
	}
	tools, paging := pageOfListing(l, l.Tools())
	c.show(w, r, "Tools", "/tools", toolsPage(l, tools, paging))
}

// tone is the class that colours an outcome. One that is nobody's fault has none.
func tone(outcome engine.Outcome) string {
	switch outcome {
	case engine.OutcomeSucceeded:
		return "good"
	case engine.OutcomeFailed, engine.OutcomeUnknown, engine.OutcomeRejected:
		return "bad"
	default:
		return "plain"
	}
}

func outcomeBars(tool *report.ToolFigures) (bars []bar) {
	var before float64
	for _, outcome := range report.Outcomes() {
		if part := float64(tool.Outcomes[outcome]) / float64(tool.Calls); part > 0 {
			bars = append(bars, bar{x: percent(before), width: percent(part), class: "fill-" + tone(outcome)})
			before += part
		}
	}
	return bars
}

func toolHeads() []string {
	heads := []string{"Tool", "Outcomes", "Calls"}
	for _, outcome := range report.Outcomes() {
		heads = append(heads, capitalised(string(outcome)))
	}
	return append(heads, "Open", "Mean wait", "Mean run")
}

func toolCells(tool *report.ToolFigures) []string {
	var counts []string
	for _, outcome := range report.Outcomes() {
		counts = append(counts, whole(tool.Outcomes[outcome]))
	}
	means := []string{meanDuration(tool.WaitedMillis, tool.Calls-tool.Open), meanDuration(tool.RanMillis, tool.Started)}
	return slices.Concat([]string{whole(tool.Calls)}, counts, []string{whole(tool.Open)}, means)
}
