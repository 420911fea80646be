package e2e

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/errand-chat/errand/internal/testkit/pgtest"
	"github.com/errand-chat/errand/internal/testkit/servertest"
)

func TestKillUnderLoad(t *testing.T) {
	t.Parallel()
	for _, fault := range faults {
		t.Run(fault.name, func(t *testing.T) {
			t.Parallel()
			injure(t, fault.postgres, fault.database, fault.inTests)
		})
	}
}

var kills = flag.Int("kills", 500, "how often BenchmarkKillUnderLoad kills the server; it restarts PostgreSQL a tenth as often")

func BenchmarkKillUnderLoad(b *testing.B) {
	for _, fault := range faults {
		b.Run(fault.name, func(b *testing.B) {
			times := *kills
			if fault.database {
				times /= 10
			}
			for b.Loop() {
				l := injure(b, fault.postgres, fault.database, times)
				b.ReportMetric(float64(times), "faults")
				for what, count := range l.counts {
					b.ReportMetric(float64(count), what)
				}
			}
		})
	}
}

var faults = []struct {
	name               string
	postgres, database bool
	inTests            int
}{
	{"bbolt", false, false, 8},
	{"PostgreSQL", true, false, 4},
	{"PostgreSQL-restarts", true, true, 2},
}

// injure kills the server, or restarts its database, at random moments while users keep talking to it.
func injure(t testing.TB, postgres, database bool, times int) *load {
	world := newLoadWorld(t)
	options := servertest.Options{Config: world.config}
	var pg *pgtest.Server
	if postgres {
		pg = pgtest.Start(t)
		options.Env = []string{"ERRAND_DATABASE_URL=" + pg.URL(t)}
	}
	server := servertest.Start(t, options)
	l := &load{
		world: world, url: server.URL, token: server.Anonymous().Token, counts: map[string]int{},
		client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}},
	}
	defer l.client.CloseIdleConnections()

	var users sync.WaitGroup
	arriving, stop := context.WithCancel(t.Context())
	talking, giveUp := context.WithCancel(t.Context())
	defer users.Wait()
	defer giveUp()
	defer stop()
	users.Go(func() {
		// A user whose run waits for a takeover must not lighten the load, so new ones keep coming.
		present := make(chan struct{}, 100)
		for id, tick := 0, time.Tick(50*time.Millisecond); arriving.Err() == nil; id++ {
			<-tick
			present <- struct{}{}
			users.Go(func() {
				defer func() { <-present }()
				if err := l.converse(talking, fmt.Sprint("t", id)); err != nil {
					t.Errorf("thread t%d: %v", id, err)
				}
			})
		}
	})
	random := rand.New(rand.NewPCG(1, 2))
	for i := 0; i < times && !t.Failed(); i++ {
		time.Sleep(time.Duration(50+random.IntN(350)) * time.Millisecond)
		if !database {
			server.Restart()
			l.awaitWork()
			continue
		}
		if i%2 == 0 {
			pg.Crash()
		}
		pg.Restart()
		time.Sleep(time.Second) // for the server to reconnect, so that the next restart meets it at work
	}
	stop()
	stuck := time.AfterFunc(3*time.Minute, giveUp)
	defer stuck.Stop()
	users.Wait()
	if t.Failed() {
		return l
	}
	if err := world.auditServerCalls(l.count); err != nil {
		t.Error(err)
	}
	for _, what := range []string{"turns", "failed-requests", "summaries", "granted-calls", "undos", "server-calls", "carried-claims", "unclaimed-results"} {
		if l.counts[what] == 0 {
			t.Errorf("the load had no %s: %v", what, l.counts)
		}
	}
	return l
}
