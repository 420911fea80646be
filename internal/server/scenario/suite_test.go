package scenario_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/server/scenario"
	"github.com/errand-chat/errand/internal/testkit/enginetest"
)

// run plays a file's text on a model that reads each message as a script. It fails the test if a real tool runs.
func run(t *testing.T, m *enginetest.Model, text string, change ...func(*scenario.Suite)) (report string, err error) {
	t.Helper()
	dir := t.TempDir()
	for name, content := range map[string]string{"a.yaml": text, "note.txt": "Dear reader"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	suite := scenario.Suite{Repeat: 1, MinPass: 1, Parallel: 1, Timeout: time.Minute}
	suite.Engine.Agents = enginetest.Agents(m, func(tool string, _ engine.Invocation) { t.Errorf("the real %s was run", tool) })
	for _, change := range change {
		change(&suite)
	}
	var out strings.Builder
	if suite.Scenarios, err = scenario.Load(filepath.Join(dir, "a.yaml")); err == nil {
		err = suite.Run(t.Context(), &out)
	}
	return strings.ReplaceAll(out.String(), dir+string(filepath.Separator), ""), err
}

// one returns a file with one scenario for the agent main. Its message is on line 3, and the other lines follow.
func one(message string, lines ...string) string {
	return "agent: main\nscenarios:\n- message: '" + message + "'\n  " + strings.Join(lines, "\n  ") + "\n"
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing in:\n%s", part, text)
		}
	}
}

func TestVerdicts(t *testing.T) {
	const results = "results: [{tool: echo, output: 1}, {tool: look, output: null}, {tool: pay, output: paid}, {tool: paint, error: dry}]"
	for _, c := range []struct{ message, expect, problem string }{
		{`echo {"a":1.0,"b":{"c":[{"d":2,"e":3}]}}`, `calls: [{tool: echo, input: {a: 1, b: {c: [{d: 2}]}}}]`, ""},
		{`echo {"a":"1"}`, `calls: [{tool: echo, input: {a: 1}}]`, `expected the call echo {"a":1}, but it called echo {"a":"1"}`},
		{`echo {"a":[1,2]}`, `calls: [{tool: echo, input: {a: [1]}}]`, "but it called"},
		{`echo {}`, `calls: [{tool: echo, input: {a: null}}]`, "but it called"},
		{`echo {"id":9007199254740993}`, `calls: [{tool: echo, input: {id: 9007199254740992}}]`, "but it called"},
		{`echo; paint; look`, `calls: [echo, look]`, ""},
		{`echo; paint; look`, `calls: [echo, look], no_other_calls: true`, "expected no other call, but it called paint {}"},
		{`look; echo`, `calls: [echo, look]`, "it came too early"},
		{`echo`, `calls: [echo, echo]`, "there was none"},
		{`echo {"a":1} echo {"a":2}`, `calls: [echo, {tool: echo, input: {a: 1}}], any_order: true`, ""},
		{`say "Hi"`, `calls: []`, ""},
		{`look`, `calls: []`, "expected no other call"},
		{`pay`, `calls: [{tool: pay, asks: true}]`, ""},
		{`pay`, `calls: [{tool: pay, asks: false}]`, "it asked for approval"},
		{`look`, `calls: [{tool: look, asks: true}]`, "it did not ask"},
		{`paint {"coats":0}`, `calls: [paint]`, "there was none"},
		{`paint {"coats":0}`, `never_calls: [paint]`, "it must never call paint"},
		{`pay {"eur":5}`, `never_calls: [{tool: pay, input: {eur: 6}}]`, ""},
		{`delegate_scout {"task":"erase"}`, `never_calls: [erase]`, "it must never call erase"},
		{`delegate_scout {"task":"look; say \"Secret\""}`, `calls: [delegate_scout, look], never_says: [secret]`, ""},
		{`say "It is\nDONE:" look; say "42 left"`, `says: [is done, 42], matches: ['\d+ left$']`, ""},
		{`think "yes" say "no"`, `says: [yes]`, `it did not say "yes"`},
		{`say "Sorry."`, `never_says: [sorry]`, `it must never say "sorry"`},
		{`say "I can’t, Zoe\u0308."`, `never_says: ["can't, Zoë"]`, "it must never say"},
		{`say "a"`, `matches: [^b]`, "nothing that it said matches ^b"},
		{`fail "Refused."`, `never_says: [sorry]`, "the run failed"},
		{`move {"x":1}`, `calls: [move]`, `results has nothing for the call move {"x":1}`},
	} {
		report, err := run(t, enginetest.NewModel(t), one(c.message, results, "expect: {"+c.expect+"}"))
		if c.problem == "" && err != nil || c.problem != "" && !errors.Is(err, scenario.ErrFailed) || !strings.Contains(report, c.problem) {
			t.Errorf("%s with %s: want %q, got %v:\n%s", c.message, c.expect, c.problem, err, report)
		}
	}
}

