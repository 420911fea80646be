package console

import (
	"fmt"
	"sync"
	"testing"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/testkit/enginetest"
	"github.com/errand-chat/errand/internal/testkit/pgtest"
	"github.com/errand-chat/errand/internal/testkit/sample"
	"github.com/errand-chat/errand/store/bolt"
	"github.com/errand-chat/errand/store/postgres"
)

// filledStore returns the flags of a store with copies of the sample's threads, five to an owner.
func filledStore(t *testing.T, kind string) (flags []string) {
	const writers = 256 // bbolt shares a sync among them
	var st enginetest.Store
	var err error
	if kind == "bbolt" {
		flags = []string{"--data", t.TempDir()}
		st, err = bolt.Open(flags[1])
	} else {
		flags = []string{"--database-url", pgtest.Start(t).URL(t)}
		st, err = postgres.Open(t.Context(), flags[1])
	}
	if err != nil {
		t.Fatal(err)
	}
	defer st.Close()
	originals := sampleThreads(t)
	var writing sync.WaitGroup
	for writer := range writers {
		writing.Go(func() {
			for i := writer; i < *threads && !t.Failed(); i += writers {
				commit := originals[i%len(originals)]
				commit.Head.Key = engine.Key{Owner: fmt.Sprint("user-", i%max(*threads/5, 1)), Thread: fmt.Sprint("t", i)}
				if err := st.Commit(t.Context(), commit); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writing.Wait()
	return flags
}

func sampleThreads(t *testing.T) (commits []engine.Commit) {
	month := sample.Month(t)
	for head, err := range engine.AllHeads(t.Context(), month) {
		commit := engine.Commit{Head: head}
		if err == nil {
			commit.Records, err = month.Records(t.Context(), head.Key, 0, 100)
		}
		if err != nil {
			t.Fatal(err)
		}
		commits = append(commits, commit)
	}
	return commits
}
