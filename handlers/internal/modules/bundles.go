package modules

import (
	"slices"
	"strings"

	"github.com/errand-chat/errand/static"
)

// smallSet names the modules in static/js/module-sets/small.js.
func smallSet() []string {
	return []string{"copyToClipboard.js", "pickFile.js", "readSelectedText.js", "setTheme.js"}
}

// Bundled points the ready-made modules of a list at one file that holds them all, if there are several.
func Bundled(list []Module, base string) []Module {
	count, bundle := 0, "small.js"
	for _, module := range list {
		if !module.readyMade {
			continue
		}
		count++
		if !slices.Contains(smallSet(), module.Name) {
			bundle = "all.js"
		}
	}
	if count < 2 {
		return list
	}
	bundled := slices.Clone(list)
	for i, module := range list {
		if module.readyMade {
			bundled[i].URL = base + "static/js" + static.Stamp() + "/module-sets/" + bundle
			bundled[i].Export = strings.TrimSuffix(module.Name, ".js")
		}
	}
	return bundled
}
