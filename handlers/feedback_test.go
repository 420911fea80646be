package handlers_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/errand-chat/errand/handlers"
)

func TestFeedback(t *testing.T) {
	const path = "/api/threads/t/feedback"
	r := newRig(t, handlers.Options{})
	ada := r.as("ada")
	ada.follow("messages", script(`say "Hello."`))
	var thread struct {
		Seq      uint64
		Messages []struct{ Seq uint64 }
	}
	ada.get("/api/threads/t").into(&thread)
	answer := thread.Messages[1].Seq
	events := ada.watch(fmt.Sprint("/api/threads/t/events?after=", thread.Seq))

	r.as("bob").do("POST", path, fields{"seq": answer, "rating": "bad"}).want(404)
	ada.do("POST", path, fields{"seq": 1, "rating": "bad"}).want(400, "only an answer")
	ada.do("POST", path, fields{"seq": answer}).want(400, "good")
	ada.do("POST", path, fields{"rating": "bad"}).want(400, "seq")
	ada.do("POST", path, fields{"seq": answer, "rating": "bad", "comment": strings.Repeat("x", 9000)}).want(413, "a comment")

	ada.do("POST", path, fields{"seq": answer, "rating": "bad", "comment": "```\n# Curt"}).want(200, `"status":"done"`)
	events.until("feedback")
	const rated = `"rating":"bad","comment":"` + "```" + `\n# Curt"`
	ada.get("/api/threads/t").want(200, rated)
	ada.get("/api/threads/t/export?format=json").want(200, rated)
	ada.get("/api/threads/t/export").want(200, "rated this answer bad", "````text\n```\n# Curt\n````")

	ada.do("POST", path, fields{"seq": answer, "rating": "none"}).want(200)
	same(t, strings.Contains(ada.get("/api/threads/t").body, "rating"), false)
}
