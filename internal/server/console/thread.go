package console

import (
	"net/http"
	"net/url"

	"github.com/errand-chat/errand/engine"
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
	events, err := engine.Log(r.Context(), c.Store, key)
	if err != nil {
		c.showError(w, r, err)
		return
	}
	c.show(w, r, "Thread", "/threads", threadPage(key, events, c.threadActions(key)))
}

// An action is a link at the top of a thread's page.
type action struct{ name, href string }

func (c *console) threadActions(key engine.Key) []action {
	var actions []action
	actions = append(actions, action{"This user's threads", "/threads?" + url.Values{"owner": {key.Owner}}.Encode()})
	return actions
}
