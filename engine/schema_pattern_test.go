package engine

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
)

func TestPatternsWrittenForJavaScript(t *testing.T) {
	for _, c := range []struct{ pattern, fit, unfit string }{
		{`^(?!\.)(?!.*\.\.)[a-z.]+@[a-z]+$`, "a.b@c", ".a@c a..b@c a.b"},
		{`^(?=.*[)(|])(?=(x|y).*\d).{3,}$`, "x(1 y1|", "z(1 xx1 x( x()"},
		{`^[\u4e00-\u9fff]+$`, "中文", "abc"},
		{`^\\u0041$`, `\u0041`, "A"},
		{`^a|b`, "ax xb", "xa"},
	} {
		schema := encode(map[string]string{"pattern": c.pattern})
		s := newSchemas()
		if _, err := s.compileUntrusted(schema); err != nil {
			t.Fatalf("%s: %v", c.pattern, err)
		}
		for texts, want := range map[string]bool{c.fit: true, c.unfit: false} {
			for text := range strings.FieldsSeq(texts) {
				if err := s.validate(schema, encode(text)); (err == nil) != want {
					t.Errorf("%s on %q: %v", c.pattern, text, err)
				}
			}
		}
	}
	for pattern, says := range map[string]string{
		`a(?=b)`: "straight after ^", `^(?=a)b|c`: "straight after ^", `^(?=a)?b`: "straight after ^", `^(?=a`: "straight after ^",
		`^(?=` + strings.Repeat("a{1000}", 3000) + `)`: "too large",
	} {
		_, err := newSchemas().compileUntrusted(json.RawMessage(`{"pattern":"` + pattern + `"}`))
		if err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%.20s: got %.200v", pattern, err)
		}
	}
}

func FuzzPatternAgreesWithGo(f *testing.F) {
	f.Add(`^(?!a)(b|[)])\u0041`, "bA")
	f.Add(`^a|[]|]`, "|")
	f.Fuzz(func(t *testing.T, source, text string) {
		ours, err := compilePattern(source)
		if plain, plainErr := regexp.Compile(source); plainErr == nil && !strings.Contains(source, `\Q`) &&
			(err != nil || ours.MatchString(text) != plain.MatchString(text)) {
			t.Errorf("%q on %q: %v", source, text, err)
		}
	})
}
