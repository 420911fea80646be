package console

import (
	"errors"
	"mime"
	"net/http"

	"github.com/errand-chat/errand/internal/server/scenario"
)

// saveScenario sends a thread as a file for errand test.
func (c *console) saveScenario(w http.ResponseWriter, r *http.Request) {
	key := keyIn(r)
	text, err := scenario.Save(r.Context(), c.Store, key)
	if errors.Is(err, scenario.ErrUnsavable) {
		c.showProblem(w, r, http.StatusUnprocessableEntity, "This thread "+err.Error()+".")
		return
	}
	if err != nil {
		c.showError(w, r, err)
		return
	}
	w.Header().Set("Content-Type", "application/yaml")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": key.Thread + ".yaml"}))
	_, _ = w.Write(text) //nolint:gosec // it is a download, never a page; a reader who has left needs no answer
}
