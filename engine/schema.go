package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

const (
	cachedSchemaBytes = 32 << 20
	maxFaults         = 50
)

// schema is a compiled JSON Schema.
type schema struct {
	survey
	compiled *jsonschema.Schema
	size     int
	ofObject bool
}

// weight is about how many bytes the schema takes.
func (s *schema) weight() int { return 8*s.size + 1024*s.subschemas + 64*s.patternSteps }

// schemas caches compiled schemas by their text, which is how calls keep them.
type schemas struct {
	cache *cache[string, *schema]
	// compiling makes pages' new schemas take turns, so that a flood of them keeps one core busy and no more.
	compiling sync.Mutex
}

func newSchemas() *schemas { return &schemas{cache: newCache[string, *schema](cachedSchemaBytes)} }

func (s *schemas) compile(text json.RawMessage) (*schema, error) { return s.find(text, true) }

// compileUntrusted also refuses a schema that would keep the server busy.
func (s *schemas) compileUntrusted(text json.RawMessage) (*schema, error) { return s.find(text, false) }

func (s *schemas) find(text json.RawMessage, trusted bool) (found *schema, err error) {
	found, ok := s.cache.get(string(text))
	if !ok && !trusted {
		s.compiling.Lock()
		defer s.compiling.Unlock()
		found, ok = s.cache.get(string(text))
	}
	if !ok {
		if found, err = compileSchema(text, trusted); err != nil {
			return nil, err
		}
		s.cache.put(string(text), found)
	}
	if !trusted {
		err = found.verdict()
	}
	return found, err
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
	if !found.affordable(instance, len(value)) {
		return errors.New("checking it against the schema would take too long; the value or the schema must be simpler")
	}
	return explain(found.compiled.Validate(instance))
}

func compileSchema(text json.RawMessage, trusted bool) (*schema, error) {
	var doc any
	if err := decode(text, &doc); err != nil {
		return nil, err
	}
	object, _ := doc.(map[string]any)
	s := &schema{survey: survey{stepsOf: map[string]int{}}, size: len(text), ofObject: object["type"] == "object"}
	if s.walk(doc); !trusted && s.verdict() != nil {
		return nil, s.verdict()
	}
	const location = "errand:///schema.json"
	c := jsonschema.NewCompiler()
	c.UseLoader(jsonschema.SchemeURLLoader{}) // the default one reads file:// references
	c.UseRegexpEngine(compilePattern)
	err := c.AddResource(location, doc)
	if err == nil {
		s.compiled, err = c.Compile(location)
	}
	if invalid, ok := errors.AsType[*jsonschema.SchemaValidationError](err); ok {
		return nil, explain(invalid.Err)
	} else if err != nil {
		return nil, errors.New(clip(strings.ReplaceAll(err.Error(), location, ""), 300))
	}
	if !s.affordable(map[string]any{}, 0) {
		return nil, errors.New("its references go round in a circle, or multiply without end")
	}
	return s, nil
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
	slices.Sort(faults) // the validator goes through an object's members in any order
	if count > maxFaults {
		faults = append(faults, fmt.Sprintf("and %d more", count-maxFaults))
	}
	return errors.New(strings.Join(faults, "; "))
}
