package demo

import (
	"embed"
	"io/fs"
	"net/http"
	"strings"

	"github.com/errand-chat/errand/static"
)

//go:embed site
var embedded embed.FS

// Handler serves the editor at / and its files under /demo/.
func Handler() http.Handler {
	site, _ := fs.Sub(embedded, "site") // The name is valid.
	files := static.Serve(site)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r = r.Clone(r.Context())
		if r.URL.Path = strings.TrimPrefix(r.URL.Path, "/demo"); r.URL.Path == "/" {
			r.URL.Path = "/index.html"
		}
		files.ServeHTTP(w, r)
	})
}
