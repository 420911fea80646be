package demo

import (
	"embed"
	"html/template"
	"io/fs"
	"net/http"

	"github.com/errand-chat/errand/static"
)

//go:embed index.html site
var files embed.FS

// Handler serves the editor at / and its files under /demo/. With offline, the
// page says that the model is not an LLM.
func Handler(offline bool) http.Handler {
	page := template.Must(template.ParseFS(files, "index.html"))
	site, _ := fs.Sub(files, "site") // The name is valid.

	mux := http.NewServeMux()
	mux.Handle("GET /demo/", http.StripPrefix("/demo", static.Serve(site)))
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Cache-Control", "no-cache")
		_ = page.Execute(w, struct{ Offline bool }{offline}) // It fails only when the client has gone.
	})
	return mux
}
