package e2e

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/errand-chat/errand/internal/testkit/browsertest"
	"github.com/errand-chat/errand/internal/testkit/modeltest"
	"github.com/errand-chat/errand/internal/testkit/servertest"
)

const stageSecret = "0123456789abcdef0123456789abcdef"

// The stage's tools run in the page under stageTools, or in a host page.
const stageConfig = `
models:
  main: {api: openai-chat, name: scripted, base_url: %q}
tools:
  - {name: echo, description: Returns its input}
  - {name: gated, description: Asks first, needs_approval: true, input_schema: {type: object, properties: {note: {type: string}}}}
  - {name: hold, description: Waits for the test}
  - {name: again, description: Waits for the test and may be repeated, idempotent: true}
  - {name: look, description: Only reads and may be repeated, danger: read, idempotent: true}
  - {name: brief, description: Times out, timeout: 1s}
  - {name: js, description: Does what the test says}
  - {name: orphan, description: Has no handler}
agents:
  - {slug: main, model: main, tools: [echo, gated, hold, again, look, brief, js, orphan], delegates: [scout]}
  - {slug: other, model: main, tools: [echo]}
  - {slug: scout, model: main, tools: [gated], internal: true}
modules: ./tools
rate_limits: false
`

// stageTools is a map of handlers. Each start is noted in localStorage, where it outlasts a reload and all tabs see it.
const stageTools = `(() => {
  const noted = (name, run) => (input, options) => {
    localStorage["ran:" + Math.random()] = name;
    window.ranHere = [...(window.ranHere ?? []), name];
    return run(input, options);
  };
  const hold = (_, options) => new Promise((resolve) => Object.assign(window, { finish: resolve, held: options }));
  const again = (x, options) => Promise.race([hold(x, options), new Promise((_, reject) => (options.signal.onabort = reject))]);
  const handlers = { echo: (x) => x, look: (x, options) => (x.hold ? hold(x, options) : x), gated: (x) => x, hold, again, brief: hold, js: (x, options) => window.js(x, options) };
  return Object.fromEntries(Object.entries(handlers).map(([name, run]) => [name, noted(name, run)]));
})()`

// A stage is the built server on a model that does as the message says.
type stage struct {
	t       *testing.T
	server  *servertest.Server
	model   *modeltest.Server
	browser *browsertest.Browser
	// finishWriting ends a step whose first call has the input "slowly". Until then the model is writing it.
	finishWriting chan struct{}
}

// obey reads a message such as `echo {"a":1} & hold ; echo`: steps part at " ; " and
// a step's calls at " & ". After the last step it says "Got" and each result.
func obey(r *modeltest.Request) modeltest.Reply {
	script, found := strings.CutPrefix(r.User, "do ")
	if !found {
		return modeltest.Reply{Text: "Heard " + r.User}
	}
	made := 0
	for step := range strings.SplitSeq(script, " ; ") {
		var calls []modeltest.Call
		for call := range strings.SplitSeq(step, " & ") {
			tool, input, found := strings.Cut(call, " ")
			if !found {
				input = "{}"
			}
			calls = append(calls, modeltest.Call{Tool: tool, Input: input})
		}
		if made += len(calls); made > len(r.Results) {
			return modeltest.Reply{Calls: calls}
		}
	}
	outputs := make([]string, len(r.Results))
	for i, result := range r.Results {
		outputs[i], _, _ = strings.Cut(result.Output, "\n") // a text file follows its result
	}
	return modeltest.Reply{Text: "Got `` " + strings.Join(outputs, " ") + " ``"}
}

// newStage adds to the config and the modules folder. Without files, the folder holds stageTools.
// In args, ":PORT" stands for the server's port.
func newStage(t *testing.T, config string, files map[string]string, args ...string) *stage {
	t.Helper()
	s := &stage{t: t, browser: browsertest.New(t), finishWriting: make(chan struct{}, 1)}
	s.model = modeltest.New(t, func(r *modeltest.Request) modeltest.Reply {
		reply := obey(r)
		if len(reply.Calls) > 0 && strings.Contains(reply.Calls[0].Input, `"slowly"`) {
			reply.Text, reply.Hold = "Still writing ", s.finishWriting
		}
		return reply
	})
	all := map[string]string{"tools/.keep": ""}
	if maps.Copy(all, files); files == nil {
		all["tools/stage.js"] = "export default " + stageTools
	}
	options := servertest.Options{
		Config: fmt.Sprintf(stageConfig, s.model.URL) + config, Files: all, Args: args,
		Env: []string{"ERRAND_JWT_SECRET=" + stageSecret}, Addr: servertest.FreeAddr(t),
	}
	for i, arg := range args {
		args[i] = strings.ReplaceAll(arg, ":PORT", options.Addr[strings.LastIndex(options.Addr, ":"):])
	}
	s.server = servertest.Start(t, options)
	return s
}

// open opens a thread of the agent main in a new tab.
func (s *stage) open(thread string) *browsertest.Tab {
	s.t.Helper()
	tab := s.browser.Open(s.server.URL + "/chat/main/" + thread)
	awaitThread(tab.Page, thread)
	return tab
}

func awaitThread(chat *browsertest.Page, thread string) {
	chat.WaitSelector(fmt.Sprintf("#thread[data-thread=%q]", thread))
}

func tell(chat *browsertest.Page, text string) {
	chat.Fill("Message", text)
	chat.Click("Send")
}

// wantRuns checks how often a tool's handler has started, in any tab of the page's site.
func (s *stage) wantRuns(page *browsertest.Page, tool string, want int) {
	s.t.Helper()
	count := fmt.Sprintf(`Object.entries(localStorage).filter(([k, v]) => k.startsWith("ran:") && v === %q).length`, tool)
	page.WaitFor(fmt.Sprint(count, ">=", want))
	if got := page.Int(count); got != want {
		s.t.Fatalf("%s ran %d times, want %d", tool, got, want)
	}
}

// failPosts makes the page's requests to a path fail, until window.failing is emptied. Each takes the
// next status in turn, 0 being a network failure. It does not outlast a reload.
func failPosts(chat *browsertest.Page, suffix, statuses string) {
	chat.Eval(`window.failing = ` + statuses + `; window.failed = 0; { const real = fetch;
	  window.fetch = async (url, init) => {
	    if (!String(url).endsWith("` + suffix + `") || !failing.length) return real(url, init);
	    const status = failing[failed++ % failing.length];
	    if (!status) throw new TypeError("offline");
	    return new Response("down", { status });
	  } }`)
}
