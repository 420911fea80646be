package config

import (
	"os"

	"github.com/errand-chat/errand/views"
)

type ui struct {
	views.Options  `yaml:",inline"`
	LogoPath       string `yaml:"logo"`
	StylesheetPath string `yaml:"stylesheet"`
}

// ui returns the chat page's options, with the files that they name read in.
func (b *builder) ui() views.Options {
	given := b.keys.UI
	given.Logo = b.content("ui.logo", given.LogoPath)
	given.Stylesheet = b.content("ui.stylesheet", given.StylesheetPath)
	return given.Options
}

func (b *builder) content(place, path string) []byte {
	if path == "" {
		return nil
	}
	content, err := os.ReadFile(b.source.Resolve(path))
	if err != nil {
		b.fail(place, "%w; the path is relative to the config file", err)
	}
	return content
}
