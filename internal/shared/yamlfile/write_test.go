package yamlfile

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/errand-chat/errand/internal/shared/jsonvalue"
)

func wantReadBack(t *testing.T, value string) {
	t.Helper()
	text, err := FromJSON([]byte(`{"value":` + value + `}`))
	if err != nil {
		t.Fatal(err)
	}
	var back struct {
		Value json.RawMessage `yaml:"value"`
	}
	_, err = Kind{MaxBytes: 1 << 30}.Parse("a.yaml", text, &back)
	if err != nil || !jsonvalue.Equal(back.Value, []byte(value)) {
		t.Errorf("%s was written as\n%sand came back as %s, %v", value, text, back.Value, err)
	}
}

func TestNumbersReadBack(t *testing.T) {
	wantReadBack(t, `[0, -1, 1.5, 1e3, 1E-7, 9007199254740993, 123456789012345678901234567890, 0.12345678901234567890, true, null, {}, []]`)
}

func FuzzTextReadsBack(f *testing.F) {
	for _, text := range []string{
		"", " ", "null", "No", "true", "~", "007", "1e3", "0x1f", "2027-01-04", "<<", "=", "*a", "&a", "!!binary", "a: b", "a #b", "- a", "? a",
		"---\n...", "\t a\n\n", "a\r\nb", "\x00\x1b\x7f\u0085\u00a0\u2028\ufeff\uffff", `"'\`, "é 😀", strings.Repeat("long  words ", 200),
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		quoted := string(jsonvalue.Encode(text))
		wantReadBack(t, "{"+quoted+":["+quoted+"]}")
	})
}
