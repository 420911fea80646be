package handlers_test

import (
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/golang-jwt/jwt/v5"

	"github.com/errand-chat/errand/handlers"
)

func folder(names ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for _, name := range names {
		files[name] = &fstest.MapFile{Data: []byte("// " + name)}
	}
	return files
}

// modules returns the names that an agent's page loads, and their URLs.
func (v visitor) modules(prefix, agent string) (string, []string) {
	v.t.Helper()
	var answer struct{ Modules []struct{ Name, URL string } }
	v.get(prefix + "/api/agents/" + agent + "/modules").want(200).into(&answer)
	var names, urls []string
	for _, m := range answer.Modules {
		names, urls = append(names, m.Name), append(urls, m.URL)
	}
	return strings.Join(names, ","), urls
}

func TestModulesAreListedAndServed(t *testing.T) {
	files := folder("b.js", "A 100% #1;é.JS", "notes.txt", ".hidden.js", "lib/help.js", "dir.js/inner.js")
	r := newRig(t, handlers.Options{Modules: []handlers.ModuleSet{
		{Files: files, ReadyMade: []string{"setTheme"}}, {Files: files, ReadyMade: []string{"setTheme"}},
	}})
	for _, prefix := range []string{"", "/under"} {
		names, urls := r.as("ada").modules(prefix, "main")
		same(t, names, "A 100% #1;é.JS,b.js,setTheme.js")
		for _, url := range urls {
			same(t, strings.HasPrefix(url, prefix+"/"), true)
			same(t, r.nobody().get(url).want(200).header.Get("Content-Type"), "text/javascript; charset=utf-8")
		}
		r.nobody().get(path.Dir(urls[1])+"/lib/help.js").want(200, "// lib/help.js")
	}
}

func TestModulesAreReadAfresh(t *testing.T) {
	files := folder("a.js")
	r := newRig(t, handlers.Options{Modules: []handlers.ModuleSet{{Files: files}}})
	_, urls := r.as("ada").modules("", "main")
	cached := r.nobody().with("If-None-Match", r.nobody().get(urls[0]).header.Get("ETag"))
	cached.get(urls[0]).want(304)

	files["a.js"], files["b.js"] = &fstest.MapFile{Data: []byte("changed")}, &fstest.MapFile{}
	cached.get(urls[0]).want(200, "changed")
	names, _ := r.as("ada").modules("", "main")
	same(t, names, "a.js,b.js")
}

func TestModulesFolderServesOnlyItsScripts(t *testing.T) {
	files, _ := folder("tools/a.js", "tools/errand.yaml", "tools/key.json", "tools/.env.js", "tools/.git/x.js", "outside.js").Sub("tools")
	r := newRig(t, handlers.Options{Modules: []handlers.ModuleSet{{Files: files}}})
	_, urls := r.as("ada").modules("", "main")
	for _, name := range []string{"", "errand.yaml", "key.json", ".env.js", "%2eenv.js", ".git/x.js", "%2e%2e/outside.js", "..%2foutside.js", "..%5coutside.js", "gone.js"} {
		r.nobody().get(path.Dir(urls[0]) + "/" + name).want(404)
	}
}

func TestModulesKeepAccessRules(t *testing.T) {
	r := newRig(t, handlers.Options{Modules: []handlers.ModuleSet{
		{Files: folder("all.js")},
		{Files: folder("paid.js"), RequireClaims: map[string]string{"plan": "pro"}},
		{Files: folder("other.js"), Agents: []string{"other"}},
	}})
	r.nobody().get("/api/agents/main/modules").want(401)
	r.as("ada").get("/api/agents/unknown/modules").want(404)
	names, _ := r.holding(signed(jwt.MapClaims{"plan": "pro"})).modules("", "main")
	same(t, names, "all.js,paid.js")

	names, urls := r.as("ada").modules("", "main")
	same(t, names, "all.js")
	pass := path.Base(path.Dir(urls[0]))
	for _, url := range []string{"/modules/1/" + pass + "/paid.js", "/modules/0/guess/all.js", "/modules/9/" + pass + "/all.js", "/modules/all.js"} {
		r.as("ada").get(url).want(404)
	}
}

func TestUnknownReadyMadeModuleStopsTheStart(t *testing.T) {
	_, err := handlers.New(handlers.Options{Engine: newRig(t, handlers.Options{}).engine, Modules: []handlers.ModuleSet{{ReadyMade: []string{"paste"}}}})
	if err == nil || !strings.Contains(err.Error(), `"paste"`) || !strings.Contains(err.Error(), "copyToClipboard") {
		t.Fatalf("got %v", err)
	}
}
