package scenario_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/server/scenario"
	"github.com/errand-chat/errand/internal/testkit/enginetest"
)

const hostile = `"a\n---\n- tool: pay # <<: *x &y !!binary {{.}} </script>\r\t\u0000\u001b[2J\u2028\ufeff '\"\\ "`

func tellsClaims(agents []engine.Agent) { agents[0].UserClaims = []string{"name", "id"} }

func save(f *enginetest.Fixture) (string, error) {
	text, err := scenario.Save(f.T.Context(), f.Store, engine.Key{Owner: f.User.Owner, Thread: f.Thread})
	return string(text), err
}

// saveAndPlay has a chat, and checks that it passes once it is saved. It returns the file, and the last request of the chat and of the play.
func saveAndPlay(t *testing.T, chat func(f *enginetest.Fixture)) (text string, first, again engine.Request) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		f := enginetest.Start(t, enginetest.Memory(), func(o *engine.Options) { tellsClaims(o.Agents) })
		chat(f)
		var err error
		if text, err = save(f); err != nil {
			t.Fatal(err)
		}
		m := enginetest.NewModel(t)
		if report, err := run(t, m, text, func(s *scenario.Suite) { tellsClaims(s.Engine.Agents) }); err != nil {
			t.Fatalf("%v\n%s\n%s", err, report, text)
		}
		first, again = f.LastRequest(), m.Requests()[len(m.Requests())-1]
	})
	return text, first, again
}

func open(f *enginetest.Fixture) string {
	calls := f.Transcript().Open
	return calls[len(calls)-1].ID
}

func TestASavedThreadGivesTheModelTheSameAgain(t *testing.T) {
	text, first, again := saveAndPlay(t, func(f *enginetest.Fixture) {
		ctx, e := f.T.Context(), f.Engine
		f.User.Claims = map[string]any{"name": "Ada: #1", "id": json.Number("9007199254740993"), "untold": "private"}
		pin := engine.PageTool{Name: "pin", Description: "Pins: a\nthing", InputSchema: []byte(`{"type":"object","properties":{"z":{},"a":{}}}`)}
		f.Must(e.Send(ctx, f.User, f.Thread, engine.Send{
			Agent: "main", Locale: engine.Locale{TimeZone: "Asia/Tokyo", Language: "de-CH"},
			Text:  `pin {"<<":` + hostile + `}; unpin; echo {"n":123456789012345678901} refuse paint {"coats":0}; say "Invoice R-1042 is ` + hostile[1:],
			Page:  engine.Page{Tools: []engine.PageTool{pin}, Context: []byte(`{"note":` + hostile + `}`)},
			Files: []engine.File{{Name: "a: b.txt", Type: "text/plain", Data: []byte(hostile)}},
		}))
		f.Claim(open(f), "c")
		f.Must(e.Result(ctx, f.User, f.Thread, open(f), engine.Result{
			Claim: "c", Output: []byte(`{"Invoice":"R-1042","x":` + hostile + `}`), Files: []engine.File{{Name: "a.png", Data: []byte(enginetest.PNG)}},
			Page: engine.Page{Tools: []engine.PageTool{{Name: "unpin"}}, Context: []byte(`{"zoom":2}`)},
		}))
		f.Handle(open(f), "null")
		entries := f.Transcript().Entries
		f.Must(e.Rate(ctx, f.User, f.Thread, engine.Feedback{Seq: entries[len(entries)-1].Seq, Rating: engine.RatingBad, Comment: "Wrong\nexpect: {}"}))

		f.Send(`pay {"eur":5}; erase; erase; copy; ask_user {"question":"Why?","type":"text"}; delegate_scout {"task":"measure"}`)
		f.Must(e.Approve(ctx, f.User, f.Thread, open(f), []byte(`{"eur":4}`)))
		f.Must(e.Decline(ctx, f.User, f.Thread, open(f), "No: #never"))
		f.Must(e.Skip(ctx, f.User, f.Thread, open(f)))
		f.Must(e.Answer(ctx, f.User, f.Thread, open(f), []byte(hostile)))
		f.Handle(open(f), "7")
		f.Send("look")
		f.Send(`say "Bye."`)
	})
	ids := regexp.MustCompile(`call_\w+`)
	describe := func(r engine.Request) string {
		return r.Messages[0].Parts[0].Text + ids.ReplaceAllString(enginetest.Describe(r.Messages), "ID")
	}
	if describe(first) != describe(again) || !reflect.DeepEqual(first.Tools, again.Tools) {
		t.Errorf("the model first read\n%s\nand then\n%s\nfrom\n%s", describe(first), describe(again), text)
	}
	wantAll(t, text, "says:\n            - R-1042\n", "Rated bad. Wrong", `description: "Pins: a\nthing"`, "asks: true")
	if regexp.MustCompile(`private|[\x00\x1b\r]`).MatchString(text) {
		t.Errorf("the file has an untold claim or a control character:\n%s", text)
	}
}

func TestUnusualThreadsPassOnceSaved(t *testing.T) {
	for name, chat := range map[string]func(f *enginetest.Fixture){
		"waiting for approval":  func(f *enginetest.Fixture) { f.Send("echo; pay look") },
		"waiting in a delegate": func(f *enginetest.Fixture) { f.Send(`delegate_scout {"task":"look"}`) },
		"a tool under way":      func(f *enginetest.Fixture) { f.Send("ship") },
		"a step under way":      func(f *enginetest.Fixture) { f.Send("echo; stall move") },
		"failed after a call":   func(f *enginetest.Fixture) { f.Send(`echo; fail "Down."`) },
		"an output that is bad": func(f *enginetest.Fixture) { f.Send("measure"); f.Handle(open(f), `"long"`) },
		"a turn that failed":    func(f *enginetest.Fixture) { f.Send(`fail "Down."`); f.Send(`say "Hi."`) },
		"regenerated": func(f *enginetest.Fixture) {
			f.Send(`echo; say "One."`)
			f.Must(f.Engine.Retry(f.T.Context(), f.User, f.Thread, engine.Retry{}))
		},
		"edited": func(f *enginetest.Fixture) {
			f.Send(`say "One."`)
			f.Must(f.Engine.Send(f.T.Context(), f.User, f.Thread, engine.Send{Text: "echo", Replace: 1}))
		},
		"many calls of one tool": func(f *enginetest.Fixture) {
			var script strings.Builder
			for i := range 100 {
				fmt.Fprintf(&script, `echo {"n":%d} `, i%7)
			}
			f.Send(script.String())
		},
	} {
		t.Run(name, func(t *testing.T) { saveAndPlay(t, chat) })
	}
}

func TestAThreadWithNoStepCannotBeSaved(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := enginetest.Start(t, enginetest.Memory())
		f.Send(`fail "Down."`)
		if _, err := save(f); !errors.Is(err, scenario.ErrUnsavable) {
			t.Errorf("got %v", err)
		}
	})
}
