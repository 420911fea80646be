package api

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/shared/jsonvalue"
	"github.com/errand-chat/errand/views/markdown"
)

// exportMarkdown writes a thread for people to read. Messages stay Markdown; all else that a user,
// model or tool wrote is fenced or escaped. In a viewer, none can pose as another entry or load anything.
func exportMarkdown(ctx context.Context, w io.Writer, t *engine.TranscriptReader) error {
	d := document{w: w}
	d.write("# " + escapeMarkdown(cmp.Or(t.Title, "Chat")) + "\n")
	d.line("Agent %s, started %s. Status: %s. Tokens: %d in, %d out.",
		escapeMarkdown(t.Agent), exportTime(t.Created), t.Status, t.Usage.Input, t.Usage.Output)
	for e, err := range t.Entries(ctx, engine.EventMessage, engine.EventCall) {
		if err != nil || d.err != nil {
			return cmp.Or(err, d.err)
		}
		if e.Call != nil {
			d.call(e.Call, e.Time)
		} else {
			d.message(e, slices.Contains(t.Superseded, e.Seq))
			d.feedback(t.Ratings[e.Seq])
		}
	}
	d.fenced("## The last run failed", "text", t.Error)
	return d.err
}

// A document writes blocks of Markdown, until a write fails.
type document struct {
	w   io.Writer
	err error
}

func (d *document) message(e *engine.Event, superseded bool) {
	who := "Assistant"
	switch {
	case e.Parent != "" && e.Role == engine.RoleUser:
		who = "Task for " + escapeMarkdown(e.Lane)
	case e.Parent != "":
		who = "Delegate " + escapeMarkdown(e.Lane)
	case e.Role == engine.RoleUser:
		who = "User"
	}
	d.line("## %s, %s", who, exportTime(e.Time))
	d.fenced("Reasoning:", "text", e.Reasoning())
	d.files(e.Files)
	for _, f := range e.Unread {
		d.line("The model did not get the file %s.", escapeMarkdown(f.Name))
	}
	if notice := e.Notice(); notice != "" {
		d.line("Notice: %s", escapeMarkdown(notice))
	}
	if text := e.Text(); text != "" {
		d.block(markdown.Export(text))
	}
	if e.Partial {
		d.line("This answer was cut short.")
	}
	if superseded {
		d.line("The user later edited this message.")
	}
}

func (d *document) feedback(f engine.Feedback) {
	if f.Rating != "" {
		d.line("The user rated this answer %s.", f.Rating)
		d.fenced("The user's comment:", "text", f.Comment)
	}
}

func (d *document) call(c *engine.Call, changed time.Time) {
	what, who := "Call to", escapeMarkdown(c.Lane)
	state := strings.ReplaceAll(cmp.Or(string(c.Outcome), string(c.State)), "_", " ")
	switch {
	case c.Kind == engine.CallKindUndo:
		what, who = "Undo of the call to", "the user"
	case c.Approved:
		state += ", approved by the user"
	case c.Granted:
		state += ", allowed by the user for this task"
	}
	if c.Manual {
		who = "the console"
	}
	if c.Origin != "" {
		who = "a tool's view"
	}
	d.line("## %s %s, %s", what, escapeMarkdown(c.Tool), exportTime(changed))
	d.line("Made by %s. State: %s.", who, state)
	d.json("Input before the user edited it:", c.Proposed)
	d.json("Input:", c.Input)
	d.json("Output:", c.Output)
	d.fenced("Error:", "text", c.Error)
	d.fenced("The user's reason:", "text", c.Reason)
	d.files(c.Files)
	if c.Late != nil {
		d.json("Output that came too late for the model:", c.Late.Output)
		d.fenced("Error that came too late for the model:", "text", c.Late.Error)
	}
}

func (d *document) files(files []engine.FileRef) {
	for _, f := range files {
		d.line("File: %s (%s, %d bytes)", escapeMarkdown(f.Name), escapeMarkdown(f.Type), f.Size)
	}
}

func (d *document) write(text string) {
	if d.err == nil {
		_, d.err = io.WriteString(d.w, text)
	}
}

func (d *document) block(text string) {
	d.write("\n")
	d.write(text)
	d.write("\n")
}

func (d *document) line(format string, args ...any) { d.block(fmt.Sprintf(format, args...)) }

func (d *document) json(label string, value []byte) {
	const maxDepth = 12 // indented, deeper JSON would grow to many times its size
	text := jsontext.Value(value).Clone()
	if !jsonvalue.TooDeep(value, maxDepth) {
		_ = text.Indent(jsontext.WithIndent("  ")) // an absent value stays as it is
	}
	d.fenced(label, "json", string(text))
}

// fenced writes text, if there is any, as code under a label.
func (d *document) fenced(label, language, text string) {
	if text != "" {
		d.block(label)
		d.block(markdown.Fence(language, text))
	}
}

// escapeMarkdown makes text safe within a line.
func escapeMarkdown(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			r = ' '
		} else if strings.ContainsRune("\\`*_~[]<>&#|${}", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

func exportTime(t time.Time) string { return t.UTC().Format("2006-01-02 15:04 MST") }
