package storetest

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"testing"
	"time"

	"github.com/errand-chat/errand/engine"
)

// Bench measures a store under an engine whose model answers at once. open
// returns an empty store, and closes it when the benchmark ends.
func Bench(b *testing.B, open func(*testing.B) Store) {
	for _, callers := range []int{1, 64} {
		b.Run(fmt.Sprint("Turn/callers=", callers), func(b *testing.B) {
			d := NewDriver(b, open(b))
			b.ReportAllocs()
			b.ResetTimer()
			d.Repeat(b.N, callers, func() error { return d.Turn(rand.Text()) })
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "turns/s")
		})
	}
	b.Run("Search/threads=5000", func(b *testing.B) {
		s := open(b)
		d := NewDriver(b, s)
		d.Repeat(5000, 64, func() error {
			thread := rand.Text()
			return errors.Join(d.Turn(thread), d.Turn(thread))
		})
		for b.Loop() {
			if heads, err := s.List(b.Context(), d.user.Owner, engine.Listing{Match: []byte("nowhere"), Limit: 50}); err != nil || len(heads) > 0 {
				b.Fatal(len(heads), err)
			}
		}
	})
}

// A Driver puts load on a store through an engine, as one owner. Any number of goroutines may use it.
type Driver struct {
	tb     testing.TB
	engine *engine.Engine
	user   engine.User
}

// NewDriver starts an engine that ends with the test or with [Driver.Close].
func NewDriver(tb testing.TB, s Store) *Driver {
	return &Driver{tb, newEngine(tb, s, model{}), engine.User{Owner: "anonymous:" + rand.Text()}}
}

// Close stops the engine.
func (d *Driver) Close() error { return d.engine.Close() }

// Repeat shares count runs of do among that many callers. An error fails the test.
func (d *Driver) Repeat(count, callers int, do func() error) {
	var started atomic.Int64
	if err := errors.Join(together(callers, func(int) (err error) {
		for err == nil && started.Add(1) <= int64(count) {
			err = do()
		}
		return err
	})...); err != nil {
		d.tb.Fatal(err)
	}
}

// Suspend sends a message and returns the call that the run then waits for. That takes two commits.
func (d *Driver) Suspend(thread string) (call string, err error) {
	return d.follow(d.engine.Send(context.Background(), d.user, thread, engine.Send{Agent: "guide", Text: "What is there in the scene?"}))
}

// Turn sends a message, claims the call, posts its result and waits for the answer. That takes five commits.
func (d *Driver) Turn(thread string) error {
	call, err := d.Suspend(thread)
	if err != nil {
		return err
	}
	ctx, claim := context.Background(), rand.Text()
	if _, err := d.engine.Claim(ctx, d.user, thread, call, engine.Claim{Claim: claim}); err != nil {
		return err
	}
	_, err = d.follow(d.engine.Result(ctx, d.user, thread, call, engine.Result{Claim: claim, Output: json.RawMessage(`"a cube"`)}))
	return err
}

// follow waits until a command's run rests, and returns the last call on the way.
func (d *Driver) follow(receipt engine.Receipt, err error) (call string, _ error) {
	if err != nil {
		return "", err
	}
	feed := d.engine.Follow(receipt)
	defer feed.Close()
	for {
		updates, err := feed.Next(context.Background(), time.Hour)
		if errors.Is(err, io.EOF) {
			return call, nil
		} else if err != nil {
			return "", err
		}
		for _, u := range updates {
			if u.Event != nil && u.Event.Call != nil {
				call = u.Event.Call.ID
			}
		}
	}
}
