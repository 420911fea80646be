package modelapi

import (
	"fmt"
	"slices"

	"github.com/errand-chat/errand/engine"
)

// A mend is what may get a failed request through. History is sent again at
// every step, so a part that a server refuses would otherwise end its thread.
type mend int

const (
	mendNone mend = iota
	mendRetry
	mendTrim   // the engine leaves out old turns
	mendFiles  // a damaged or oversized file, or a model that reads none
	mendOpaque // reasoning that was signed for another account or model
)

// apply returns req without what the server refused, or nil if there is nothing left to take out.
func (m mend) apply(req *engine.Request) *engine.Request {
	switch m {
	case mendFiles:
		// The newest files are the ones being asked about, so they go last.
		for i, message := range slices.Backward(req.Messages) {
			if slices.ContainsFunc(message.Parts, isFile) {
				if lighter := rewrite(req, i, isFile, describeFile); lighter != nil {
					return lighter
				}
				return rewrite(req, i+1, isFile, describeFile)
			}
		}
	case mendOpaque:
		return rewrite(req, len(req.Messages), func(p engine.Part) bool { return p.Opaque != "" }, func(p engine.Part) engine.Part {
			p.Opaque, p.API = "", ""
			return p
		})
	case mendNone, mendRetry, mendTrim:
	}
	return nil
}

func isFile(p engine.Part) bool { return p.Type == engine.PartFile }

func describeFile(p engine.Part) engine.Part {
	return engine.Part{Type: engine.PartText, Text: fmt.Sprintf(
		"[File %q (%s) is left out: your server refused it. Tell the user that you cannot see it.]", p.File.Name, p.File.Type)}
}

// rewrite copies req with the matching parts of its first n messages changed. It returns nil if none match.
func rewrite(req *engine.Request, n int, match func(engine.Part) bool, change func(engine.Part) engine.Part) *engine.Request {
	out, changed := *req, false
	out.Messages = slices.Clone(req.Messages)
	for i := range n {
		parts := slices.Clone(out.Messages[i].Parts)
		for j, p := range parts {
			if match(p) {
				parts[j], changed = change(p), true
			}
		}
		out.Messages[i].Parts = parts
	}
	if !changed {
		return nil
	}
	return &out
}
