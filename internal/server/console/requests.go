package console

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/server/debugging"
)

// showRequests lists the recorded requests: all, those of a thread, or the one that began in a given millisecond.
func (c *console) showRequests(w http.ResponseWriter, r *http.Request) {
	requests, err := c.Development.Recorder.Requests(r.Context())
	if err != nil {
		c.showError(w, r, err)
		return
	}
	key, began := keyIn(r), r.URL.Query().Get("began")
	requests = slices.DeleteFunc(requests, func(req debugging.Request) bool {
		return key.Thread != "" && req.Key != key || began != "" && strconv.FormatInt(req.Began.UnixMilli(), 10) != began
	})
	if began != "" && len(requests) == 1 {
		http.Redirect(w, r, requestPath(&requests[0]), http.StatusSeeOther)
		return
	}
	c.show(w, r, "Model requests", "/requests", requestsPage(key, requests))
}

func requestPath(req *debugging.Request) string { return "/request?id=" + strconv.Itoa(req.ID) }

// usePath leads to the request that a timeline's record is of.
func usePath(key engine.Key, use *engine.ModelUse) string {
	return fmt.Sprintf("/requests?%s&began=%d", threadQuery(key), use.Began.UnixMilli())
}

// findRequest returns the one that a URL names, or else says why not and returns nil.
func (c *console) findRequest(w http.ResponseWriter, r *http.Request) *debugging.Request {
	requests, err := c.Development.Recorder.Requests(r.Context())
	if err != nil {
		c.showError(w, r, err)
		return nil
	}
	id := r.URL.Query().Get("id")
	i := slices.IndexFunc(requests, func(req debugging.Request) bool { return strconv.Itoa(req.ID) == id })
	if i < 0 {
		c.showProblem(w, r, http.StatusNotFound, "That request is not in memory. Newer ones have taken its place, its thread was deleted, or the server has restarted.")
		return nil
	}
	return &requests[i]
}

func (c *console) showRequest(w http.ResponseWriter, r *http.Request) {
	if req := c.findRequest(w, r); req != nil {
		c.show(w, r, "Model request", "/requests", requestPage(req))
	}
}

// sendRequestBody sends an attempt's body byte for byte, but for its keys.
func (c *console) sendRequestBody(w http.ResponseWriter, r *http.Request) {
	req := c.findRequest(w, r)
	if req == nil {
		return
	}
	number, _ := strconv.Atoi(r.URL.Query().Get("attempt")) // what is no number is no attempt
	if number < 1 || number > len(req.Attempts) {
		c.showProblem(w, r, http.StatusNotFound, "The request has no such attempt.")
		return
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = io.WriteString(w, req.Attempts[number-1].Body) // the reader may have gone
}

func purposeOf(req *debugging.Request) string {
	if req.ForSummary {
		return "Summary"
	}
	return "Reply"
}

// lastStatus returns that of the request's last attempt, if it has had an answer.
func lastStatus(req *debugging.Request) string {
	if n := len(req.Attempts); n > 0 && req.Attempts[n-1].Response != nil {
		return req.Attempts[n-1].Response.Status
	}
	return ""
}

func headerLines(header http.Header) string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(header)) {
		lines = append(lines, name+": "+strings.Join(header[name], ", "))
	}
	return strings.Join(lines, "\n")
}

// declarerOf says who has declared a tool.
func declarerOf(tool engine.OfferedTool) string {
	switch {
	case tool.BuiltIn:
		return "Built in"
	case tool.ByPage:
		return "The page"
	case strings.HasPrefix(tool.Source, "MCP"):
		return "Its server"
	default:
		return "The config"
	}
}

// serverHandlerOf says what runs a tool that is not a client tool.
func serverHandlerOf(tool engine.OfferedTool) string {
	switch {
	case tool.Source != "":
		return tool.Source
	case tool.Kind == engine.CallKindQuestion:
		return "The user answers"
	case tool.Kind == engine.CallKindDelegation:
		return "The agent " + strings.TrimPrefix(tool.Name, engine.DelegatePrefix)
	default:
		return "A function in the server"
	}
}
