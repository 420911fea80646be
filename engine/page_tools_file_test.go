package engine_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/store/memory"
)

func hundredTools(page string) (tools []engine.PageTool) {
	for i := range 100 {
		tools = append(tools, engine.PageTool{Name: fmt.Sprint(page, i), Description: strings.Repeat("It does a thing. ", 20)})
	}
	return tools
}

func toolsFiles(f *fixture) (ids []string) {
	for _, e := range must(engine.Log(f.T.Context(), f.Store, engine.Key{Owner: f.User.Owner, Thread: f.Thread})) {
		if e.ToolsFile != "" {
			ids = append(ids, e.ToolsFile)
		}
	}
	return ids
}

func TestAPagesToolsAreStoredOnceAndOutsideTheLog(t *testing.T) {
	onBolt(t, func(t *testing.T, f *fixture) {
		ctx, key := t.Context(), engine.Key{Owner: f.User.Owner, Thread: f.Thread}
		for _, tools := range [][]engine.PageTool{nil, hundredTools("a"), hundredTools("a"), hundredTools("b"), hundredTools("a"), nil} {
			f.Must(send(f, engine.Send{Text: `say "Hi."`, Page: engine.Page{Tools: tools}}))
		}
		ids := toolsFiles(f)
		equal(t, "the changes", len(ids), 4)
		equal(t, "the file of a page that came back", ids[2], ids[0])
		for _, record := range must(f.Store.Records(ctx, key, 0, 100)) {
			equal(t, "a record has a declaration", strings.Contains(string(record.Data), "a thing"), false)
		}
		equal(t, "the file is under 2 kB", len(must(f.Store.Blob(ctx, key, ids[0]))) < 2000, true)

		copied := memory.New()
		defer copied.Close()
		must(engine.Copy(ctx, f.Store, copied))
		for id, want := range map[string][]engine.PageTool{ids[1]: hundredTools("b"), ids[3]: {}} {
			var got []engine.PageTool
			equal(t, "reading a copy", json.Unmarshal(must(engine.FileIn(ctx, copied, key, id)).Data, &got), nil)
			equal(t, "its tools", got, want)
		}
	})
}

func TestToolsThatChangeWhileTheRunIsRunningAreStored(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		f.Send(`look delegate_scout {"task":"stall say \"Found.\""}`)
		look := f.Calls()[0].ID
		f.Claim(look, "c")
		result := engine.Result{Claim: "c", Output: []byte("1"), Page: engine.Page{Tools: hundredTools("a")}}
		equal(t, "the status", f.Must(f.Engine.Result(t.Context(), f.User, f.Thread, look, result)).Status, engine.StatusRunning)
		f.Resume()
		finished(t, f)
		equal(t, "the files", len(toolsFiles(f)), 1)
	})
}
