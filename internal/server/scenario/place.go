package scenario

import (
	"fmt"
	"strings"

	"github.com/errand-chat/errand/internal/shared/yamlfile"
)

// A place is where a value stands in its file.
type place struct {
	file *yamlfile.File
	path string
}

func (p place) key(name string) place {
	return place{p.file, strings.TrimPrefix(p.path+"."+name, ".")}
}

// item returns the place of an item in the list under a key.
func (p place) item(list string, i int) place { return p.key(fmt.Sprintf("%s[%d]", list, i)) }

func (p place) has(key string) bool { return p.file.Has(p.key(key).path) }

func (p place) errorf(format string, args ...any) error {
	return p.file.Errorf(p.path, format, args...)
}

// String returns the file with the line.
func (p place) String() string { return p.file.Where(p.path) }
