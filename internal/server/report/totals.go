package report

import (
	"time"

	"github.com/errand-chat/errand/engine"
)

// A Day counts days since the Unix epoch, in UTC.
type Day int32

const secondsPerDay = 24 * 60 * 60

// DayOf returns the day that a time falls on.
func DayOf(t time.Time) Day { return Day(t.Unix() / secondsPerDay) } //nolint:gosec // stored years end at 9999

// Time returns the start of the day.
func (d Day) Time() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

func (d Day) String() string { return d.Time().Format(time.DateOnly) }

// Totals are the figures of some runs, ratings and model requests.
type Totals struct {
	Runs    int32 `json:"runs"`
	Failed  int32 `json:"failed"`
	Stopped int32 `json:"stopped"`
	Good    int32 `json:"good"`
	Bad     int32 `json:"bad"`

	Requests       int32        `json:"requests"`
	FailedRequests int32        `json:"failedRequests"`
	RequestMillis  int64        `json:"requestMs"`
	Usage          engine.Usage `json:"usage"`
	// Cost leaves out the Unpriced tokens, whose model had no prices.
	Cost     float64 `json:"cost"`
	Unpriced int64   `json:"unpricedTokens"`
}

// Add counts more.
func (t *Totals) Add(more *Totals) {
	t.Runs += more.Runs
	t.Failed += more.Failed
	t.Stopped += more.Stopped
	t.Good += more.Good
	t.Bad += more.Bad
	t.Requests += more.Requests
	t.FailedRequests += more.FailedRequests
	t.RequestMillis += more.RequestMillis
	t.Usage.Add(more.Usage)
	t.Cost += more.Cost
	t.Unpriced += more.Unpriced
}

// Tokens returns input and output together.
func (t *Totals) Tokens() int64 { return t.Usage.Input + t.Usage.Output }

// HasCost reports whether any of the tokens had a price.
func (t *Totals) HasCost() bool { return t.Unpriced < t.Tokens() }

func (t *Totals) addRequest(use *engine.ModelUse) {
	t.Requests++
	if use.Error != "" {
		t.FailedRequests++
	}
	t.RequestMillis += use.Millis
	t.addTokens(use.Usage, use.Cost)
}

func (t *Totals) addTokens(usage engine.Usage, cost *float64) {
	t.Usage.Add(usage)
	if cost == nil {
		t.Unpriced += usage.Input + usage.Output
	} else {
		t.Cost += *cost
	}
}
