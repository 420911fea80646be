// Package yamlfile reads the YAML files that people write into structs with yaml tags. It refuses
// unknown keys and values of the wrong type. Each error names its line and how to fix it.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A Kind is what errors say of one kind of file.
type Kind struct {
	// Name is such as "config file".
	Name     string
	MaxBytes int
	// IfMissing and IfEmpty say what to do then.
	IfMissing, IfEmpty string
	// Cautious refuses valid YAML that seldom means what its writer meant.
	Cautious bool
}

// A File knows where each of a file's values was written. A place is such as agents[0].tools[1].
type File struct {
	path  string
	lines map[string]int
}

// Load fills the struct that into points to.
func (k Kind) Load(path string, into any) (File, error) {
	in, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return File{}, fmt.Errorf("the %s %s does not exist; %s", k.Name, path, k.IfMissing)
	} else if err != nil {
		return File{}, err
	}
	defer in.Close()
	data, err := io.ReadAll(io.LimitReader(in, int64(k.MaxBytes)+1))
	if err != nil {
		return File{}, err
	}
	return k.Parse(path, data, into)
}

// Parse is [Kind.Load] for a file that has been read.
func (k Kind) Parse(path string, data []byte, into any) (File, error) {
	f := File{path: path, lines: map[string]int{}}
	if len(data) > k.MaxBytes {
		return f, f.Errorf("", "a %s is at most %d MiB", k.Name, k.MaxBytes>>20)
	}
	var root *yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var doc yaml.Node
		err := decoder.Decode(&doc)
		if errors.Is(err, io.EOF) {
			break
		} else if err == nil {
			// Decoding refuses repeated keys, and aliases that loop or multiply, before anything walks them.
			err = doc.Decode(new(any))
		}
		switch {
		case err != nil:
			return f, f.Errorf("", "%s", explainYAML(err, data))
		case isNull(doc.Content[0]):
		case root != nil:
			return f, f.Errorf("", "line %d begins a second document; remove the --- line", doc.Line)
		default:
			root = doc.Content[0]
		}
	}
	if root == nil {
		return f, f.Errorf("", "the file is empty; %s", k.IfEmpty)
	}
	if k.Cautious {
		if err := f.findTrap(root); err != nil {
			return f, err
		}
	}
	err := f.read(root, reflect.ValueOf(into).Elem(), "")
	return f, err
}

func explainYAML(err error, data []byte) string {
	text := strings.Join(strings.Fields(strings.NewReplacer("yaml: ", "", "unmarshal errors:", "").Replace(err.Error())), " ")
	// What the eye misses in a file that was pasted from somewhere.
	for _, hint := range [][2]string{
		{"\n\t", "indent with spaces, not tabs"},
		{"\u00a0", "replace the no-break spaces with plain ones"},
		{"```", "remove any ``` lines around the file"},
	} {
		if bytes.Contains(data, []byte(hint[0])) {
			text += "; " + hint[1]
		}
	}
	if strings.Contains(text, "UTF-8") {
		text += "; save the file as UTF-8"
	}
	return text
}

// Has reports whether the file has the place, also with an empty value.
func (f *File) Has(place string) bool { return f.lines[place] > 0 }

// Where returns the path with a place's line. A key that is missing has its parent's line.
func (f *File) Where(place string) string {
	for parent := place; parent != ""; parent = parent[:max(0, strings.LastIndexAny(parent, ".["))] {
		if f.Has(parent) {
			return fmt.Sprintf("%s:%d", f.path, f.lines[parent])
		}
	}
	return f.path
}

// Errorf returns an error about a place.
func (f *File) Errorf(place, format string, args ...any) error {
	where := f.Where(place)
	if place != "" {
		where += ": " + place
	}
	return fmt.Errorf("%s: %w", where, fmt.Errorf(format, args...))
}

// Resolve makes a path relative to the file.
func (f *File) Resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(f.path), path)
}
