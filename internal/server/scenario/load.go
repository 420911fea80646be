package scenario

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"mime"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/shared/yamlfile"
)

// maxFileBytes leaves room for the photos of a saved thread. It also bounds each file that a scenario attaches.
const maxFileBytes = 64 << 20

// Load reads a file of scenarios, and refuses what is wrong whatever the config. Each error names its line.
func Load(path string) ([]Scenario, error) {
	kind := yamlfile.Kind{
		Name: "scenario file", MaxBytes: maxFileBytes, Cautious: true,
		IfMissing: "check its path", IfEmpty: "add a list under scenarios",
	}
	var doc document
	file, err := kind.Load(path, &doc)
	if err != nil {
		return nil, err
	}
	top := place{file: &file}
	if len(doc.Scenarios) == 0 {
		return nil, top.key("scenarios").errorf("there are none; add a list, each with a message and an expect")
	}
	var r reader
	r.setting(top, &doc.Defaults)
	for i := range doc.Scenarios {
		s := &doc.Scenarios[i]
		s.at = top.item("scenarios", i)
		r.scenario(s)
		s.Name = cmp.Or(s.Name, s.Turns[0].Exchange.Message, s.at.String())
		s.Setting.inherit(&doc.Defaults)
	}
	return doc.Scenarios, r.err
}

func (s *setting) inherit(from *setting) {
	s.Agent = cmp.Or(s.Agent, from.Agent)
	s.TimeZone = cmp.Or(s.TimeZone, from.TimeZone)
	s.Language = cmp.Or(s.Language, from.Language)
	if s.Claims == nil {
		s.Claims = from.Claims
	}
	s.Page = from.Page.changedBy(s.Page)
}

// A reader completes and checks what has been read. It goes on after a mistake, and keeps the first.
type reader struct{ err error }

func (r *reader) fail(at place, format string, args ...any) {
	r.err = cmp.Or(r.err, at.errorf(format, args...))
}

func (r *reader) scenario(s *Scenario) {
	r.setting(s.at, &s.Setting)
	if len(s.Turns) == 0 {
		s.Turns = []turn{{Exchange: s.Only, at: s.at}}
	} else {
		for _, key := range []string{"message", "files", "results", "expect"} {
			if s.at.has(key) {
				r.fail(s.at.key(key), "this scenario has turns; move the key into one of them")
			}
		}
		for i := range s.Turns {
			t := &s.Turns[i]
			t.at = s.at.item("turns", i)
			r.page(t.at, &t.Page)
		}
	}
	asserts := false
	for i := range s.Turns {
		t := &s.Turns[i]
		r.exchange(t.at, &t.Exchange)
		asserts = asserts || t.Exchange.Expect.assertsSomething()
	}
	if !asserts {
		r.fail(s.at, "the scenario expects nothing, so it would always pass; under expect, add calls, never_calls, says, never_says or matches")
	}
}

func (r *reader) setting(at place, s *setting) {
	r.object(at.key("claims"), s.Claims)
	r.page(at, &s.Page)
}

func (r *reader) page(at place, p *page) {
	keepNull(at, "context", &p.Context)
	for i, t := range p.Tools {
		tool := engine.Tool{Name: t.Name, InputSchema: t.InputSchema, OutputSchema: t.OutputSchema}
		if err := tool.Check(); err != nil {
			r.fail(at.item("page_tools", i), "%w", err)
		}
	}
}

// keepNull tells a value that is null from one that is left out.
func keepNull(at place, key string, value *json.RawMessage) {
	if *value == nil && at.has(key) {
		*value = json.RawMessage("null")
	}
}

func (r *reader) object(at place, value json.RawMessage) {
	if len(value) > 0 && value[0] != '{' {
		r.fail(at, "write keys and values here, as in {key: value}")
	}
}

func (r *reader) exchange(at place, x *exchange) {
	if strings.TrimSpace(x.Message) == "" && len(x.Files) == 0 {
		r.fail(at.key("message"), "the user says nothing; add a message")
	}
	r.files(at, x.Files)
	for i := range x.Results {
		x.Results[i].at = at.item("results", i)
		r.result(&x.Results[i])
	}
	r.expectations(at.key("expect"), &x.Expect)
}

