package engine_test

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/testkit/enginetest"
	"github.com/errand-chat/errand/store/memory"
)

func TestCopyCarriesSuspendedRunsFilesAndTheSecret(t *testing.T) {
	onBolt(t, func(t *testing.T, f *fixture) {
		f.Must(send(f, engine.Send{ID: "m", Text: "paint; stall", Files: []engine.File{png(8)}}))
		f.Claim(f.Calls()[0].ID, "handler")
		busy := *f
		busy.User.Owner = "bob"
		busy.Send("stall")
		secret := must(f.Engine.Secret(t.Context()))
		equal(t, "closing", f.Engine.Close(), nil)

		open := enginetest.Memory()
		for range 2 {
			equal(t, "threads copied", must(engine.Copy(t.Context(), f.Store, open())), 2)
		}
		moved := enginetest.Start(t, open)
		equal(t, "the secret", must(moved.Engine.Secret(t.Context())), secret)
		equal(t, "the step that was under way", history(moved), "user: stall")
		equal(t, "the message again", must(send(moved, engine.Send{ID: "m", Text: "look"})).Repeat, true)
		moved.Handle(moved.Calls()[0].ID, "1")
		contains(t, "the history", history(moved), "<a.png, image/png, 8 bytes>\nassistant: paint({})\ntool: 1")

		contains(t, "copying over a changed thread", fmt.Sprint(errOf(engine.Copy(t.Context(), f.Store, moved.Store))), "a different thread")
		used := memory.New()
		must(used.Secret(t.Context(), []byte("another")))
		contains(t, "copying into a used store", fmt.Sprint(errOf(engine.Copy(t.Context(), f.Store, used))), "signing secret")
	})
}

// damagedStore spoils one thing in the thread that is named for it.
type damagedStore struct{ enginetest.Store }

func (s damagedStore) Scan(ctx context.Context, after engine.Key, limit int) ([]engine.Head, error) {
	heads, err := s.Store.Scan(ctx, after, limit)
	for i := range heads {
		if heads[i].Thread == "head" {
			heads[i].State = []byte("{")
		}
	}
	return heads, err
}

func (s damagedStore) Records(ctx context.Context, key engine.Key, after uint64, limit int) ([]engine.Record, error) {
	records, err := s.Store.Records(ctx, key, after, limit)
	switch key.Thread {
	case "gap":
		records = slices.DeleteFunc(records, func(r engine.Record) bool { return r.Seq == 2 })
	case "end":
		records = slices.DeleteFunc(records, func(r engine.Record) bool { return r.Seq == 4 })
	case "result":
		for i := range records {
			records[i].Data = bytes.ReplaceAll(records[i].Data, []byte(`"state":"done"`), []byte(`"state":"ready"`))
		}
	case "event":
		records[2].Data = nil
	}
	return records, err
}

func (s damagedStore) Blob(ctx context.Context, key engine.Key, id string) ([]byte, error) {
	if key.Thread == "file" {
		return nil, engine.ErrNotFound
	}
	return s.Store.Blob(ctx, key, id)
}

func TestCheckNamesEachDamagedThread(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		faults := map[string]string{
			"head": "thread head is damaged", "gap": "event 2 is missing", "end": "event 4 is missing",
			"event": "event 3 is damaged", "file": "file ",
		}
		for f.Thread = range faults {
			f.Must(send(f, engine.Send{Text: `say "hi"`, Files: []engine.File{png(8)}}))
		}
		equal(t, "whole threads", must(engine.Check(t.Context(), f.Store)), len(faults))
		for thread, fault := range faults {
			contains(t, "the report", fmt.Sprint(errOf(engine.Check(t.Context(), damagedStore{f.Store}))), `owner "ann", thread `+thread+": "+fault)
		}
		readable := map[string]bool{}
		for thread, err := range engine.AllThreads(t.Context(), damagedStore{f.Store}) {
			readable[thread.Thread] = err == nil && thread.Status == engine.StatusDone
		}
		equal(t, "readable heads", readable, map[string]bool{"head": false, "gap": true, "end": true, "event": true, "file": true})
		refused(t, errOf(engine.Log(t.Context(), f.Store, engine.Key{Owner: "bob", Thread: "gap"})), engine.ErrNotFound, "")
	})
}

func TestADamagedLogFailsOnlyItsOwnRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := enginetest.Start(t, func() enginetest.Store { return damagedStore{memory.New()} })
		f.Thread = "result"
		f.Send("echo")
		f.Send(`say "again"`)
		contains(t, "the failure", f.Transcript().Error, "could not be read")
	})
}

func TestADamagedHeadHidesNoOtherThreadAndCanBeErased(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		f.Send(`say "hi"`)
		broken := engine.Head{Key: engine.Key{Owner: f.User.Owner, Thread: "broken"}, Version: 1, Updated: time.Now(), State: []byte("{")}
		if err := f.Store.Commit(t.Context(), engine.Commit{Head: broken}); err != nil {
			t.Fatal(err)
		}
		threads, _, err := f.Engine.Threads(t.Context(), f.User, engine.ThreadQuery{})
		equal(t, "listed", fmt.Sprint(len(threads), err), "1 <nil>")
		equal(t, "erased", must(f.Engine.Erase(t.Context(), f.User.Owner)), 2)
	})
}
