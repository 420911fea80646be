package report

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// MaxDays is the longest period, short of all time.
const MaxDays = 3660

// A Filter keeps the threads that meet all of its conditions. The zero value keeps every one.
type Filter struct {
	// Days, unless 0, is a period that ends today, in UTC. It keeps the threads in which something
	// happened in that period. The figures, Tool, Failed and RatedBad look at it alone.
	Days int
	// Agent, Owner and Thread must match exactly. User is any part of an owner.
	Agent, Owner, Thread, User string
	// Tool keeps the threads that have called it.
	Tool string
	// Failed keeps those with a run that failed, Waiting those that need their user, and RatedBad those with such an answer.
	Failed, Waiting, RatedBad bool
}

// Check refuses a period that is none.
func (f *Filter) Check() error {
	if f.Days < 0 || f.Days > MaxDays {
		return fmt.Errorf("days is a number from 1 to %d, or 0 for all time", MaxDays)
	}
	return nil
}

// FirstDay returns the start of the period.
func (f *Filter) FirstDay(now time.Time) Day {
	if f.Days == 0 {
		return 0
	}
	return DayOf(now.UTC().AddDate(0, 0, 1-f.Days))
}

// keepsKey, keepsHead and keepsCounts each need more of the thread to have been read.
func (f *Filter) keepsKey(owner, thread string) bool {
	return (f.Owner == "" || f.Owner == owner) && (f.Thread == "" || f.Thread == thread) && strings.Contains(owner, f.User)
}

func (f *Filter) keepsHead(d *Digest) bool {
	return f.keepsKey(d.Owner, d.Thread) && (f.Agent == "" || f.Agent == d.agent.Value()) && (!f.Waiting || d.waiting)
}

func (f *Filter) keepsCounts(c *counts, first Day) bool {
	if c.unread != nil || c.lastDay < first {
		return false
	}
	if f.Tool != "" && !slices.ContainsFunc(c.calls, func(r callRow) bool { return r.day >= first && r.tool.Value() == f.Tool }) {
		return false
	}
	if !f.Failed && !f.RatedBad {
		return true
	}
	totals := c.since(first)
	return (!f.Failed || totals.Failed > 0) && (!f.RatedBad || totals.Bad > 0)
}
