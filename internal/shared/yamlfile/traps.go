package yamlfile

import (
	"fmt"
	"regexp"

	"go.yaml.in/yaml/v3"
)

var (
	numberSign  = regexp.MustCompile(`^#\d`)
	leadingZero = regexp.MustCompile(`^[-+]?0\d+$`)
)

// findTrap refuses the first value that would silently lose a part: Pay invoice #1042, or the postcode 01234.
func (f *File) findTrap(n *yaml.Node) error {
	isUnquoted := n.Kind == yaml.ScalarNode && n.Style == 0
	switch {
	case isUnquoted && numberSign.MatchString(n.LineComment):
		return fmt.Errorf("%s:%d: %q would be read as a comment; put the whole value in quotes, or a space after the #", f.path, n.Line, n.LineComment)
	case isUnquoted && leadingZero.MatchString(n.Value):
		return fmt.Errorf("%s:%d: %s would be read as another number; put it in quotes, or drop the leading zeros", f.path, n.Line, n.Value)
	}
	for _, child := range n.Content {
		if err := f.findTrap(child); err != nil {
			return err
		}
	}
	return nil
}
