package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

const (
	cachedSchemas = 1024
	// maxExpansion bounds a page's schema with every $ref written out.
	maxExpansion = 20_000
	maxFaults    = 50
)

// schema is a compiled JSON Schema.
type schema struct {
	compiled *jsonschema.Schema
	ofObject bool
	// bounded says that validation takes time linear in the value.
	bounded bool
}

// schemas caches compiled schemas by their text, which is how calls keep them.
type schemas struct{ cache *lru.Cache[string, *schema] }

func newSchemas() *schemas {
	cache, _ := lru.New[string, *schema](cachedSchemas) // fails only for a size below 1
	return &schemas{cache}
}

func (s *schemas) compile(text json.RawMessage) (*schema, error) {
	if found, ok := s.cache.Get(string(text)); ok {
		return found, nil
	}
	compiled, err := compileSchema(text)
	if err == nil {
		s.cache.Add(string(text), compiled)
	}
	return compiled, err
}

// compileUntrusted also refuses a schema that could keep the validator busy for ever.
func (s *schemas) compileUntrusted(text json.RawMessage) (*schema, error) {
	compiled, err := s.compile(text)
	if err == nil && !compiled.bounded {
		return nil, fmt.Errorf(`a page's schema may use only "$ref": "#/…" references, without cycles, that expand to at most %d values`, maxExpansion)
	}
	return compiled, err
}

// validate returns an error that lists each fault of a valid JSON value with its path.
func (s *schemas) validate(text, value json.RawMessage) error {
	if absent(text) {
		return nil
	}
	found, err := s.compile(text)
	if err != nil {
		return err
	}
	// Numbers become floats here: as exact fractions, 1e999999 would cost megabytes.
	var instance any
	if decode(value, &instance) != nil {
		return errors.New("it holds a number that is out of range")
	}
	return explain(found.compiled.Validate(instance))
}

func compileSchema(text json.RawMessage) (*schema, error) {
	var doc any
	if err := decode(text, &doc); err != nil {
		return nil, err
	}
	const location = "errand:///schema.json"
	c := jsonschema.NewCompiler()
	c.UseLoader(jsonschema.SchemeURLLoader{}) // the default one reads file:// references
	if err := c.AddResource(location, doc); err != nil {
		return nil, err
	}
	compiled, err := c.Compile(location)
	if invalid, ok := errors.AsType[*jsonschema.SchemaValidationError](err); ok {
		return nil, explain(invalid.Err)
	} else if err != nil {
		return nil, errors.New(strings.ReplaceAll(err.Error(), location, ""))
	}
	object, _ := doc.(map[string]any)
	budget := maxExpansion
	return &schema{compiled: compiled, ofObject: object["type"] == "object", bounded: expands(doc, doc, &budget, true)}, nil
}

// expands walks node with its references written out, and reports whether the budget lasted.
func expands(root, node any, budget *int, top bool) bool {
	if *budget--; *budget < 0 {
		return false
	}
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			if !expands(root, item, budget, false) {
				return false
			}
		}
	case map[string]any:
		for name, child := range node {
			if text, ok := child.(string); ok {
				rebases := !top && (name == "$id" || name == "id" && node["$schema"] != nil)
				if rebases || name == "$dynamicRef" || name == "$recursiveRef" {
					return false
				}
				if name == "$ref" {
					if child = resolve(root, text); child == nil {
						return false
					}
				}
			}
			if !expands(root, child, budget, false) {
				return false
			}
		}
	}
	return true
}

// resolve follows a "#/…" JSON pointer, or returns nil.
func resolve(node any, ref string) any {
	ref, _ = url.PathUnescape(ref)
	path, ok := strings.CutPrefix(ref, "#/")
	if !ok {
		return nil
	}
	for name := range strings.SplitSeq(path, "/") {
		switch parent := node.(type) {
		case map[string]any:
			node = parent[strings.ReplaceAll(strings.ReplaceAll(name, "~1", "/"), "~0", "~")]
		case []any:
			i, err := strconv.Atoi(name)
			if err != nil || i < 0 || i >= len(parent) {
				return nil
			}
			node = parent[i]
		default:
			return nil
		}
	}
	return node
}

func explain(err error) error {
	root, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return err
	}
	var faults []string
	count, english := 0, message.NewPrinter(language.English)
	var collect func(*jsonschema.ValidationError)
	collect = func(e *jsonschema.ValidationError) {
		for _, cause := range e.Causes {
			collect(cause)
		}
		if len(e.Causes) == 0 {
			if count++; count <= maxFaults {
				path := "/" + strings.Join(e.InstanceLocation, "/")
				faults = append(faults, "at "+clip(path, 200)+": "+clip(e.ErrorKind.LocalizedString(english), 300))
			}
		}
	}
	collect(root)
	if count > maxFaults {
		faults = append(faults, fmt.Sprintf("and %d more", count-maxFaults))
	}
	return errors.New(strings.Join(faults, "; "))
}
