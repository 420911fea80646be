package handlers

import (
	"net/http"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/labstack/echo/v4"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers/internal/request"
)

// A PageReport is what an open chat page says of itself to [Options.OnPage]. Only its size has been checked.
type PageReport struct {
	// ID is random, and new with each load of the page. Closed says that the page is going.
	ID     string `json:"id"`
	Closed bool   `json:"closed"`
	// Agent and Thread are those that it displays. The thread may have yet to be made.
	Agent  string `json:"agent"`
	Thread string `json:"thread"`
	// Host is the origin of the page that embeds the chat, if one does. Scope and Place are then as in an [engine.Send].
	Host  string        `json:"host"`
	Scope string        `json:"scope"`
	Place *engine.Place `json:"page"`
	// Tools are those that it declares.
	Tools    []engine.PageTool `json:"tools"`
	Handlers []PageHandler     `json:"handlers"`
	// LeftOut names the tools whose declaration has a mistake.
	LeftOut []string `json:"leftOut"`
	// HandlesAll says that the host page takes the calls that have no handler.
	HandlesAll bool `json:"handlesAll"`
}

// A PageHandler says what runs a tool's calls in a page.
type PageHandler struct {
	Tool string `json:"tool"`
	// From is "host", "pilot" or "module". A module also has its name and URL.
	From   string `json:"from"`
	Module string `json:"module"`
	URL    string `json:"url"`
}

const maxReportBytes = 1 << 20

func takeReport(onPage func(engine.User, PageReport)) echo.HandlerFunc {
	return func(c echo.Context) error {
		var report PageReport
		body := http.MaxBytesReader(c.Response().Writer, c.Request().Body, maxReportBytes)
		if err := json.UnmarshalRead(body, &report, json.MatchCaseInsensitiveNames(true), jsontext.AllowInvalidUTF8(true)); err != nil {
			return engine.Errorf(engine.ErrInvalid, "the body is not a page's report of at most %d bytes", maxReportBytes)
		}
		onPage(request.User(c), report)
		return c.NoContent(http.StatusNoContent)
	}
}
