package bolt

import (
	"crypto/rand"
	"flag"
	"fmt"
	"os"
	"runtime"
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

// BenchmarkSuspended sets an empty store beside one full of suspended runs.
func BenchmarkSuspended(b *testing.B) {
	for _, runs := range []int{0, *suspendedRuns} {
		b.Run(fmt.Sprint("runs=", runs), func(b *testing.B) {
			dir := b.TempDir()
			s := mustOpen(b, dir)
			d := storetest.NewDriver(b, s)
			d.Repeat(runs, 256, func() error {
				_, err := d.Suspend(rand.Text())
				return err
			})
			ok(b, d.Close())
			ok(b, s.Close())
			b.Run("Open", func(b *testing.B) {
				for b.Loop() {
					s, err := Open(dir)
					ok(b, err)
					ok(b, s.Close())
				}
			})
			s = mustOpen(b, dir)
			b.Run("Poll", func(b *testing.B) { benchPoll(b, s) })
			b.Run("Turn", func(b *testing.B) {
				d := storetest.NewDriver(b, s)
				d.Repeat(b.N, 1, func() error { return d.Turn(rand.Text()) })
			})
		})
	}
}

func benchPoll(b *testing.B, s engine.Store) {
	for b.Loop() {
		_, err := s.Due(b.Context(), time.Now(), 256)
		ok(b, err)
		_, err = s.Orphans(b.Context(), 256)
		ok(b, err)
	}
	var memory runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.HeapAlloc)/(1<<20), "heap-MiB")
}
