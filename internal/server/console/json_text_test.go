package console

import (
	"strings"
	"testing"
)

func TestReadableBody(t *testing.T) {
	deep, word := strings.Repeat("[", 9000)+strings.Repeat("]", 9000), strings.Repeat("A", leastFileBytes-1)
	for name, c := range map[string][2]string{
		"JSON":        {`{"id":7301122334455667789,"a":"\u003c"}`, "{\n  \"id\": 7301122334455667789,\n  \"a\": \"<\"\n}"},
		"other text":  {"data: {}\xff", "data: {}\uFFFD"},
		"deep JSON":   {deep, deep},
		"a long word": {word, word},
		"a file":      {word + "A", word[:40] + "… (1,000 characters)"},
	} {
		if got := readableBody(c[0]); got != c[1] {
			t.Errorf("%s: got %.100q, want %.100q", name, got, c[1])
		}
	}
}
