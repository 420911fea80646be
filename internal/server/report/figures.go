package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/errand-chat/errand/engine"
)

// A Grouping says which figures are kept apart. Its value is the type of the export's lines.
type Grouping string

// The groupings. An agent is the thread's own, so it answers for its delegates' tokens.
const (
	InTotal       Grouping = "total"
	ByDayAndAgent Grouping = "day"
	ByAgent       Grouping = "agent"
	ByModel       Grouping = "model"
	ByOwner       Grouping = "user"
)

// A Group holds the figures of one agent, model or owner.
type Group struct {
	Name string
	// Day is set by [ByDayAndAgent].
	Day     Day
	Threads int
	Totals
	// lastThread numbers the one that was counted last.
	lastThread int
}

// A tally adds threads up, one at a time.
type tally struct {
	by      Grouping
	first   Day
	threads int
	groups  map[groupKey]*Group
	// last is the group that was added to last, which is most often the next too.
	last *Group
}

type groupKey struct {
	name string
	day  Day
}

func newTallies(first Day, groupings ...Grouping) (tallies []*tally) {
	for _, by := range groupings {
		tallies = append(tallies, &tally{by: by, first: first, groups: map[groupKey]*Group{}})
	}
	return tallies
}

func (t *tally) add(d *Digest) {
	t.threads++
	rows := d.counts.Load().rows
	for i := range rows {
		r := &rows[i]
		if r.day < t.first || t.by == ByModel && r.model.Value() == "" {
			continue
		}
		g := t.groupOf(t.keyOf(d, r))
		if g.lastThread != t.threads {
			g.lastThread = t.threads
			g.Threads++
		}
		g.Add(&r.Totals)
	}
}

func (t *tally) groupOf(key groupKey) *Group {
	if t.last != nil && key == (groupKey{t.last.Name, t.last.Day}) {
		return t.last
	}
	t.last = t.groups[key]
	if t.last == nil {
		t.last = &Group{Name: key.name, Day: key.day}
		t.groups[key] = t.last
	}
	return t.last
}

func (t *tally) keyOf(d *Digest, r *row) groupKey {
	switch t.by {
	case ByDayAndAgent:
		return groupKey{name: d.agent.Value(), day: r.day}
	case ByAgent:
		return groupKey{name: d.agent.Value()}
	case ByModel:
		return groupKey{name: r.model.Value()}
	case ByOwner:
		return groupKey{name: d.Owner}
	default:
		return groupKey{}
	}
}

// sorted goes by day, and then from the most tokens to the fewest. [InTotal] has exactly one group.
func (t *tally) sorted() []*Group {
	if t.by == InTotal && len(t.groups) == 0 {
		return []*Group{{}}
	}
	return slices.SortedFunc(maps.Values(t.groups), func(a, b *Group) int {
		if order := cmp.Or(cmp.Compare(a.Day, b.Day), cmp.Compare(b.Tokens(), a.Tokens())); order != 0 {
			return order
		}
		return strings.Compare(a.Name, b.Name)
	})
}

// Outcomes lists how a call can end.
func Outcomes() []engine.Outcome {
	return []engine.Outcome{
		engine.OutcomeSucceeded, engine.OutcomeFailed, engine.OutcomeUnknown, engine.OutcomeRejected,
		engine.OutcomeDeclined, engine.OutcomeSkipped, engine.OutcomeStopped, engine.OutcomeExpired,
	}
}

// ToolFigures are those of one tool's calls.
type ToolFigures struct {
	Tool     string                   `json:"tool"`
	Calls    int64                    `json:"calls"`
	Open     int64                    `json:"open"`
	Outcomes map[engine.Outcome]int64 `json:"outcomes"`
	// Started counts the calls that are done and got as far as the tool. The times are sums over all that are done.
	Started      int64 `json:"started"`
	WaitedMillis int64 `json:"waitedMs"`
	RanMillis    int64 `json:"ranMs"`
}

type toolTally struct {
	first Day
	tools map[name]*ToolFigures
}

func newToolTally(first Day) *toolTally {
	return &toolTally{first: first, tools: map[name]*ToolFigures{}}
}

func (t *toolTally) add(d *Digest) {
	for _, r := range d.counts.Load().calls {
		if r.day < t.first {
			continue
		}
		tool := t.tools[r.tool]
		if tool == nil {
			tool = &ToolFigures{Tool: r.tool.Value(), Outcomes: map[engine.Outcome]int64{}}
			t.tools[r.tool] = tool
		}
		calls := int64(r.calls)
		tool.Calls += calls
		if r.outcome.Value() == "" {
			tool.Open += calls
			continue
		}
		tool.Outcomes[engine.Outcome(r.outcome.Value())] += calls
		tool.Started += int64(r.started)
		tool.WaitedMillis += r.waitedMillis
		tool.RanMillis += r.ranMillis
	}
}

// sorted goes from the most calls to the fewest.
func (t *toolTally) sorted() []*ToolFigures {
	return slices.SortedFunc(maps.Values(t.tools), func(a, b *ToolFigures) int {
		return cmp.Or(cmp.Compare(b.Calls, a.Calls), strings.Compare(a.Tool, b.Tool))
	})
}
