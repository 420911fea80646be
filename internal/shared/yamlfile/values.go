package yamlfile

import (
	"bytes"
	"cmp"
	jsonv1 "encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"

	"github.com/errand-chat/errand/engine/chat"
)

// readCustom fills a value whose type has a notation of its own, and reports whether it has.
func readCustom(n *yaml.Node, into any) (isCustom bool, err error) {
	switch into := into.(type) {
	case *time.Duration:
		*into, err = parseDuration(n.Value)
	case *chat.Danger:
		*into, err = parseDanger(n)
	case *jsonv1.RawMessage:
		var out bytes.Buffer
		err = writeJSON(jsontext.NewEncoder(&out), n)
		*into = bytes.TrimSpace(out.Bytes())
	default:
		return false, nil
	}
	return true, err
}

func parseDanger(n *yaml.Node) (chat.Danger, error) {
	danger, ok := Choose(n.Value, "", "read", "write", "destructive")
	if !ok || n.Kind != yaml.ScalarNode {
		return "", fmt.Errorf("%q is not a danger; use read, write or destructive", n.Value)
	}
	return chat.Danger(danger), nil
}

// parseDuration reads 30s, 2m, 1h30m or 90d.
func parseDuration(written string) (time.Duration, error) {
	text := strings.ToLower(strings.ReplaceAll(written, " ", ""))
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		return 0, fmt.Errorf("%s could be seconds, milliseconds or days; add the unit, as in %[1]ss, %[1]sms or %[1]sd", text)
	}
	if strings.HasSuffix(written, "M") {
		return 0, fmt.Errorf("%s could be minutes or months; write m for minutes, or d for days", written)
	}
	if days, ok := strings.CutSuffix(text, "d"); ok {
		count, _ := strconv.ParseFloat(days, 64)
		text = strconv.FormatFloat(count*24, 'f', -1, 64) + "h"
	}
	parsed, err := time.ParseDuration(text)
	if err != nil || parsed <= 0 {
		return 0, errors.New("write a length of time, such as 30s, 2m, 12h or 90d")
	}
	return parsed, nil
}

// writeJSON keeps the keys in order: models and forms follow a schema's order. It returns the first error.
func writeJSON(out *jsontext.Encoder, n *yaml.Node) (err error) {
	keep := func(next error) { err = cmp.Or(err, next) }
	switch n.Kind {
	case yaml.AliasNode:
		keep(writeJSON(out, n.Alias))
	case yaml.MappingNode:
		keep(out.WriteToken(jsontext.BeginObject))
		for _, pair := range pairs(n) {
			keep(out.WriteToken(jsontext.String(pair[0].Value)))
			keep(writeJSON(out, pair[1]))
		}
		keep(out.WriteToken(jsontext.EndObject))
	case yaml.SequenceNode:
		keep(out.WriteToken(jsontext.BeginArray))
		for _, item := range n.Content {
			keep(writeJSON(out, item))
		}
		keep(out.WriteToken(jsontext.EndArray))
	default:
		if isLongNumber(n) {
			return out.WriteValue(jsontext.Value(n.Value))
		}
		var value any = n.Value // JSON has no dates, so one stays as it was written
		if n.ShortTag() != "!!timestamp" {
			keep(n.Decode(&value))
		}
		keep(json.MarshalEncode(out, value))
		if err != nil {
			return fmt.Errorf("line %d: %q is not a JSON value; put it in quotes", n.Line, n.Value)
		}
	}
	return err
}

// isLongNumber reports whether a scalar is a JSON number with more digits than a float64 is sure to keep.
func isLongNumber(n *yaml.Node) bool {
	const safeDigits = 15
	isNumber := n.ShortTag() == "!!int" || n.ShortTag() == "!!float"
	return isNumber && len(n.Value) > safeDigits && jsontext.Value(n.Value).IsValid()
}
