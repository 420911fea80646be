package console

import (
	"net/http"
	"net/url"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/server/report"
)

// threadQuery names a thread in a URL. An owner may hold any character, so it is no part of a path.
func threadQuery(key engine.Key) string {
	return url.Values{"owner": {key.Owner}, "thread": {key.Thread}}.Encode()
}

// keyIn is the reverse of [threadQuery].
func keyIn(r *http.Request) engine.Key {
	query := r.URL.Query()
	return engine.Key{Owner: query.Get("owner"), Thread: query.Get("thread")}
}

func (c *console) showThread(w http.ResponseWriter, r *http.Request) {
	key := keyIn(r)
	page, err := pageIn(r.URL.Query())
	if err != nil {
		c.showProblem(w, r, http.StatusBadRequest, err.Error())
		return
	}
	var entries []*report.Entry
	t, err := engine.LoadThread(r.Context(), c.Store, key)
	if err == nil {
		entries, err = report.ReadTimeline(r.Context(), c.Store, &t)
	}
	if err != nil {
		c.showError(w, r, err)
		return
	}
	shown := newTimeline(&t, entries, page)
	shown.linksRequests = c.Development != nil
	// The title is not the thread's, which the browser's history would keep after an erasure.
	c.show(w, r, "Thread", "/threads", threadPage(shown, c.threadActions(key)))
}

// An action is a link at the top of a thread's page.
type action struct{ name, href string }

func (c *console) threadActions(key engine.Key) []action {
	var actions []action
	actions = append(actions, action{"This user's threads", "/threads?" + url.Values{"owner": {key.Owner}}.Encode()})
	actions = append(actions, action{"Export", "/export?" + threadQuery(key)})
	actions = append(actions, action{"Save as a scenario", "/thread/scenario?" + threadQuery(key)})
	actions = append(actions, c.developmentActions(key)...)
	return actions
}
