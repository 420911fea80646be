package bolt

import (
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/store/storetest"
)

var suspendedRuns = flag.Int("suspended", 100_000, "how many runs BenchmarkSuspended stores")

func BenchmarkStore(b *testing.B) {
	storetest.Bench(b, func(b *testing.B) storetest.Store { return mustOpen(b, b.TempDir()) })
}

// BenchmarkFootprint reports what a turn writes and leaves.
func BenchmarkFootprint(b *testing.B) {
	for _, callers := range []int{1, 64} {
		b.Run(fmt.Sprint("callers=", callers), func(b *testing.B) {
			s := mustOpen(b, b.TempDir())
			d := storetest.NewDriver(b, s)
			d.Repeat(b.N, callers, func() error { return d.Turn(rand.Text()) })
			b.ReportMetric(float64(pagesWritten(s))/float64(b.N), "pages/turn")
			b.ReportMetric(float64(usedBytes(b, s))/float64(b.N), "disk-B/turn")
			if status, err := os.ReadFile("/proc/self/status"); err == nil {
				_, rest, _ := strings.Cut(string(status), "VmHWM:")
				var kB float64
				_, _ = fmt.Sscan(rest, &kB)
				b.ReportMetric(kB/1024, "peak-RSS-MiB")
			}
		})
	}
}

// BenchmarkSuspended reports how many times slower a store full of suspended
// runs is than an empty one. It takes them in turns, and compares medians.
func BenchmarkSuspended(b *testing.B) {
	dirs := [2]string{b.TempDir(), b.TempDir()}
	stores := [2]*Store{mustOpen(b, dirs[0]), mustOpen(b, dirs[1])}
	drivers := [2]*storetest.Driver{storetest.NewDriver(b, stores[0]), storetest.NewDriver(b, stores[1])}
	before := heapMiB()
	suspendMany(b, stores[1], drivers[1])
	grown := heapMiB() - before
	b.Run("Poll", func(b *testing.B) {
		compare(b, func(i int) error {
			_, dueErr := stores[i].Due(b.Context(), time.Now(), 256)
			_, orphansErr := stores[i].Orphans(b.Context(), 256)
			return errors.Join(dueErr, orphansErr)
		})
		b.ReportMetric(grown, "more-heap-MiB")
	})
	b.Run("Turn", func(b *testing.B) { compare(b, func(i int) error { return drivers[i].Turn(rand.Text()) }) })
	ok(b, errors.Join(drivers[0].Close(), drivers[1].Close(), stores[0].Close(), stores[1].Close()))
	b.Run("Open", func(b *testing.B) {
		compare(b, func(i int) error {
			s, err := Open(dirs[i])
			if err != nil {
				return err
			}
			return s.Close()
		})
	})
}

// suspendMany stores copies of one suspended run.
func suspendMany(b *testing.B, s *Store, d *storetest.Driver) {
	_, err := d.Suspend("original")
	ok(b, err)
	heads, err := s.Scan(b.Context(), engine.Key{}, 1)
	ok(b, err)
	records, err := s.Records(b.Context(), heads[0].Key, 0, 100)
	ok(b, err)
	d.Repeat(*suspendedRuns-1, 256, func() error {
		c := engine.Commit{Head: heads[0], Records: records}
		c.Head.Thread, c.Head.Updated = rand.Text(), time.Now()
		return s.Commit(b.Context(), c)
	})
}

func compare(b *testing.B, do func(store int) error) {
	var times [2][]time.Duration
	for b.Loop() {
		for i := range times {
			began := time.Now()
			ok(b, do(i))
			times[i] = append(times[i], time.Since(began))
		}
	}
	median := func(i int) float64 { return float64(slices.Sorted(slices.Values(times[i]))[b.N/2]) }
	b.ReportMetric(median(1), "ns/op")
	b.ReportMetric(median(1)/median(0), "x-empty")
}

func heapMiB() float64 {
	var memory runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&memory)
	return float64(memory.HeapAlloc) / (1 << 20)
}
