// Package demo is an offline model, so that a first run needs no key. It is not
// an LLM: it matches keywords to the tools on offer and reports their results.
//
// It knows the demo's scene tools, the ready-made modules, the pilot's tools and ask_user.
// Any other tool is called by naming it, with its input as JSON or as plain words:
//
//	addNote {"text": "Buy milk"}
//	add note "Buy milk"
package demo

import (
	"context"
	"strings"
	"time"

	"github.com/errand-chat/errand/engine"
)

// Text is paced so that streaming can be seen, but no reply takes long.
const (
	wordPause  = 12 * time.Millisecond
	pacedWords = 40
)

// Model is the offline model. It keeps no state and uses no tokens.
type Model struct{}

// New returns the offline model.
func New() *Model { return &Model{} }

// Capabilities declares tools and images. Of an image it reads only the size.
func (*Model) Capabilities() engine.Capabilities {
	return engine.Capabilities{Tools: true, Images: true}
}

// Generate answers with text and at most one call, always of a tool in req.Tools.
func (*Model) Generate(ctx context.Context, req *engine.Request, emit func(engine.Delta)) (*engine.Reply, error) {
	t := newTurn(req)
	t.play()

	reply := &engine.Reply{}
	if text := strings.Join(t.said, "\n\n"); text != "" {
		if err := stream(ctx, text, emit); err != nil {
			return nil, err
		}
		reply.Parts = append(reply.Parts, engine.Part{Type: engine.PartText, Text: text})
	}
	if t.pending != nil {
		reply.Parts = append(reply.Parts, *t.pending)
	}
	return reply, nil
}

func stream(ctx context.Context, text string, emit func(engine.Delta)) error {
	for _, word := range strings.SplitAfterN(text, " ", pacedWords) {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(wordPause):
			emit(engine.Delta{Text: word})
		}
	}
	return nil
}

// String names the model in logs and in the console.
func (*Model) String() string { return "demo" }
