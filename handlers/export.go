package handlers

import (
	"cmp"
	"mime"
	"net/http"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/labstack/echo/v4"

	"github.com/errand-chat/errand/engine"
)

// exportThread sends a whole thread as a download, in Markdown unless JSON is asked for.
func (s *server) exportThread(c echo.Context) error {
	format := cmp.Or(strings.ToLower(c.QueryParam("format")), "markdown")
	if format != "markdown" && format != "json" {
		return engine.Errorf(engine.ErrInvalid, "format must be markdown or json")
	}
	t, err := s.engine.Transcript(c.Request().Context(), s.user(c), c.Param("thread"), engine.Stretch{})
	if err != nil {
		return err
	}
	download := func(extension string) {
		name := exportName(t.Title) + extension
		c.Response().Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	}
	if format == "json" {
		download(".json")
		return writeJSON(c, http.StatusOK, exportJSON(t))
	}
	download(".md")
	return c.Blob(http.StatusOK, "text/markdown; charset=utf-8", exportMarkdown(t))
}

// exportName keeps a title's letters and digits, in any script. The prefix keeps
// it from being empty, or a name that Windows reserves.
func exportName(title string) string {
	const maxRunes = 50 // file systems allow 255 bytes
	words := strings.FieldsFunc("chat "+title, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) })
	name := []rune(strings.Join(words, "-"))
	return strings.TrimSuffix(string(name[:min(len(name), maxRunes)]), "-")
}

type exportedThread struct {
	threadSummary
	Created  time.Time         `json:"created"`
	Error    string            `json:"error,omitzero"`
	Usage    engine.Usage      `json:"usage"`
	Messages []exportedMessage `json:"messages"`
	Calls    []exportedCall    `json:"calls"`
}

type exportedMessage struct {
	messageJSON
	Reasoning  string    `json:"reasoning,omitzero"`
	Lane       string    `json:"lane"`
	Parent     string    `json:"parent,omitzero"`
	Time       time.Time `json:"time"`
	Superseded bool      `json:"superseded,omitzero"`
}

type exportedCall struct {
	*engine.Call
	// Time is when the call last changed.
	Time time.Time `json:"time"`
}

// exportJSON copies fields one by one, since events also hold claims and opaque model data.
func exportJSON(t engine.Transcript) exportedThread {
	out := exportedThread{threadSummary: summarize(t.Thread), Created: t.Created, Error: t.Error, Usage: t.Usage}
	for _, e := range t.Entries {
		if e.Call != nil {
			out.Calls = append(out.Calls, exportedCall{e.Call, e.Time})
			continue
		}
		m, _ := messageOf(e)
		out.Messages = append(out.Messages, exportedMessage{
			m, e.Reasoning(), cmp.Or(e.Lane, t.Agent), e.Parent, e.Time, slices.Contains(t.Superseded, e.Seq),
		})
	}
	return out
}
