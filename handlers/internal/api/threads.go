package api

import (
	"mime"
	"net/http"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers/internal/reply"
	"github.com/errand-chat/errand/handlers/internal/request"
)

type threadSummary struct {
	ID        string        `json:"id"`
	Agent     string        `json:"agent"`
	Title     string        `json:"title"`
	Status    engine.Status `json:"status"`
	NeedsUser bool          `json:"needsUser"`
	Updated   time.Time     `json:"updated"`
	Seq       uint64        `json:"seq"`
}

func summarize(t engine.Thread) threadSummary {
	return threadSummary{t.Thread, t.Agent, t.Title, t.Status, t.NeedsUser(), t.Updated, t.Seq}
}

func (a *API) listThreads(c echo.Context) error {
	query, err := request.ThreadQuery(c)
	if err != nil {
		return err
	}
	threads, cursor, err := a.Engine.Threads(c.Request().Context(), request.User(c), query)
	if err != nil {
		return err
	}
	answer := struct {
		Threads []threadSummary `json:"threads"`
		Cursor  string          `json:"cursor,omitzero"`
	}{Cursor: cursor}
	for _, t := range threads {
		answer.Threads = append(answer.Threads, summarize(t))
	}
	return reply.JSON(c, answer)
}

func (a *API) getThread(c echo.Context) error {
	turns, err := request.Number(c, "turns")
	if err != nil {
		return err
	}
	before, err := request.Number(c, "before")
	if err != nil {
		return err
	}
	stretch := engine.Stretch{Turns: int(turns), Before: before} //nolint:gosec // it fits
	t, err := a.Engine.Transcript(c.Request().Context(), request.User(c), c.Param("thread"), stretch)
	if err != nil {
		return err
	}
	answer := struct {
		threadSummary
		Messages []messageJSON  `json:"messages"`
		Calls    []*engine.Call `json:"calls"`
		Error    string         `json:"error,omitzero"`
		Usage    engine.Usage   `json:"usage"`
		Before   uint64         `json:"before,omitzero"`
	}{threadSummary: summarize(t.Thread), Error: t.Error, Usage: t.Usage, Before: t.Before}
	for _, e := range t.Entries {
		if e.Call != nil {
			answer.Calls = append(answer.Calls, e.Call)
		} else if m, ok := messageOf(e); ok && e.Parent == "" {
			answer.Messages = append(answer.Messages, m.rated(t.Ratings))
		}
	}
	return reply.JSON(c, answer)
}

func (a *API) getCall(c echo.Context) error {
	call, err := a.Engine.Call(c.Request().Context(), request.User(c), c.Param("thread"), c.Param("call"))
	if err != nil {
		return err
	}
	return reply.JSON(c, call)
}

func (a *API) deleteThread(c echo.Context) error {
	if err := a.Engine.Delete(c.Request().Context(), request.User(c), c.Param("thread")); err != nil {
		return err
	}
	return reply.JSON(c, struct{}{})
}

// getFile shows only raster images in place. Anything else is a download that
// no browser will take for a page or a script, whatever it holds.
func (a *API) getFile(c echo.Context) error {
	f, err := a.Engine.File(c.Request().Context(), request.User(c), c.Param("thread"), c.Param("file"))
	if err != nil {
		return err
	}
	disposition, mediaType := "attachment", "application/octet-stream"
	switch engine.KindOfFile(f.Type) {
	case engine.FileImage:
		disposition, mediaType = "inline", f.Type
	case engine.FileText:
		mediaType = "text/plain"
		if utf8.Valid(f.Data) {
			mediaType += "; charset=utf-8"
		}
	case engine.FilePDF:
		mediaType = f.Type
	case engine.FileOther:
	}
	header := c.Response().Header()
	header.Set("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": f.Name}))
	header.Set("Content-Security-Policy", "default-src 'none'; sandbox")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Content-Length", strconv.Itoa(len(f.Data)))
	return c.Blob(http.StatusOK, mediaType, f.Data)
}
