// Command bundle builds the folder dist from the folders js and css. `go generate ./static` runs it.
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// entryPoints each become one file, at the same path below dist. They share no chunk:
// a browser never retries a failed import statement, so a file must load whole or not at all.
var entryPoints = []string{
	"js/embed.js", "js/embed-anonymous.js",
	"js/page/main.js", "js/page/embedded.js", "js/features/*.js", "js/modules/*.js", "js/module-sets/*.js",
	"css/page.css", "css/base.css", "css/signin.css", "js/features/*.css",
}

func main() {
	if err := writeDist(); err != nil {
		log.Fatal(err)
	}
}

func writeDist() error {
	files, err := build(".")
	if err != nil {
		return err
	}
	if err := os.RemoveAll("dist"); err != nil {
		return err
	}
	for _, file := range files {
		if err := os.MkdirAll(filepath.Dir(file.Path), 0o750); err != nil {
			return err
		}
		if err := os.WriteFile(file.Path, file.Contents, 0o600); err != nil {
			return err
		}
	}
	return nil
}

// build returns the files that belong in dist, for the sources in folder.
func build(folder string) ([]api.OutputFile, error) {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	options := api.BuildOptions{
		AbsWorkingDir:     folder,
		EntryPoints:       entryPoints,
		Outbase:           ".",
		Outdir:            "dist",
		Bundle:            true,
		Format:            api.FormatESModule,
		Target:            api.ES2023,
		Charset:           api.CharsetUTF8,
		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
		MinifySyntax:      true,
		TsconfigRaw:       "{}", // the repository's is for type checks, and must not change the output
		Plugins:           []api.Plugin{{Name: "element-css", Setup: loadElementCSS}},
		Define:            map[string]string{"import.meta.development": "false"},
	}
	files, err := bundle(options)
	if err != nil {
		return nil, err
	}
	// The page's scripts are built a second time for --dev, so that the first hold not a byte of that.
	options.EntryPoints = []string{"js/page/main.js", "js/page/embedded.js"}
	options.Outbase, options.Outdir = "js/page", "dist/js/development"
	options.Define["import.meta.development"] = "true"
	forDevelopment, err := bundle(options)
	return append(files, forDevelopment...), err
}

func bundle(options api.BuildOptions) ([]api.OutputFile, error) {
	result := api.Build(options)
	if problems := slices.Concat(result.Errors, result.Warnings); len(problems) > 0 {
		return nil, errors.New(strings.Join(api.FormatMessages(problems, api.FormatMessagesOptions{}), ""))
	}
	return result.OutputFiles, nil
}

// loadElementCSS lets the element import its stylesheet as minified text.
func loadElementCSS(plugin api.PluginBuild) {
	plugin.OnLoad(api.OnLoadOptions{Filter: `element\.css$`}, func(file api.OnLoadArgs) (api.OnLoadResult, error) {
		source, err := os.ReadFile(file.Path)
		css := api.Transform(string(source), api.TransformOptions{Loader: api.LoaderCSS, MinifyWhitespace: true, MinifySyntax: true})
		text := strings.TrimSpace(string(css.Code))
		return api.OnLoadResult{Contents: &text, Loader: api.LoaderText, Errors: css.Errors, Warnings: css.Warnings}, err
	})
}
