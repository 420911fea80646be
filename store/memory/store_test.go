package memory_test

import (
	"testing"
	"testing/synctest"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/store/memory"
	"github.com/errand-chat/errand/store/storetest"
)

func TestStore(t *testing.T) {
	storetest.Run(t, func(*testing.T) func() (storetest.Store, error) {
		s := memory.New()
		return func() (storetest.Store, error) {
			s = s.Reopen()
			return s, nil
		}
	})
}

func TestCluster(t *testing.T) {
	storetest.RunCluster(t, func(*testing.T) func() (storetest.Store, error) {
		s := memory.New()
		return func() (storetest.Store, error) { return s.Join(), nil }
	})
}

func TestAnExpiredNodeIsDeadToOthersOnly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		other := memory.New()
		paused := other.Join()
		go paused.Listen(t.Context(), func([]byte) {})
		synctest.Wait()
		paused.Expire()
		head := engine.Head{Key: engine.Key{Owner: "ann", Thread: "t"}, Version: 1, Nodes: []string{paused.Node()}}
		if err := paused.Commit(t.Context(), engine.Commit{Head: head}); err != nil {
			t.Fatal(err)
		}
		theirs, _ := other.Orphans(t.Context(), 5)
		own, _ := paused.Orphans(t.Context(), 5)
		if len(theirs) != 1 || len(own) != 0 {
			t.Fatalf("the other node finds %v and the paused one %v", theirs, own)
		}
	})
}