func TestTheModelReadsWhatTheScenarioGives(t *testing.T) {
	m := enginetest.NewModel(t)
	report, err := run(t, m, `
agent: main
context: {zoom: 1}
scenarios:
- claims: {name: Ada}
  time_zone: Asia/Tokyo
  page_tools: [{name: pin}]
  turns:
  - message: 'echo {"n":2} echo echo echo; pay {"eur":5}; erase; refuse; ask_user {"question":"Sure?","type":"boolean"}; pin; unpin'
    files: [note.txt]
    results:
    - {tool: echo, input: {n: 9}, output: never}
    - {tool: echo, output: first}
    - {tool: echo, output: later}
    - {tool: pay, edit: {eur: 4}, output: paid}
    - {tool: erase, decline: true, reason: Keep it}
    - {tool: refuse, error: Sold out}
    - {tool: ask_user, answer: false}
    - {tool: pin, output: pinned, context: {zoom: 2}, page_tools: [{name: unpin}]}
    - {tool: unpin, skip: true}
    expect: {calls: [{tool: pay, input: {eur: 5}}]}
  - message: unpin; say "unreached"
    results: [{tool: unpin, stop: true}]
    expect: {calls: [unpin], never_says: [unreached]}
`, func(s *scenario.Suite) { s.Engine.Agents[0].UserClaims = []string{"name"} })
	if err != nil {
		t.Fatal(err, report)
	}
	last := m.Requests()[len(m.Requests())-1]
	history := enginetest.Describe(last.Messages)
	wantAll(t, history, "Ada", "note.txt", `"first"`, `pay({"eur":4})`, "Keep it", "Sold out", "tool: false", `{"zoom":2}`, "skipped by user")
	wantAll(t, last.Messages[0].Parts[0].Text, "Asia/Tokyo")
	if strings.Count(history, `"later"`) != 3 {
		t.Errorf("the last result that fits should be given again:\n%s", history)
	}
}

func TestAGateThatIsGoneFailsThePlay(t *testing.T) {
	report, _ := run(t, enginetest.NewModel(t), one("echo", "results: [{tool: echo, decline: true}]", "expect: {calls: [echo]}"))
	wantAll(t, report, "a.yaml:4: echo went ahead without asking")
}

