package features

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/errand-chat/errand/engine"
)

// A script is the user's side of one turn. Every call is approved, answered or run.
type script struct {
	text  string
	files []engine.File
	// page goes with the message and with each result, as the chat page sends it.
	page engine.Page
	// output and outputFiles are the result of each client call. The default is [ok].
	output      json.RawMessage
	outputFiles []engine.File
	// window is that of the agent's model, in tokens: one of [windows], or 0 for one that never fills.
	window int
	// approvesAll decides a step's calls at once, where the interface has to be told.
	approvesAll bool
	extras
}

// extras are the parts of a script that only a [commander] can play.
type extras struct {
	// data and cardFiles go with each result.
	data      json.RawMessage
	cardFiles []engine.File
	undoable  bool
	// grants approves the first call with Allow for this task.
	grants bool
	// claimsApart makes each claim in a request of its own.
	claimsApart bool
	// navigatesTo is the page that the handler opens.
	navigatesTo *engine.Page
}

const (
	ok         = `{"ok":true}`
	answer     = `"lamp"`
	claim      = "the-only-claim"
	navigation = "the-only-navigation"
)

// plain is the smallest real turn: a message, a client call and a short answer.
func plain() script { return script{text: order(1, "frame")} }

func (s *script) agent() string { return agentWith(s.window) }

func (s *script) send() engine.Send {
	return engine.Send{Agent: s.agent(), Text: s.text, Files: s.files, Page: s.page}
}

func (s *script) result() engine.Result {
	r := engine.Result{Claim: claim, Output: s.output, Files: s.outputFiles, Page: s.page, Data: s.data, CardFiles: s.cardFiles, Undoable: s.undoable}
	if s.navigatesTo != nil {
		r.Navigation = navigation
	}
	if r.Output == nil {
		r.Output = json.RawMessage(ok)
	}
	return r
}

// repeated joins numbered items with commas until they fill about size bytes.
func repeated(format string, size int) []byte {
	var out []byte
	for i := 0; len(out) < size; i++ {
		out = append(fmt.Appendf(out, format, i), ',')
	}
	return bytes.TrimSuffix(out, []byte(","))
}

// records is a list of entities, as a page would report its state.
func records(kB int) json.RawMessage {
	const entity = `{"id":"entity-%d","name":"A brass lamp","position":[1.5,0,-2.25],"visible":true}`
	return fmt.Appendf(nil, `{"entities":[%s]}`, repeated(entity, kB*1000))
}

// invoices is a list of flat records, which the page shows as a table.
func invoices(count int) json.RawMessage {
	var rows [][]byte
	for i := range count {
		rows = append(rows, fmt.Appendf(nil, `{"number":"INV-%d","customer":"Brass & Sons","due":"2027-01-04","total":%[1]d.5,"paid":false}`, i))
	}
	return fmt.Appendf(nil, "[%s]", bytes.Join(rows, []byte(",")))
}

// pageTools declares tools whose input schemas are of about that size. The first is tool0.
func pageTools(count, schemaBytes int) (tools []engine.PageTool) {
	const property = `"option%d":{"type":"string","description":"How the entity is shown afterwards","maxLength":80}`
	for i := range count {
		tools = append(tools, engine.PageTool{
			Name: fmt.Sprint("tool", i), Description: "Change one thing about an entity of the scene, and report what it was before",
			InputSchema: fmt.Appendf(nil, `{"type":"object","title":"Tool %d","properties":{"entityId":{"type":"string"},%s}}`, i, repeated(property, schemaBytes)),
		})
	}
	return tools
}
