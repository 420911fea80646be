package console

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/server/report"
	"github.com/errand-chat/errand/internal/shared/shorten"
)

const (
	entriesPerPage  = 200
	shortValueBytes = 120
	// shownBytes bounds each text on the page. The export has all of it.
	shownBytes = 20_000
)

// A timeline is one page of a thread's entries.
type timeline struct {
	engine.Thread
	totals  report.Totals
	entries []*report.Entry
	paging  paging
	// longest is the time that fills an entry's bar.
	longest int64
	// linksRequests says that the requests to models are recorded.
	linksRequests bool
}

func newTimeline(t *engine.Thread, all []*report.Entry, page int) *timeline {
	shown := &timeline{Thread: *t, totals: report.TotalsOf(all), longest: 1}
	shown.entries, shown.paging = pageOf(all, page, entriesPerPage, "/thread?"+threadQuery(t.Key))
	for _, e := range shown.entries {
		if e.Type != report.EntryRun {
			shown.longest = max(shown.longest, e.Millis)
		}
	}
	return shown
}

// clock gives the date too for a message on a later day than the thread's first. A run stands at its end, so it has that time.
func (t *timeline) clock(e *report.Entry) string {
	at := e.Time.UTC()
	switch {
	case e.Type == report.EntryRun && e.Status.Live():
		return ""
	case e.Type == report.EntryRun:
		at = at.Add(time.Duration(e.Millis) * time.Millisecond)
	case e.Type == report.EntryMessage && report.DayOf(at) != report.DayOf(t.Created):
		return at.Format("2 Jan 2006 15:04:05")
	}
	return at.Format(time.TimeOnly)
}

// timeBars show the time spent waiting, and then the time at work.
func (t *timeline) timeBars(e *report.Entry) []bar {
	var waited float64
	if e.Call != nil {
		waited = float64(e.Call.WaitedMillis) / float64(t.longest)
	}
	worked := max(float64(e.Millis)/float64(t.longest)-waited, 0)
	return []bar{{x: "0", width: percent(waited), class: "fill-plain"}, {x: percent(waited), width: percent(worked), class: "series-0"}}
}

func isTimed(e *report.Entry) bool {
	return len(e.Requests) > 0 || e.Call != nil && e.Call.Outcome != "" || e.Type == report.EntryRun && !e.Status.Live()
}

func headingOf(e *report.Entry) string {
	switch {
	case e.Type == report.EntryMessage && e.Parent != "":
		return "Task for " + e.Agent
	case e.Type == report.EntryMessage:
		return "User"
	case e.Type == report.EntryStep:
		return "Step of " + e.Agent
	case e.Type == report.EntryCall:
		return e.Call.Name()
	case e.Type == report.EntryCheckpoint:
		return "History shortened"
	case e.Type == report.EntryRequest && e.Requests[0].Stopped:
		return "Stopped request of " + e.Agent
	case e.Type == report.EntryRequest && e.Requests[0].Error != "":
		return "Failed request of " + e.Agent
	default:
		return capitalised(string(e.Type))
	}
}

func describeUse(use *engine.ModelUse) string {
	parts := []string{use.Model}
	if use.Summary {
		parts = append(parts, "summary")
	}
	input := whole(use.Usage.Input) + " in"
	if use.Usage.Cached > 0 {
		input += fmt.Sprintf(" (%s cached)", whole(use.Usage.Cached))
	}
	parts = append(parts, input, whole(use.Usage.Output)+" out")
	if use.Cost != nil {
		parts = append(parts, "cost "+money(*use.Cost))
	}
	return strings.Join(parts, " · ")
}

func stateName(state engine.CallState) string {
	switch state {
	case engine.CallStateReady:
		return "Awaiting a page"
	case engine.CallStateClaimed:
		return "Running in the page"
	default:
		return capitalised(string(state))
	}
}

// describeStates says how long a call was in each state.
func describeStates(c *report.Call) string {
	var parts []string
	for i, s := range c.States {
		name := strings.ToLower(stateName(s.State))
		switch {
		case i+1 < len(c.States):
			parts = append(parts, name+" "+duration(max(c.States[i+1].Time.Sub(s.Time).Milliseconds(), 0)))
		case s.State != engine.CallStateDone:
			parts = append(parts, name+" since "+moment(s.Time))
		case i == 0:
			parts = append(parts, "not run")
		}
	}
	return strings.Join(parts, " → ")
}

func approvalOf(c *report.Call) string {
	approved := slices.ContainsFunc(c.States, func(s report.State) bool { return s.Approved })
	switch {
	case approved && c.Proposed != nil:
		return "Edited and approved"
	case approved:
		return "Approved"
	case c.Granted:
		return "Allowed for the run"
	default:
		return ""
	}
}

func clipped(text string) string {
	if len(text) <= shownBytes {
		return text
	}
	return shorten.Text(text, shownBytes) + "\n\n(The export has the rest.)"
}
