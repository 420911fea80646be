package admin

import (
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/errand-chat/errand/internal/server/sideserver"
)

func TestAnAnswerThatIsCutShortIsAnError(t *testing.T) {
	dir := t.TempDir()
	var listener net.Listener
	if err := viaFolder(dir, func(path string) (err error) {
		listener, err = net.Listen("unix", path)
		return err
	}); err != nil {
		t.Fatal(err)
	}
	defer sideserver.Start(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		_, _ = io.WriteString(w, "{}\n")
		_ = http.NewResponseController(w).Flush()
		panic(http.ErrAbortHandler)
	}))()
	if err := Ask(t.Context(), dir, Request{Op: Export}, io.Discard); err == nil || !strings.Contains(err.Error(), "cut short") {
		t.Errorf("the error is %v", err)
	}
}
