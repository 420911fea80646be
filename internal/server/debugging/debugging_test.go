package debugging

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers"
	"github.com/errand-chat/errand/internal/shared/wiretap"
	"github.com/errand-chat/errand/internal/testkit/enginetest"
	"github.com/errand-chat/errand/store/memory"
)

func TestTheOldestRequestsMakeRoom(t *testing.T) {
	r := &Recorder{pages: &Pages{}}
	record := func(bodies ...string) Request {
		ctx, end := r.Record(t.Context(), engine.ModelRequest{})
		for _, body := range bodies {
			wiretap.From(ctx)(wiretap.Request{Body: body})(wiretap.Response{})
		}
		end(nil)
		return r.snapshot()[0]
	}
	for range 10 * MaxRequests {
		record("small")
	}
	if kept := r.snapshot(); len(kept) != MaxRequests || kept[0].ID != 10*MaxRequests {
		t.Errorf("%d are kept, and the newest is %d", len(kept), kept[0].ID)
	}
	third := strings.Repeat("a", MaxBytes/3+1)
	for range 5 {
		record(third, third, third)
	}
	if kept := r.snapshot(); len(kept) != 2 || kept[0].Attempts[2].Body != third {
		t.Errorf("%d large ones are kept", len(kept))
	}
	if repaired := record(third, third[1:]).Attempts[1]; repaired.Body != "" || repaired.Bytes != len(third)-1 {
		t.Errorf("one request keeps a further %d of %d bytes", len(repaired.Body), repaired.Bytes)
	}
}

func TestADeletedThreadsRequestsLeaveMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store, ada := memory.New(), engine.User{Owner: "ada"}
		r, stop := NewRecorder(store, &Pages{})
		defer stop()
		e, err := engine.New(engine.Options{
			Store: store, Hooks: engine.Hooks{Request: r.Record}, Agents: []engine.Agent{{Slug: "main", Model: enginetest.NewModel(t), Ask: true}},
		})
		must(t, err)
		defer e.Close()
		send := func(thread string) {
			_, err := e.Send(t.Context(), ada, thread, engine.Send{Agent: "main", Text: `say "Hi"`})
			must(t, err)
			time.Sleep(time.Second)
		}
		send("kept")
		send("again")
		must(t, e.Delete(t.Context(), ada, "again"))
		send("again")
		time.Sleep(pruneEvery)
		kept := r.snapshot()
		if len(kept) != 2 || kept[0].ID != 3 || kept[1].ID != 1 {
			t.Fatalf("kept: %+v", kept)
		}
		if req := kept[0]; !req.Ended || req.ForSummary || len(req.Tools) != 1 || !req.Tools[0].BuiltIn {
			t.Errorf("the request is %+v", req)
		}
	})
}

func TestAStoppedRequestIsNoFailure(t *testing.T) {
	r := &Recorder{pages: &Pages{}}
	failure := &engine.ModelError{Reason: "It broke off.", Err: errors.New("EOF")}
	ctx, stop := context.WithCancel(t.Context())
	_, end := r.Record(ctx, engine.ModelRequest{})
	end(failure)
	_, end = r.Record(ctx, engine.ModelRequest{})
	stop()
	end(failure)
	kept := r.snapshot()
	if stopped := kept[0]; !stopped.Stopped || stopped.Failure != "" {
		t.Errorf("the stopped one is %+v", stopped)
	}
	if failed := kept[1]; failed.Stopped || failed.Failure != "It broke off." || failed.Cause != "EOF" {
		t.Errorf("the failed one is %+v", failed)
	}
}

func TestPagesComeAndGo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var pages Pages
		ada, eve := engine.User{Owner: "ada"}, engine.User{Owner: "eve"}
		want := func(when string, count int) {
			t.Helper()
			if got := len(pages.Open()); got != count {
				t.Errorf("%s, %d pages are open, not %d", when, got, count)
			}
		}
		pages.Take(ada, handlers.PageReport{ID: "a"})
		pages.Take(ada, handlers.PageReport{ID: "a", Thread: "next"})
		pages.Take(eve, handlers.PageReport{ID: "a", Closed: true})
		want("after another user's goodbye", 1)
		pages.Take(ada, handlers.PageReport{ID: "a", Closed: true})
		want("after its own", 0)
		for i := range 10 * maxPages {
			pages.Take(ada, handlers.PageReport{ID: strconv.Itoa(i)})
		}
		want("after a flood", maxPages)
		time.Sleep(pageLife + time.Second)
		want("after a silence", 0)
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