func (r *reader) result(res *result) {
	at := res.at
	keepNull(at, "output", &res.Output)
	r.object(at.key("input"), res.Input)
	r.object(at.key("edit"), res.Edit)
	r.files(at, res.Files)
	r.page(at, &res.Page)
	given := 0
	for _, isGiven := range []bool{res.Output != nil, res.Error != "", res.Answer != nil, res.Decline, res.Skip, res.Stop} {
		if isGiven {
			given++
		}
	}
	switch isQuestion := res.Tool == engine.AskTool; {
	case given != 1:
		r.fail(at, "a result has exactly one of output, error, answer, `decline: true`, `skip: true` and `stop: true`")
	case isQuestion && (res.runsTool() || res.Decline):
		r.fail(at, "a question takes an answer, `skip: true` or `stop: true`")
	case !isQuestion && res.Answer != nil:
		r.fail(at.key("answer"), "only %s takes an answer; write output", engine.AskTool)
	case res.Reason != "" && !res.Decline:
		r.fail(at.key("reason"), "a reason goes with `decline: true`")
	case res.Files != nil && res.Output == nil:
		r.fail(at.key("files"), "files go with an output")
	case !res.runsTool() && (res.Edit != nil || !res.Page.isEmpty()):
		r.fail(at, "edit, context and page_tools go with an output or an error")
	}
}

func (r *reader) expectations(at place, e *expectations) {
	for _, key := range []string{"calls", "never_calls", "says", "never_says", "matches"} {
		isEmpty := !at.file.Has(at.item(key, 0).path)
		if at.has(key) && isEmpty && (key != "calls" || e.Calls == nil) {
			r.fail(at.key(key), "it is empty; add an item, or remove the key. To expect no call, write `calls: []`")
		}
	}
	for i, call := range e.Calls {
		r.pattern(at.item("calls", i), call)
	}
	for i, call := range e.NeverCalls {
		r.pattern(at.item("never_calls", i), call)
	}
	r.words(at, "says", e.Says)
	r.words(at, "never_says", e.NeverSays)
	r.words(at, "matches", e.Matches)
	for i, pattern := range e.Matches {
		if _, err := regexp.Compile(pattern); err != nil {
			r.fail(at.item("matches", i), "%w", err)
		}
	}
}

func (r *reader) pattern(at place, p callPattern) {
	const checksNothing = "it is empty, so it checks nothing; give it a value, or remove the key"
	r.object(at.key("input"), p.Input)
	if at.has("input") && p.Input == nil {
		r.fail(at.key("input"), checksNothing)
	}
	if at.has("asks") && p.Asks == nil {
		r.fail(at.key("asks"), checksNothing)
	}
}

func (r *reader) words(at place, key string, words []string) {
	for i, word := range words {
		if strings.TrimSpace(word) == "" {
			r.fail(at.item(key, i), "it is empty, so every answer has it; put the words in quotes")
		}
	}
}

func (r *reader) files(at place, files []attachment) {
	for i := range files {
		f, at := &files[i], at.item("files", i)
		var err error
		switch {
		case (f.Path != "") == at.has("base64"):
			r.fail(at, "a file has either a path or base64")
		case f.Path != "":
			f.Name = cmp.Or(f.Name, filepath.Base(f.Path))
			f.data, err = readAttachment(at.file.Resolve(f.Path))
		default:
			f.data, err = base64.StdEncoding.DecodeString(f.Base64)
		}
		if err != nil {
			r.fail(at, "%w", err)
		}
		f.Type = cmp.Or(f.Type, mime.TypeByExtension(filepath.Ext(f.Name)))
	}
}

func readAttachment(path string) ([]byte, error) {
	in, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	data, err := io.ReadAll(io.LimitReader(in, maxFileBytes+1))
	if len(data) > maxFileBytes {
		return nil, fmt.Errorf("%s is larger than %d MiB", path, maxFileBytes>>20)
	}
	return data, err
}
