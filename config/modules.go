package config

import (
	"fmt"
	"os"
	"slices"

	"github.com/errand-chat/errand/handlers"
)

// modules returns the agents' module sets and then the file's, so that an agent's own handler wins a name.
func (b *builder) modules() (sets []handlers.ModuleSet) {
	for i, a := range b.keys.Agents {
		set := b.moduleSet(fmt.Sprintf("agents[%d].", i), a.Modules, a.ReadyModules)
		set.Agents, set.RequireClaims = b.reaching(a.Slug), a.RequireClaims
		sets = append(sets, set)
	}
	return append(sets, b.moduleSet("", b.keys.Modules, b.keys.ReadyModules))
}

func (b *builder) moduleSet(place, folder string, readyMade []string) handlers.ModuleSet {
	b.checkNames(place+"ready_modules", readyMade, handlers.ReadyMadeModules(), "there is no ready-made module %q")
	if folder == "" {
		return handlers.ModuleSet{ReadyMade: readyMade}
	}
	folder = b.source.Resolve(folder)
	if _, err := os.ReadDir(folder); err != nil {
		b.fail(place+"modules", "%w; name a folder, relative to this file", err)
	}
	return handlers.ModuleSet{ReadyMade: readyMade, Files: os.DirFS(folder)}
}

// reaching returns an agent and all that can delegate to it, since its calls run in their pages.
func (f *File) reaching(slug string) []string {
	found := []string{slug}
	for i := 0; i < len(found); i++ {
		for _, a := range f.keys.Agents {
			if slices.Contains(a.Delegates, found[i]) && !slices.Contains(found, a.Slug) {
				found = append(found, a.Slug)
			}
		}
	}
	return found
}
