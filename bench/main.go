//go:build linux

// Command bench measures Errand beside its peers and prints Markdown tables.
// Start it with run.sh. docs/benchmarks.md has the method. It needs Linux.
package main

import (
	"flag"
	"log"
	"maps"
	"slices"
	"strings"
	"syscall"
	"time"
)

type settings struct {
	window             time.Duration
	suspended, streams int
}

// A phase measures one target. Those of Errand alone have no peer to compare with.
type phase struct {
	measure    func(*trial)
	errandOnly bool
}

func main() {
	var s settings
	targetNames := flag.String("targets", "errand,errand-claim,langgraph-exit,aisdk", "of "+strings.Join(slices.Sorted(maps.Keys(targets())), ", "))
	phaseNames := flag.String("phases", "cold,load,long,safety,interfaces,suspended,streams,disk", "phases to run")
	rounds := flag.Int("rounds", 1, "how often to measure; the median is printed")
	flag.DurationVar(&s.window, "window", 10*time.Second, "length of each load")
	flag.IntVar(&s.suspended, "suspended", 100_000, "runs that the suspended phase stores")
	flag.IntVar(&s.streams, "streams", 10_000, "streams that the streams phase opens")
	flag.Parse()

	phases := map[string]phase{
		"cold": {(*trial).cold, false}, "load": {(*trial).load, false}, "long": {(*trial).long, false}, "safety": {(*trial).safety, false},
		"interfaces": {(*trial).interfaces, true}, "suspended": {(*trial).suspendedRuns, true},
		"streams": {(*trial).idleStreams, true}, "disk": {(*trial).disk, true},
	}
	model := startMock()
	defer model.stop(syscall.SIGKILL)
	results := &report{figures: map[[2]string][]float64{}}
	for range *rounds {
		for name := range strings.SplitSeq(*phaseNames, ",") {
			for targetName := range strings.SplitSeq(*targetNames, ",") {
				p, target := phases[name], targets()[targetName]
				if p.measure == nil || target.command == nil {
					log.Panicf("unknown phase %q or target %q", name, targetName)
				}
				if !p.errandOnly || targetName == "errand" {
					log.Printf("%s: %s", name, targetName)
					t := newTrial(s, targetName, target, model, results)
					p.measure(t)
					t.close()
				}
			}
		}
	}
	results.print()
}

// must ends the benchmark on an error: a figure from a broken run is worth nothing.
func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}
