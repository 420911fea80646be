package engine_test

import (
	"bytes"
	"compress/gzip"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/testkit/enginetest"
	"github.com/errand-chat/errand/store/bolt"
)

var regenerate = flag.Bool("regenerate", false, "write the current format's fixture; never for a format that has been released")

// A storedRun is a thread of the fixture: how it began, and how the model's history must end.
type storedRun struct {
	message engine.Send
	ending  string
}

func storedRuns() map[string]storedRun {
	pin := engine.Page{Tools: []engine.PageTool{{Name: "pin", OutputSchema: []byte(`{"type":"string"}`)}}, Context: []byte(`{"zoom":2}`)}
	return map[string]storedRun{
		"call":     {engine.Send{Text: `think "hm" pin {"x":1}`, Page: pin, Scope: "doc"}, `(thinks "hm", opaque "signed <hm>") pin({"x":1})` + "\ntool: \"page\""},
		"claimed":  {engine.Send{Text: "paint"}, "paint({})\ntool: \"page\""},
		"approval": {engine.Send{Text: `pay {"eur":5}`}, "tool: {\"eur\":5}"},
		"question": {engine.Send{Text: `ask_user {"question":"Sure?","type":"choice","options":["yes","no"]}`}, `tool: "yes"`},
		"delegate": {engine.Send{Text: `delegate_scout {"task":"echo; erase; say \"Erased.\""}`}, `tool: "Erased."`},
		"file":     {engine.Send{Text: "look", Files: []engine.File{png(64)}}, "<a.png, image/png, 64 bytes>\nassistant: look({})\ntool: \"page\""},
		"step":     {engine.Send{Text: "stall look"}, "look({})\ntool: \"page\""},
	}
}

// writeFixture runs in a bubble, whose clock always starts at the same moment. So
// the runs are as fresh for the test that reads them as they were when written.
func writeFixture(t *testing.T) {
	dir := t.TempDir()
	f := enginetest.Start(t, boltIn(dir))
	must(f.Store.Secret(t.Context(), []byte("a fixture's secret")))
	f.Thread = "approval"
	f.Must(rate(f, answerTo(f, `say "Hello."`), engine.RatingBad, "Too short."))
	for thread, run := range storedRuns() {
		f.Thread, run.message.ID = thread, "m1"
		f.Must(send(f, run.message))
	}
	f.Thread = "claimed"
	f.Claim(f.Calls()[0].ID, "page")
	f.Crash()
	var packed bytes.Buffer
	w := must(gzip.NewWriterLevel(&packed, gzip.BestCompression))
	must(w.Write(must(os.ReadFile(filepath.Join(dir, bolt.FileName)))))
	equal(t, "packing", w.Close(), nil)
	equal(t, "writing", os.WriteFile(fmt.Sprintf("testdata/format%d.db.gz", engine.FormatVersion), packed.Bytes(), 0o644), nil)
}

// unpack returns the bytes of a store in testdata.
func unpack(name string) []byte {
	packed := must(os.ReadFile("testdata/" + name + ".db.gz"))
	return must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(packed)))))
}

// folderWith returns a data folder whose store has those bytes.
func folderWith(t *testing.T, file []byte) (dir string) {
	dir = t.TempDir()
	equal(t, "writing the store", os.WriteFile(filepath.Join(dir, bolt.FileName), file, 0o600), nil)
	return dir
}

func openFixture(t *testing.T, name string) *fixture {
	f := enginetest.Start(t, boltIn(folderWith(t, unpack(name))))
	equal(t, "whole threads", must(engine.Check(t.Context(), f.Store)), len(storedRuns()))
	return f
}

// onEveryFormat runs a test in a bubble for each format, with the name of its fixture.
func onEveryFormat(t *testing.T, test func(t *testing.T, name string)) {
	for format := 1; format <= engine.FormatVersion; format++ {
		name := fmt.Sprint("format", format)
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { test(t, name) })
		})
	}
}

// finishRun does all that the thread asks for.
func finishRun(t *testing.T, f *fixture) {
	a := newAudit(engine.Key{Owner: f.User.Owner, Thread: f.Thread})
	for round := 0; round < 10 && f.Transcript().Status.Live(); round++ {
		if open := f.Transcript().Open; len(open) > 0 {
			f.Must(a.advance(f, &open[len(open)-1], "page"))
		} else {
			f.Resume()
		}
	}
	equal(t, "the status of "+f.Thread, f.Transcript().Status, engine.StatusDone)
}

func TestEveryFormatOpensAndEveryRunFinishes(t *testing.T) {
	if *regenerate {
		synctest.Test(t, writeFixture)
	}
	onEveryFormat(t, func(t *testing.T, name string) {
		f, runs := openFixture(t, name), storedRuns()
		equal(t, "the secret", string(must(f.Engine.Secret(t.Context()))), "a fixture's secret")
		equal(t, "a search", list(f, engine.ThreadQuery{Search: "SURE?"}), "question")
		if name != "format1" {
			f.Thread = "approval"
			contains(t, "the ratings", fmt.Sprint(f.Transcript().Ratings), "bad Too short.")
		}
		for _, f.Thread = range slices.Sorted(maps.Keys(runs)) {
			equal(t, "the message is known", f.Must(send(f, engine.Send{ID: "m1", Text: "again"})).Repeat, true)
			finishRun(t, f)
			contains(t, "the history of "+f.Thread, history(f), runs[f.Thread].ending)
		}
	})
}

func TestEveryFormatTenYearsOn(t *testing.T) {
	onEveryFormat(t, func(t *testing.T, name string) {
		time.Sleep(10 * 365 * 24 * time.Hour)
		f := openFixture(t, name)
		f.Thread = "approval"
		equal(t, "a call that nobody came for", f.Calls()[0].Outcome, engine.OutcomeExpired)
		for f.Thread = range storedRuns() {
			if f.Transcript().Status == engine.StatusFailed {
				f.Must(f.Engine.Retry(t.Context(), f.User, f.Thread, engine.Retry{}))
			}
			finishRun(t, f)
		}
	})
}

// 8547c15 had left all but this thread's last message out of its prompts, for good.
func TestAThreadThatFormat1TrimmedGetsItsMemoryBack(t *testing.T) {
	for window, want := range map[int]string{128_000: `user: say "Hello, Ann."`, 4000: `(id 1) say "Hello, Ann."`} {
		synctest.Test(t, func(t *testing.T) {
			f := enginetest.Start(t, boltIn(folderWith(t, unpack("format1-trimmed"))))
			equal(t, "lines that say it is shortened", len(f.Transcript().Shortened), 0)
			p := withProvider(f, window)
			f.Send("What is my name?")
			finished(t, f)
			contains(t, "the history", history(f), want)
			contains(t, "the history", history(f), `{"turn":0,`)
			equal(t, "refused requests", p.refused, 0)
		})
	}
}
