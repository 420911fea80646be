// Package markdown turns untrusted Markdown into safe HTML, whole or as it streams.
package markdown

import (
	"html"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
)

// Render returns the HTML of a finished message.
func Render(text string) string {
	var out strings.Builder
	if goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(strings.ReplaceAll(text, "![", "[")), &out) != nil {
		return html.EscapeString(text)
	}
	return strings.ReplaceAll(out.String(), "\r", "")
}

// A Patch is one change to the page: HTML goes to the element with the id Target,
// in the way that the htmx swap style Swap names.
type Patch struct{ Target, Swap, HTML string }

// A Stream renders a message as it arrives.
type Stream struct{ id string }

// NewStream returns a stream into the empty element with the given id.
func NewStream(id string) *Stream { return &Stream{id} }

// Write adds text and returns the patches that show it, to be applied in order.
func (s *Stream) Write(delta string) []Patch {
	return []Patch{{s.id, "beforeend", html.EscapeString(strings.ReplaceAll(delta, "\r", ""))}}
}
