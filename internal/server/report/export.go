package report

import (
	"bufio"
	"context"
	"errors"
	"io"
	"iter"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/shared/jsonvalue"
	"github.com/errand-chat/errand/internal/shared/owners"
)

// An Export says what to write as JSON Lines.
type Export struct {
	Filter
	// FiguresOnly leaves out the threads, and so all that users wrote.
	FiguresOnly bool
}

type threadLine struct {
	Type     string        `json:"type"`
	Owner    string        `json:"owner"`
	Subject  string        `json:"subject,omitzero"`
	Thread   string        `json:"thread"`
	Agent    string        `json:"agent"`
	Title    string        `json:"title"`
	Status   engine.Status `json:"status"`
	Waiting  bool          `json:"waiting"`
	Created  time.Time     `json:"created"`
	Updated  time.Time     `json:"updated"`
	Totals   Totals        `json:"totals"`
	Timeline []*Entry      `json:"timeline"`
}

type damagedLine struct {
	Type   string `json:"type"`
	Owner  string `json:"owner"`
	Thread string `json:"thread"`
}

type groupLine struct {
	Type    Grouping `json:"type"`
	Day     string   `json:"day,omitzero"`
	Agent   string   `json:"agent,omitzero"`
	Model   string   `json:"model,omitzero"`
	Owner   string   `json:"owner,omitzero"`
	Threads int      `json:"threads"`
	Totals
}

type toolLine struct {
	Type string `json:"type"`
	ToolFigures
}

// Write writes a line for each thread as it is read, and then the figures of those threads.
// The total comes last, so an export that lacks it was cut short.
func (e *Export) Write(ctx context.Context, s engine.Store, w io.Writer) error {
	if err := e.Check(); err != nil {
		return err
	}
	first := e.FirstDay(time.Now())
	x := exporter{Export: e, store: s, out: bufio.NewWriter(w), first: first, tools: newToolTally(first)}
	x.tallies = newTallies(first, ByDayAndAgent, ByAgent, ByModel, ByOwner, InTotal)
	for t, err := range x.threads(ctx) {
		if err == nil {
			err = x.addThread(ctx, &t)
		}
		if errors.Is(err, engine.ErrDamaged) && t.Thread != "" {
			x.writeLine(damagedLine{Type: "damaged", Owner: t.Owner, Thread: t.Thread})
		} else if err != nil && !errors.Is(err, engine.ErrNotFound) {
			return errors.Join(err, x.out.Flush())
		}
		if x.writeErr != nil {
			return x.writeErr
		}
	}
	x.writeFigures()
	return x.out.Flush()
}

type exporter struct {
	*Export
	store    engine.Store
	first    Day
	tallies  []*tally
	tools    *toolTally
	out      *bufio.Writer
	writeErr error
}

// threads yields those whose key the filter keeps.
func (x *exporter) threads(ctx context.Context) iter.Seq2[engine.Thread, error] {
	return func(yield func(engine.Thread, error) bool) {
		if x.Owner != "" && x.Thread != "" && x.keepsKey(x.Owner, x.Thread) {
			yield(engine.LoadThread(ctx, x.store, engine.Key{Owner: x.Owner, Thread: x.Thread}))
			return
		}
		for head, err := range engine.AllHeads(ctx, x.store) {
			if err != nil {
				yield(engine.Thread{}, err)
				return
			}
			if x.keepsKey(head.Owner, head.Thread) && !yield(engine.ThreadOf(head)) {
				return
			}
		}
	}
}

func (x *exporter) addThread(ctx context.Context, t *engine.Thread) error {
	d := digestOf(t)
	if !x.keepsHead(d) {
		return nil
	}
	timeline, err := ReadTimeline(ctx, x.store, t)
	if err != nil {
		return err
	}
	d.counts.Store(countsOf(timeline))
	if !x.keepsCounts(d.counts.Load(), x.first) {
		return nil
	}
	for _, tally := range x.tallies {
		tally.add(d)
	}
	x.tools.add(d)
	if !x.FiguresOnly {
		_, subject := owners.Parse(t.Owner)
		x.writeLine(threadLine{
			Type: "thread", Owner: t.Owner, Subject: subject, Thread: t.Thread, Agent: t.Agent, Title: t.Title,
			Status: t.Status, Waiting: d.waiting, Created: t.Created, Updated: t.Updated, Totals: d.Totals(0), Timeline: timeline,
		})
	}
	return nil
}

func (x *exporter) writeFigures() {
	for _, tool := range x.tools.sorted() {
		x.writeLine(toolLine{Type: "tool", ToolFigures: *tool})
	}
	for _, tally := range x.tallies {
		for _, g := range tally.sorted() {
			x.writeLine(lineOf(tally.by, g))
		}
	}
}

func lineOf(by Grouping, g *Group) groupLine {
	line := groupLine{Type: by, Threads: g.Threads, Totals: g.Totals}
	switch by {
	case ByDayAndAgent:
		line.Day, line.Agent = g.Day.String(), g.Name
	case ByAgent:
		line.Agent = g.Name
	case ByModel:
		line.Model = g.Name
	case ByOwner:
		line.Owner = g.Name
	case InTotal:
	}
	return line
}

// writeLine leaves its error in writeErr. The writer repeats its first error from then on.
func (x *exporter) writeLine(line any) {
	_, x.writeErr = x.out.Write(append(jsonvalue.Encode(line), '\n'))
}
