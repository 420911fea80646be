package main

import (
	"errors"
	"log/slog"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/server/console"
	"github.com/errand-chat/errand/internal/server/debugging"
)

var errDevWithoutConsole = errors.New("--dev shows its pages in the console; add --console-addr 127.0.0.1:8081")

// startDevelopment returns what keeps a store's model requests and open pages for the console.
func startDevelopment(store engine.Store) (_ *console.Development, stop func()) {
	slog.Warn("--dev is on: whole prompts are kept in memory, and the console can run tools in users' pages; do not use it in production")
	pages := &debugging.Pages{}
	recorder, stop := debugging.NewRecorder(store, pages)
	return &console.Development{Recorder: recorder, Pages: pages}, stop
}
