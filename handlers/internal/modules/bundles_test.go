package modules

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/errand-chat/errand/static"
)

func TestEachReadyMadeModuleIsInItsBundle(t *testing.T) {
	for _, name := range ReadyMade() {
		list := []Module{{Name: name + ".js", readyMade: true}, {Name: "setTheme.js", readyMade: true}, {Name: "own.js", URL: "/own.js"}}
		bundled := Bundled(list, "/")
		source, err := fs.ReadFile(static.FS(), strings.Replace(bundled[0].URL, "/static/js"+static.Stamp(), "js", 1))
		if err != nil || !strings.Contains(string(source), " as "+bundled[0].Export) || bundled[0].Export != name {
			t.Errorf("%+v does not hold %s: %v", bundled[0], name, err)
		}
		if bundled[2] != list[2] {
			t.Errorf("the operator's module became %+v", bundled[2])
		}
	}
}