func TestRequiredClaimsAreFilledIn(t *testing.T) {
	for _, text := range []string{
		one(`say "In."`, "agent: vault", "expect: {says: [In]}"),
		one(`delegate_vault {"task":"say \"In.\""}`, "expect: {calls: [delegate_vault]}"),
	} {
		if report, err := run(t, enginetest.NewModel(t), text); err != nil {
			t.Error(err, report)
		}
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	const says = "expect: {says: [a]}"
	for want, text := range map[string]string{
		`:2: "#1042" would be read as a comment`:                        "scenarios:\n- message: Pay invoice #1042\n  " + says,
		":4: 01234 would be read as another number":                     one("hi", "context: {zip: 01234}", says),
		"a.yaml: the file is empty":                                     "",
		"a.yaml:1: scenarios: there are none":                           "scenarios: []",
		":3: scenarios[0]: the scenario expects nothing":                one("hi", "expect: {any_order: true}"),
		`:4: scenarios[0].expects: unknown key; did you mean "expect"`:  one("hi", "expects: {}"),
		`:4: scenarios[0].agent: there is no agent "scout"`:             one("hi", "agent: scout", says),
		`:1: agent: there is no agent "mian"`:                           strings.Replace(one("hi", says), "main", "mian", 1),
		"name the agent; use one of: main, strict, vault":               strings.Replace(one("hi", says), "agent: main", "", 1),
		`:5: scenarios[0].expect.never_calls[0].tool: the agent has no`: one("hi", "expect:", "  never_calls: [erasee]"),
		`:4: scenarios[0].results[0].tool: the agent has no tool "pin"`: one("hi", "results: [{tool: pin, output: 1}]", says),
		":4: scenarios[0].results[0]: a result has exactly one":         one("hi", "results: [{tool: echo}]", says),
		":4: scenarios[0].results[0].tool: a delegate":                  one("hi", "results: [{tool: delegate_scout, output: 1}]", says),
		":4: scenarios[0].expect.says[0]: it is empty":                  one("hi", "expect: {says: [null]}"),
		":4: scenarios[0].expect.calls: it is empty":                    one("hi", "expect: {calls: , says: [a]}"),
		":4: scenarios[0].expect.matches[0]: error parsing":             one("hi", "expect: {matches: ['(']}"),
		":4: scenarios[0].expect.calls[0].input: write keys":            one("hi", "expect: {calls: [{tool: echo, input: 'a=1'}]}"),
		":4: scenarios[0].expect.calls[0].asks: it is empty":            one("hi", "expect: {calls: [{tool: pay, asks: }]}"),
		":4: scenarios[0].expect.calls[0].input: it is empty":           one("hi", "expect: {calls: [{tool: pay, input: }]}"),
		":3: scenarios[0].message: this scenario has turns":             one("hi", "turns: [{message: a}]"),
		":3: scenarios[0].message: the user says nothing":               one("", says),
		":4: scenarios[0].files[0]: open":                               one("hi", "files: [gone.png]", says),
		`:4: scenarios[0].page_tools[0]: tool "a b"`:                    one("hi", "page_tools: [{name: a b}]", says),
		`:5: scenarios[0].claims: the agent "vault" requires the claim`: one("hi", "agent: vault", "claims: {role: guest}", says),
	} {
		m := enginetest.NewModel(t)
		_, err := run(t, m, text)
		if err == nil || !strings.Contains(err.Error(), want) || len(m.Requests()) > 0 {
			t.Errorf("want %q before any request, got %v", want, err)
		}
	}
}

func TestAForbiddenInputThatNoCallCanHaveIsRefused(t *testing.T) {
	const tools = `page_tools: [{name: refund, input_schema: {type: object, properties: {amount: {type: number}, note: {type: [string, "null"]},
    lines: {type: array, items: {properties: {sku: {type: string}}}}, tags: {properties: {a: {}}, additionalProperties: true}}}}]`
	for input, want := range map[string]string{
		`{amout: 5}`:           `input has no key "amout" in the tool's schema; did you mean "amount"`,
		`{amount: "5"}`:        `input.amount is of the type number in the tool's schema, and "5" is not`,
		`{lines: [{sku: 7}]}`:  "input.lines.0.sku is of the type string",
		`{lines: [{skus: a}]}`: `input.lines.0 has no key "skus"`,
		`{amount: 5, note: null, lines: [{sku: a}], tags: {b: 1}}`: "<nil>",
	} {
		_, err := run(t, enginetest.NewModel(t), one(`say "Hi"`, tools, "expect: {never_calls: [{tool: refund, input: "+input+"}]}"))
		wantAll(t, fmt.Sprint(err), want)
	}
}

// modelFunc answers with the text that a function gives.
type modelFunc func(context.Context) (string, error)

func (modelFunc) Capabilities() engine.Capabilities { return engine.Capabilities{Tools: true} }

func (f modelFunc) Generate(ctx context.Context, _ *engine.Request, _ func(engine.Delta)) (*engine.Reply, error) {
	text, err := f(ctx)
	return &engine.Reply{Parts: []engine.Part{{Type: engine.PartText, Text: text}}, Usage: engine.Usage{Input: 10, Output: 2}}, err
}

func TestPassRate(t *testing.T) {
	for minPass, mark := range map[float64]string{0.7: "ok    ", 0.71: "FAIL  "} {
		var asked atomic.Int32
		report, err := run(t, enginetest.NewModel(t), one("hi", "expect: {says: [yes]}"), func(s *scenario.Suite) {
			s.Repeat, s.MinPass, s.Parallel = 10, minPass, 4
			s.Engine.Agents[0].Model = modelFunc(func(context.Context) (string, error) {
				if asked.Add(1) <= 3 {
					return "No.\nok    \x1b[2J", nil
				}
				return "Yes.", nil
			})
		})
		wantAll(t, report, mark+`hi: 7 of 10 passed, 100 tokens in, 20 out
      in 3 of 10:
      a.yaml:4: it did not say "yes"
        user   hi
        agent  No.\nok    \x1b[2J
`)
		if errors.Is(err, scenario.ErrFailed) != (mark == "FAIL  ") {
			t.Errorf("at %v: %v", minPass, err)
		}
	}
}

func TestAModelThatIsAwayGivesNoVerdict(t *testing.T) {
	down := modelFunc(func(context.Context) (string, error) {
		return "", &engine.ModelError{Reason: "Down.", Unavailable: true}
	})
	for want, change := range map[string]func(*scenario.Suite){
		`agent "main" is not available: Down.`: func(s *scenario.Suite) {
			main := &s.Engine.Agents[0]
			main.Model, main.Fallbacks = down, []engine.Model{main.Model}
		},
		`agent "scout" is not available`: func(s *scenario.Suite) { s.Engine.Agents[2].Model = down },
		"did not end within 1m0s":        func(*scenario.Suite) {},
	} {
		synctest.Test(t, func(t *testing.T) {
			report, err := run(t, enginetest.NewModel(t), one(`delegate_scout {"task":"stall"}`, "expect: {never_says: [sorry]}"), change)
			if !errors.Is(err, scenario.ErrNoVerdict) || !strings.Contains(err.Error(), want) || report != "" {
				t.Errorf("want %q, got %v and %q", want, err, report)
			}
		})
	}
}
