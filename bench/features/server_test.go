package features

import (
	"crypto/rand"
	"flag"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers"
	"github.com/errand-chat/errand/internal/testkit/pgtest"
	"github.com/errand-chat/errand/store/bolt"
	"github.com/errand-chat/errand/store/postgres"
)

var figure = flag.String("figure", "ms", "what the Server table shows: ms, cpu-ms or wire-kB")

func openBolt(b *testing.B) engine.Store {
	store, err := bolt.Open(b.TempDir())
	must(b, err)
	b.Cleanup(func() { must(b, store.Close()) })
	return store
}

func openPostgres(b *testing.B) engine.Store {
	store, err := postgres.Open(b.Context(), pgtest.Start(b).URL(b))
	must(b, err)
	b.Cleanup(func() { must(b, store.Close()) })
	return store
}

// An option is one value along an axis of a table.
type option[T any] struct {
	name  string
	value T
}

func BenchmarkServer(b *testing.B) {
	stores := []option[func(*testing.B) engine.Store]{{"bbolt", openBolt}, {"postgres", openPostgres}}
	results := newTable("Feature, in " + *figure)
	for _, store := range stores {
		b.Run(store.name, func(b *testing.B) {
			s := newSite(b, store.value(b), true).serve(b, handlers.Options{}, nil)
			for _, f := range slices.Concat(turnFeatures(), memoryFeatures(), cardFeatures(), readFeatures()) {
				for _, size := range f.sizes {
					b.Run(fmt.Sprint(f.name, "/", size), func(b *testing.B) {
						f.job(size).run(b, s, func(through string, medians figures) {
							results.add(title(f.title, f.sizes), through+", "+store.name, medians[*figure])
						})
					})
				}
			}
		})
	}
	fmt.Print(results)
}

// run times the job through each interface that has it.
func (j job) run(b *testing.B, s *site, report func(through string, medians figures)) {
	interfaces := []option[func(visitor) client]{
		{"library", func(v visitor) client { return &libraryClient{visitor: v} }},
		{"api", func(v visitor) client { return &apiClient{commands{connection: connect(v)}} }},
		{"page", func(v visitor) client { return &pageClient{commands{connection: connect(v)}} }},
		{"agui", func(v visitor) client { return &aguiClient{connection: connect(v)} }},
	}
	owner := visitor{s, b, rand.Text()}
	past := sync.OnceValue(func() *past { return newPast(b, j.past, j.script) })
	// Readers can share their threads.
	stored := sync.OnceValue(func() string { return past().copyTo(owner, max(j.threads, 1)) })
	for _, through := range interfaces {
		if !j.suits(through.value(owner)) {
			continue
		}
		b.Run(through.name, func(b *testing.B) {
			v := visitor{s, b, owner.subject}
			c := through.value(v)
			switch {
			case j.reads():
				thread := stored()
				report(through.name, measure(b, func() figures { return s.cost(func() { j.read(c, thread) }) }))
			case j.undo > 0:
				report(through.name, j.undos(v, c))
			case j.rate:
				report(through.name, ratings(v, c, past()))
			default:
				report(through.name, j.turns(v, c, past))
			}
		})
	}
}

func (j job) reads() bool { return j.open || j.list != nil || j.export != "" }

func (j job) suits(c client) bool {
	_, lists := c.(lister)
	_, exports := c.(exporter)
	_, hasCommands := c.(commander)
	needsCommands := j.rate || !reflect.ValueOf(j.script.extras).IsZero()
	return (lists || j.list == nil) && (exports || j.export == "") && (hasCommands || !needsCommands)
}

func (j job) read(c client, thread string) {
	switch {
	case j.open:
		c.open(thread)
	case j.list != nil:
		c.(lister).list(*j.list)
	default:
		c.(exporter).export(thread, j.export)
	}
}

func (j job) turns(v visitor, c client, past func() *past) figures {
	if j.then != nil {
		j.script = *j.then
	}
	c.prepare(j.script)
	var thread string
	defer func() { v.check(thread) }()
	if j.past > 0 && !j.fresh {
		thread = past().copyTo(v, 1)
		turn, leave := c.join(thread)
		defer leave()
		return measure(v.b, func() figures { return v.cost(turn) })
	}
	return measure(v.b, func() figures {
		thread = rand.Text()
		if j.fresh {
			thread = past().copyTo(v, 1)
		}
		turn, leave := c.join(thread)
		defer leave()
		v.model.asked.Clear()
		cost := v.cost(turn)
		if _, asked := v.model.asked.Load(j.needs); j.needs != "" && !asked {
			v.b.Fatalf("the turn needed no %s", j.needs)
		}
		return cost
	})
}

func (j job) undos(v visitor, c client) figures {
	c.prepare(j.script)
	return measure(v.b, func() figures {
		thread := rand.Text()
		talk := c.(commander).converse(thread)
		defer talk.leave()
		talk.turn()
		defer v.check(thread)
		return v.cost(func() { talk.undo(j.undo) })
	})
}

func ratings(v visitor, c client, p *past) figures {
	return measure(v.b, func() figures {
		thread := p.copyTo(v, 1)
		t, err := v.engine.Transcript(v.b.Context(), v.user(), thread, engine.Stretch{})
		must(v.b, err)
		first := t.Entries[slices.IndexFunc(t.Entries, (*engine.Event).IsAnswer)]
		talk := c.(commander).converse(thread)
		defer talk.leave()
		return v.cost(func() {
			talk.send(command{verb: "feedback", body: engine.Feedback{Seq: first.Seq, Rating: engine.RatingGood}})
		})
	})
}

// check makes sure that what was timed is a turn that worked.
func (v visitor) check(thread string) {
	t, err := v.engine.Transcript(v.b.Context(), v.user(), thread, engine.Stretch{Turns: 1})
	must(v.b, err)
	failed := slices.ContainsFunc(t.Entries, func(e *engine.Event) bool { return e.Call != nil && e.Call.Outcome != engine.OutcomeSucceeded })
	if failed || t.Status != engine.StatusDone {
		v.b.Fatalf("the last turn is %s; a call failed: %v", t.Status, failed)
	}
}

func (s *site) cost(do func()) figures {
	wire, cpu, began := s.wire.Load(), cpuTime(), time.Now()
	do()
	return figures{"ms": ms(time.Since(began)), "cpu-ms": ms(cpuTime() - cpu), "wire-kB": float64(s.wire.Load()-wire) / 1000}
}
