package report

import (
	"slices"
	"unique"

	"github.com/errand-chat/errand/engine"
)

// UnknownModel stands for the model of runs that were stored before requests were.
const UnknownModel = "(not recorded)"

// counts are all that the figures need of a thread's log. They hold none of its text.
type counts struct {
	rows  []row
	calls []callRow
	// lastDay is the latest on which anything happened.
	lastDay Day
	// unread is why there are no counts: the thread was deleted, or is damaged.
	unread error
}

// A name is shared by all the threads that have it.
type name = unique.Handle[string]

// A row holds one model's requests of a day. That day's runs and ratings have the model "".
type row struct {
	rowKey
	Totals
}

type rowKey struct {
	day   Day
	model name
}

// A callRow holds a day's calls of one tool that came to the same outcome. It is "" for those still open.
type callRow struct {
	callKey
	calls, started          int32
	waitedMillis, ranMillis int64
}

type callKey struct {
	day           Day
	tool, outcome name
}

type counter struct {
	counts
	rowAt  map[rowKey]int
	callAt map[callKey]int
	// logged is what the requests of the live run have used.
	logged engine.Usage
}

// countsOf puts a run, with its failure, on the day that it began.
func countsOf(timeline []*Entry) *counts {
	c := counter{rowAt: map[rowKey]int{}, callAt: map[callKey]int{}}
	for _, e := range timeline {
		c.lastDay = max(c.lastDay, DayOf(e.Time))
		for i := range e.Requests {
			c.addRequest(&e.Requests[i])
		}
		switch {
		case e.Type == EntryRun:
			c.addRun(e)
		case e.Call != nil:
			c.addCall(e)
		case e.Rating != nil:
			c.addRating(e.Rating)
		}
	}
	// The copies have no spare room, and are kept for as long as the thread is.
	return &counts{rows: slices.Clone(c.rows), calls: slices.Clone(c.calls), lastDay: c.lastDay}
}

// totals returns a pointer that is good until the next call.
func (c *counter) totals(day Day, model string) *Totals {
	c.lastDay = max(c.lastDay, day)
	key := rowKey{day, unique.Make(model)}
	if _, found := c.rowAt[key]; !found {
		c.rowAt[key] = len(c.rows)
		c.rows = append(c.rows, row{rowKey: key})
	}
	return &c.rows[c.rowAt[key]].Totals
}

func (c *counter) addRequest(use *engine.ModelUse) {
	c.totals(DayOf(use.Began), use.Model).addRequest(use)
	if !use.Stopped {
		c.logged.Add(use.Usage)
	}
}

func (c *counter) addRun(run *Entry) {
	totals := c.totals(DayOf(run.Time), "")
	totals.Runs++
	switch run.Status {
	case engine.StatusFailed:
		totals.Failed++
	case engine.StatusCancelled:
		totals.Stopped++
	default:
	}
	all, logged := run.Usage, c.logged
	c.logged = engine.Usage{}
	rest := engine.Usage{
		Input: all.Input - logged.Input, Output: all.Output - logged.Output,
		Cached: all.Cached - logged.Cached, CacheWritten: all.CacheWritten - logged.CacheWritten,
	}
	if rest.Input+rest.Output > 0 {
		c.totals(DayOf(run.Time), UnknownModel).addTokens(rest, nil)
	}
}

func (c *counter) addRating(r *Rating) {
	totals := c.totals(DayOf(r.Time), "")
	if r.Rating == engine.RatingGood {
		totals.Good++
	} else {
		totals.Bad++
	}
}

func (c *counter) addCall(e *Entry) {
	key := callKey{DayOf(e.Time), unique.Make(e.Call.Name()), unique.Make(string(e.Call.Outcome))}
	if _, found := c.callAt[key]; !found {
		c.callAt[key] = len(c.calls)
		c.calls = append(c.calls, callRow{callKey: key})
	}
	sum := &c.calls[c.callAt[key]]
	sum.calls++
	if slices.ContainsFunc(e.Call.States, State.isRunning) {
		sum.started++
	}
	sum.waitedMillis += e.Call.WaitedMillis
	sum.ranMillis += e.Call.RanMillis
}

// since adds up the rows from a day on.
func (c *counts) since(first Day) (sum Totals) {
	for i := range c.rows {
		if c.rows[i].day >= first {
			sum.Add(&c.rows[i].Totals)
		}
	}
	return sum
}

// TotalsOf returns the figures of one thread.
func TotalsOf(timeline []*Entry) Totals { return countsOf(timeline).since(0) }
