package modelapi

import (
	"context"
	"errors"
	"time"
)

var errStalled = errors.New("stalled")

// A watchdog cancels a request with errStalled once its server has been silent for too long.
type watchdog struct {
	timer *time.Timer
	// wait is the silence that it allows at present.
	wait time.Duration
}

func newWatchdog(wait time.Duration, cancel context.CancelCauseFunc) *watchdog {
	return &watchdog{timer: time.AfterFunc(wait, func() { cancel(errStalled) }), wait: wait}
}

// allow counts the silence anew.
func (w *watchdog) allow(wait time.Duration) {
	w.wait = wait
	w.timer.Reset(wait)
}
