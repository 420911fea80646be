package errand_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/errand-chat/errand/config"
	"github.com/errand-chat/errand/internal/testkit/doctest"
)

// projectFiles returns the text of each file with one of the extensions, by path. It leaves out what is vendored or generated.
func projectFiles(t *testing.T, extensions ...string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		isHidden := path != "." && strings.HasPrefix(entry.Name(), ".")
		if entry.IsDir() && (isHidden || slices.Contains([]string{"node_modules", "vendor", "dist", "bin", "testdata"}, entry.Name())) {
			return filepath.SkipDir
		}
		if !entry.IsDir() && slices.Contains(extensions, filepath.Ext(path)) {
			files[filepath.ToSlash(path)] = doctest.Read(t, path)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

var (
	codeSpan      = regexp.MustCompile("`([^`\n]+)`")
	markdownLink  = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	headingLine   = regexp.MustCompile(`(?m)^#+ (.+)$`)
	notInAnAnchor = regexp.MustCompile(`[^\pL\pN_ -]`)
	pageInCode    = regexp.MustCompile(`docs/[\w-]+\.md(#[\w-]+)?`)
)

// anchors returns the ids that GitHub gives to a page's headings.
func anchors(markdown string) (ids []string) {
	for _, match := range headingLine.FindAllStringSubmatch(doctest.Prose(markdown), -1) {
		words := notInAnAnchor.ReplaceAllString(strings.ToLower(match[1]), "")
		ids = append(ids, strings.ReplaceAll(words, " ", "-"))
	}
	return ids
}

func TestManualLinksResolve(t *testing.T) {
	pages := projectFiles(t, ".md")
	check := func(from, path, anchor string) {
		if _, err := os.Stat(path); err != nil {
			t.Errorf("%s links to %s, which does not exist", from, path)
		} else if anchor != "" && !slices.Contains(anchors(pages[filepath.ToSlash(path)]), anchor) {
			t.Errorf("%s links to %s#%s, which is no heading there", from, path, anchor)
		}
	}
	for page, text := range pages {
		for _, link := range markdownLink.FindAllStringSubmatch(codeSpan.ReplaceAllString(doctest.Prose(text), ""), -1) {
			path, anchor, _ := strings.Cut(link[1], "#")
			if path == "" {
				check(page, page, anchor)
			} else if !strings.Contains(path, "://") {
				check(page, filepath.Join(filepath.Dir(page), path), anchor)
			}
		}
	}
	for file, text := range projectFiles(t, ".go", ".js", ".ts", ".tsx", ".templ", ".html", ".yaml", ".py", ".sh", ".conf") {
		for _, mention := range pageInCode.FindAllString(text, -1) {
			path, anchor, _ := strings.Cut(mention, "#")
			check(file, path, anchor)
		}
	}
}

func TestManualIndexHasEveryPage(t *testing.T) {
	pages := projectFiles(t, ".md")
	for page := range pages {
		if strings.HasPrefix(page, "docs/") && !strings.Contains(pages["README.md"], "("+page+")") {
			t.Errorf("README.md has no link to %s", page)
		}
	}
}

func TestManualQuotesMessagesThatExist(t *testing.T) {
	var sources []string
	for path, text := range projectFiles(t, ".go", ".js") {
		if !strings.HasSuffix(path, "_test.go") && !strings.HasSuffix(path, ".test.js") {
			sources = append(sources, text)
		}
	}
	firstCells := regexp.MustCompile("(?m)^\\| `.*?` \\|").FindAllString(doctest.Read(t, "docs/troubleshooting.md"), -1)
	if len(firstCells) == 0 {
		t.Fatal("the page quotes no message")
	}
	for _, quote := range codeSpan.FindAllStringSubmatch(strings.Join(firstCells, "\n"), -1) {
		// An ellipsis stands for a placeholder, so all of the message is on one line of the source.
		message := regexp.MustCompile(strings.ReplaceAll(regexp.QuoteMeta(strings.Trim(quote[1], "…")), "…", ".+"))
		if !slices.ContainsFunc(sources, message.MatchString) {
			t.Errorf("the product no longer says %q", quote[1])
		}
	}
}

func TestManualConfigsLoad(t *testing.T) {
	for page, text := range projectFiles(t, ".md") {
		if page == "docs/testing.md" {
			continue // Its YAML is scenarios, which e2e plays.
		}
		for _, block := range doctest.Blocks(text) {
			if block.Language != "yaml" || strings.HasPrefix(block.Code, "# errand.yaml, at the end") {
				continue
			}
			path := filepath.Join(t.TempDir(), "errand.yaml")
			if err := os.WriteFile(path, []byte(block.Code), 0o600); err != nil {
				t.Fatal(err)
			}
			if _, err := config.Load(path); err != nil {
				t.Errorf("%s: %v\n%s", page, err, block.Code)
			}
		}
	}
}
