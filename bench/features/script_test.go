package features

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"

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
}

const (
	ok     = `{"ok":true}`
	answer = `"lamp"`
	claim  = "the-only-claim"
)

// plain is the smallest real turn: a message, a client call and a short answer.
func plain() script { return script{text: order(1, "frame")} }

func (s *script) send() engine.Send {
	return engine.Send{Agent: agent, Text: s.text, Files: s.files, Page: s.page}
}

func (s *script) result() engine.Result {
	r := engine.Result{Claim: claim, Output: s.output, Files: s.outputFiles, Page: s.page}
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

// image is noise behind a PNG's signature: like a real one, it does not compress.
func image(kB int) []engine.File {
	data := make([]byte, kB*1000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data) // never fails
	copy(data, "\x89PNG\r\n\x1a\n")
	return []engine.File{{Name: "scene.png", Type: "image/png", Data: data}}
}
