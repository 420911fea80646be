package report

import (
	"errors"
	"slices"
	"time"

	"github.com/errand-chat/errand/engine"
)

// Progress says how far an [Index] has come.
type Progress struct {
	// Fresh says that the index has all that was stored by the time that was asked for.
	Fresh bool
	// AsOf is when the last whole pass began. It is zero until there has been one.
	AsOf time.Time
	// Read and ToRead count the logs of the pass under way. Both are 0 while it still looks for them.
	Read, ToRead int
	// Failed says that the last pass could not read the store.
	Failed bool
}

// A View is the threads of an [Index] that a filter keeps.
type View struct {
	Progress
	// Threads starts with the one whose last run began last.
	Threads []*Digest
	// First is the start of the filter's period.
	First Day
	// Agents has every thread's agent, and Damaged counts the threads that cannot be read, whatever the filter.
	Agents  []string
	Damaged int
}

func viewOf(digests []*Digest, f *Filter, progress Progress) *View {
	v := &View{Progress: progress, First: f.FirstDay(time.Now())}
	agents := map[name]bool{}
	for _, d := range digests {
		counts := d.counts.Load()
		if errors.Is(counts.unread, engine.ErrDamaged) {
			v.Damaged++
			continue
		}
		agents[d.agent] = true
		if f.keepsHead(d) && f.keepsCounts(counts, v.First) {
			v.Threads = append(v.Threads, d)
		}
	}
	for agent := range agents {
		v.Agents = append(v.Agents, agent.Value())
	}
	slices.Sort(v.Agents)
	return v
}

// Groups returns the period's figures: by day, and then from the most tokens to the fewest.
func (v *View) Groups(by Grouping) []*Group { return v.SeveralGroups(by)[by] }

// SeveralGroups is [View.Groups] for several groupings, and fetches each thread from memory only once.
func (v *View) SeveralGroups(groupings ...Grouping) map[Grouping][]*Group {
	tallies := newTallies(v.First, groupings...)
	for _, d := range v.Threads {
		for _, t := range tallies {
			t.add(d)
		}
	}
	groups := map[Grouping][]*Group{}
	for _, t := range tallies {
		groups[t.by] = t.sorted()
	}
	return groups
}

// Tools returns the period's calls, from the most used tool to the least.
func (v *View) Tools() []*ToolFigures {
	t := newToolTally(v.First)
	for _, d := range v.Threads {
		t.add(d)
	}
	return t.sorted()
}

// Waiting counts the threads that need their user.
func (v *View) Waiting() (count int) {
	for _, d := range v.Threads {
		if d.waiting {
			count++
		}
	}
	return count
}
