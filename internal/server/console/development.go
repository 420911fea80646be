package console

import (
	"net/http"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/server/debugging"
)

// Development is what the pages of --dev need.
type Development struct {
	Recorder *debugging.Recorder
	Pages    *debugging.Pages
}

func (c *console) addDevelopmentRoutes(mux *http.ServeMux) {
	if c.Development == nil {
		return
	}
	mux.HandleFunc("GET /requests", c.showRequests)
	mux.HandleFunc("GET /request", c.showRequest)
	mux.HandleFunc("GET /request/body", c.sendRequestBody)
	mux.HandleFunc("GET /pages", c.showOpenPages)
	mux.HandleFunc("GET /call", c.showCallForm)
	mux.HandleFunc("POST /call", c.makeCall)
	mux.HandleFunc("GET /call/state", c.sendCallState)
}

func (c *console) developmentSections() []section {
	if c.Development == nil {
		return nil
	}
	return []section{{"Requests", "/requests"}, {"Open pages", "/pages"}}
}

func (c *console) developmentActions(key engine.Key) []action {
	if c.Development == nil {
		return nil
	}
	return []action{{"Model requests", "/requests?" + threadQuery(key)}}
}
