package handlers

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/errand-chat/errand/engine"
)

// exportMarkdown writes a thread for people to read. Whatever a user, model or tool
// wrote is fenced or escaped: in a viewer it can pose as no other entry and load nothing.
func exportMarkdown(t engine.Transcript) []byte {
	var d document
	d.line("# %s", escapeMarkdown(cmp.Or(t.Title, "Chat")))
	d.line("Agent %s, started %s. Status: %s. Tokens: %d in, %d out.",
		escapeMarkdown(t.Agent), exportTime(t.Created), t.Status, t.Usage.Input, t.Usage.Output)
	for _, e := range t.Entries {
		if e.Call != nil {
			d.call(e.Call, e.Time)
		} else {
			d.message(e, slices.Contains(t.Superseded, e.Seq))
		}
	}
	d.fenced("## The last run failed", "text", t.Error)
	return d.Bytes()
}

type document struct{ bytes.Buffer }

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
	if reasoning := e.Reasoning(); reasoning != "" {
		d.fenced("Reasoning:", "text", reasoning)
		d.fenced("Answer:", "markdown", e.Text())
	} else {
		d.fenced("", "markdown", e.Text())
	}
	d.files(e.Files)
	if e.Partial {
		d.line("This answer was cut short.")
	}
	if superseded {
		d.line("The user later edited this message.")
	}
}

func (d *document) call(c *engine.Call, changed time.Time) {
	d.line("## Call to %s, %s", escapeMarkdown(c.Tool), exportTime(changed))
	state := strings.ReplaceAll(cmp.Or(string(c.Outcome), string(c.State)), "_", " ")
	if c.Approved {
		state += ", approved by the user"
	}
	d.line("Made by %s. State: %s.", escapeMarkdown(c.Lane), state)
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

func (d *document) line(format string, args ...any) {
	if d.Len() > 0 {
		d.WriteByte('\n')
	}
	fmt.Fprintf(d, format+"\n", args...)
}

func (d *document) json(label string, value json.RawMessage) {
	var indented bytes.Buffer
	if json.Indent(&indented, value, "", "  ") == nil {
		value = indented.Bytes()
	}
	d.fenced(label, "json", string(value))
}

// fenced writes text, if there is any, in a fence longer than any run of backticks in it.
func (d *document) fenced(label, language, text string) {
	if text == "" {
		return
	}
	if label != "" {
		d.line("%s", label)
	}
	longest := 2
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	fence := strings.Repeat("`", longest+1)
	d.line("%s%s\n%s\n%s", fence, language, strings.TrimSuffix(text, "\n"), fence)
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
