// Package admin holds what an operator can ask of a store, whether or not a server has it open.
package admin

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/server/report"
	"github.com/errand-chat/errand/store/bolt"
)

// An Op is an operation.
type Op string

// The operations.
const (
	Threads Op = "threads" // of Owner, if set; only those that need their user, if Waiting
	History Op = "history" // of Owner's Thread
	Erase   Op = "erase"   // Owner
	Delete  Op = "delete"  // Owner's Thread
	Check   Op = "check"
	Export  Op = "export" // as Export says
	Backup  Op = "backup" // without a check of the copy, if Unchecked
)

// Writes reports whether the operation changes the store.
func (op Op) Writes() bool { return op == Erase || op == Delete }

// A Request is an operation with its arguments.
type Request struct {
	Op            Op
	Owner, Thread string
	Waiting       bool
	Unchecked     bool
	Export        report.Export
}

// Local does requests in this process. Engine is nil unless one runs on the store here.
type Local struct {
	Store  engine.Store
	Engine *engine.Engine
}

// Do writes the answer to w.
func (l Local) Do(ctx context.Context, r Request, w io.Writer) error {
	key := engine.Key{Owner: r.Owner, Thread: r.Thread}
	switch r.Op {
	case Threads:
		return l.threads(ctx, r, w)
	case History:
		return l.history(ctx, key, w)
	case Erase:
		return l.erase(ctx, r.Owner, w)
	case Delete:
		return l.delete(ctx, key, w)
	case Check:
		return l.check(ctx, w)
	case Export:
		return r.Export.Write(ctx, l.Store, w)
	case Backup:
		return l.backup(r.Unchecked, w)
	default:
		return fmt.Errorf("the running server does not know the operation %q", r.Op)
	}
}

func (l Local) backup(unchecked bool, w io.Writer) error {
	file, isBolt := l.Store.(*bolt.Store)
	if !isBolt {
		return errors.New("back PostgreSQL up with its own tools, such as pg_dump")
	}
	if unchecked {
		_, err := file.WriteTo(w)
		return err
	}
	err := file.Backup(w)
	if errors.Is(err, bolt.ErrDamaged) {
		return fmt.Errorf("%w; the check command names the damage", err)
	}
	return err
}

// CountThreads words a number of threads for the operator.
func CountThreads(n int) string {
	if n == 1 {
		return "1 thread"
	}
	return fmt.Sprint(n, " threads")
}

func (l Local) threads(ctx context.Context, r Request, w io.Writer) error {
	table := newTable(w, "OWNER", "THREAD", "AGENT", "STATUS", "RUN BEGAN", "OPEN CALLS")
	for t, err := range engine.AllThreads(ctx, l.Store) {
		_, damaged := errors.AsType[*engine.DamageError](err)
		switch {
		case err != nil && !damaged:
			return errors.Join(table.Flush(), err)
		case r.Owner != "" && r.Owner != t.Owner:
		case damaged:
			table.row(t.Owner, t.Thread, "", "damaged", "", "")
		case !r.Waiting || isWaiting(t):
			open := make([]string, len(t.Open))
			for i, call := range t.Open {
				open[i] = call.Tool + " " + string(call.State)
			}
			table.row(t.Owner, t.Thread, t.Agent, string(t.Status), t.Updated.Format(time.RFC3339), strings.Join(open, ", "))
		}
	}
	return table.Flush()
}

func noThread(key engine.Key) error {
	return fmt.Errorf("the owner %q has no thread %q; the threads command lists them", key.Owner, key.Thread)
}

// isWaiting reports whether the run waits for its owner or their page.
func isWaiting(t engine.Thread) bool {
	return slices.ContainsFunc(t.Open, func(c engine.Call) bool { return c.State != engine.CallStateRunning })
}

// history shows each change of each call and run, but no message's text.
func (l Local) history(ctx context.Context, key engine.Key, w io.Writer) error {
	events, err := engine.Log(ctx, l.Store, key)
	if errors.Is(err, engine.ErrNotFound) {
		return noThread(key)
	} else if err != nil {
		return err
	}
	table := newTable(w, "TIME", "WHAT", "LANE", "STATE", "DETAIL")
	for _, e := range events {
		at := e.Time.Format(time.RFC3339)
		switch {
		case e.StartsTurn():
			table.row(at, "message", e.Lane, "", "")
		case e.Type == engine.EventRun:
			table.row(at, "run", "", string(e.Status), e.Error)
		case e.Call != nil:
			state, detail := describe(e.Call)
			table.row(at, e.Call.Tool+" "+e.Call.ID, e.Call.Lane, state, detail)
		}
	}
	return table.Flush()
}

func describe(c *engine.Call) (state, detail string) {
	switch {
	case c.Late != nil:
		return "late result", string(c.Late.Output) + c.Late.Error
	case c.State == engine.CallStateDone:
		return string(c.Outcome), string(c.ResultJSON())
	case c.State == engine.CallStateClaimed:
		return string(c.State), fmt.Sprintf("try %d", c.Tries)
	case c.Approved && c.Proposed != nil:
		return "approved", fmt.Sprintf("%s, edited from %s", c.Input, c.Proposed)
	case c.Approved:
		return "approved", string(c.Input)
	default:
		return string(c.State), fmt.Sprintf("%s (%s)", c.Input, c.Danger)
	}
}

type table struct{ *tabwriter.Writer }

func newTable(w io.Writer, heads ...string) table {
	t := table{tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)}
	t.row(heads...)
	return t
}

// row keeps what users and models wrote from steering the operator's terminal.
func (t table) row(cells ...string) {
	for i, cell := range cells {
		cells[i] = strings.Map(func(r rune) rune {
			if unicode.IsGraphic(r) {
				return r
			}
			return unicode.ReplacementChar
		}, cell)
	}
	fmt.Fprintln(t, strings.Join(cells, "\t"))
}
