//go:build linux

package main

import (
	"sync"
	"syscall"
	"time"
)

// The phases of this file run on every target.

func (t *trial) cold() {
	t.prime()
	t.record("Start to first tool call, ms", t.starts())
}

// starts times process start to the first tool call, with warm file caches, and leaves the server stopped.
func (t *trial) starts() float64 {
	var millis []float64
	for range 9 {
		began := time.Now()
		t.up()
		t.thread()()
		millis = append(millis, millisSince(began))
		t.down(syscall.SIGTERM)
	}
	return percentile(millis, 0.5)
}

func (t *trial) load() {
	t.prime()
	t.up()
	time.Sleep(2 * time.Second)
	t.record("Anonymous RSS idle, MiB", t.server.rss())
	t.turns(4, t.window/2) // lets a JIT warm up
	t.record("Turn p50 at concurrency 1, ms", t.turns(1, t.window).p50())
	many := t.turns(64, t.window)
	t.record("Turns/s at concurrency 64", many.perSecond)
	t.record("Turn p99 at concurrency 64, ms", percentile(many.millis, 0.99))
	t.record("CPU per turn at concurrency 64, ms", many.cpuPer)
	t.record("Anonymous RSS after load, MiB", t.server.rss())
	const counted = 50
	if syncs, ok := t.server.syncs(func() { t.turnsOf(t.thread(), counted) }); ok {
		t.record("Disk syncs per turn", float64(syncs)/counted)
	}
}

// long times turns 101 to 120 of one thread.
func (t *trial) long() {
	empty := t.prime()
	t.up()
	th := t.thread()
	t.turnsOf(th, 100)
	t.record("Turn p50 after 100 turns, ms", t.turnsOf(th, 20).p50())
	t.record("Disk for those 120 turns, MB", (t.stored()-empty)/1e6)
}

// safety kills the server under a run, and posts a result twice.
func (t *trial) safety() {
	t.up()
	t.record("Runs finished after kill -9 while suspended, of 3", t.survivors(func(postResult) {
		t.down(syscall.SIGKILL)
	}))
	t.record("Runs finished after kill -9 in mid-answer, of 3", t.survivors(func(post postResult) {
		var posting sync.WaitGroup
		before := t.model.requests(2 * time.Second)
		posting.Go(func() { _, _ = post() }) // the kill cuts it
		for i := 0; i < 500 && t.model.requests(2*time.Second) == before; i++ {
			time.Sleep(10 * time.Millisecond)
		}
		time.Sleep(200 * time.Millisecond)
		t.down(syscall.SIGKILL)
		posting.Wait()
		t.model.requests(0)
	}))

	const tries = 20
	extra := 0
	for range tries {
		post := t.thread()()
		before := t.model.requests(100 * time.Millisecond)
		var posting sync.WaitGroup
		for range 2 {
			posting.Go(func() { _, _ = post() }) // refusing the second is fine too
		}
		posting.Wait()
		extra += t.model.requests(0) - before
	}
	t.record("Model requests when a result is posted twice at once", float64(extra)/tries)
}

// survivors counts the runs that finish when their result is posted after kill and a restart.
func (t *trial) survivors(kill func(post postResult)) (count float64) {
	for range 3 {
		post := t.thread()()
		kill(post)
		t.up()
		if finish(post) == nil {
			count++
		}
	}
	return count
}
