package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/shared/yamlfile"
)

const sample = `models:
  main: {api: demo}
tools:
  - &frame
    name: frameObject
    description: Point the camera at an entity
    input_schema: {type: object, properties: {z: {type: string, default: 2027-01-02}, a: {type: number}}, required: [z]}
    needs_approval: true
    danger: read
    timeout: 30s
  - {<<: *frame, name: frameAll}
agents:
  - slug: studio
    model: main
    instructions: |
      You help.
      Be brief.
    tools: [frameObject, frameAll]
    page_tools: false
    require_claims: {verified: true}
retention: 90d
`

func build(text string) (engine.Options, error) {
	f, err := parse("errand.yaml", []byte(text))
	if err != nil {
		return engine.Options{}, err
	}
	if _, err := f.Handlers(); err != nil {
		return engine.Options{}, err
	}
	return f.Engine(nil)
}

func TestSample(t *testing.T) {
	o, err := build(sample)
	if err != nil {
		t.Fatal(err)
	}
	a := o.Agents[0]
	want := engine.Tool{
		Name: "frameAll", Description: "Point the camera at an entity", NeedsApproval: true, Danger: engine.Read, Timeout: 30 * time.Second,
		InputSchema: []byte(`{"type":"object","properties":{"z":{"type":"string","default":"2027-01-02"},"a":{"type":"number"}},"required":["z"]}`),
	}
	if !reflect.DeepEqual(a.Tools[1], want) {
		t.Errorf("tool: %+v\n%s", a.Tools[1], a.Tools[1].InputSchema)
	}
	if a.Instructions != "You help.\nBe brief.\n" || !a.NoPageTools || a.RequireClaims["verified"] != "true" || o.Retention != 90*24*time.Hour {
		t.Errorf("agent: %+v, retention %v", a, o.Retention)
	}
}

func TestAFileAsPeopleSaveIt(t *testing.T) {
	want, _ := build(sample)
	for name, text := range map[string]string{
		"BOM":         "\ufeff" + sample,
		"CRLF":        strings.ReplaceAll(sample, "\n", "\r\n"),
		"blank lines": "\n\n# a comment\n---\n" + strings.ReplaceAll(sample, "\nagents", "\n  \n\nagents") + "\n---\n",
		"letter case": strings.NewReplacer("agents:", "Agents:", "needs_approval: true", "needsApproval: YES", "danger: read", "DANGER: Read",
			"api: demo", "API: Demo", "30s", "30 S", "page_tools: false", `page-tools: "False"`).Replace(sample),
	} {
		if got, err := build(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v\n%+v", name, err, got)
		}
	}
}

func TestMistakesNameThePlaceAndTheMend(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "")
	for _, c := range []struct{ from, to, says string }{
		{"needs_approval", "needs_aproval", `errand.yaml:8: tools[0].needs_aproval: unknown key; did you mean "needs_approval"?`}, //nolint:misspell // the mistake under test
		{"retention", "colour", "errand.yaml:21: colour: unknown key; use one of: agents, "},
		{"[frameObject,", "[frameObjet,", `errand.yaml:18: agents[0].tools[0]: agent "studio" names the tool "frameObjet"`},
		{"type: number", "type: numeric", `errand.yaml:4: tools[0]: tool "frameObject": input schema: at /properties/a/type`},
		{"{type: object, ", "{type: string, ", `it needs "type": "object"`},
		{"a: {type: number}", "a: {$ref: 'file:///etc/passwd'}", "input schema"},
		{"{api: demo}", "{api: openai-chat, name: x}", "errand.yaml:2: models.main.api_key_env: the environment variable OPENAI_API_KEY is not set"},
		{"{api: demo}", "{api: openai-chat, name: x, api_key_env: sk-123}", "secrets never go in this file"},
		{"{api: demo}", "{api: gpt}", `models.main.api: "gpt" is not a model API; use one of: `},
		{"model: main", "model: mian", `errand.yaml:14: agents[0].model: there is no model "mian" under models; did you mean "main"?`},
		{"30s", "30", "errand.yaml:10: tools[0].timeout: 30 could be seconds, milliseconds or days"},
		{"90d", "6M", "minutes or months"},
		{"page_tools: false", "no_page_tools: true", "agents[0].no_page_tools: unknown key"},
		{"danger: read", "danger: [read]", "errand.yaml:9: tools[0].danger: "},
		{"danger: read", "danger: mild", "use read, write or destructive"},
		{"needs_approval: true", "needs_approval: maybe", "errand.yaml:8: tools[0].needs_approval: write true or false"},
		{"needs_approval: true", "needs_approval:", "tools[0].needs_approval: write true or false"},
		{"danger: read", "danger:\u00a0read", "no-break spaces"},
		{sample, "```yaml\n" + sample + "```", "remove any ``` lines"},
		{"danger: read", "Needs_Approval: false", "errand.yaml:8: tools[0].needs_approval: it is set again on line 9"},
		{"danger: read", "needs_approval: false", "already defined at line 8"},
		{"name: frameAll", "name: frameObject", "another tool named"},
		{"[frameObject, frameAll]", "frameObject", "agents[0].tools: write a list here"},
		{"page_tools: false", "delegates: [scout]", `agents[0].delegates[0]: there is no agent "scout"`},
		{"page_tools: false", "internal: true", "every agent is internal"},
		{"    model: main", "\tmodel: main", "indent with spaces"},
		{"retention: 90d", "embed_origins: [https://a.example/app]", `errand.yaml:21: embed_origins[0]: "https://a.example/app" has a path; write "https://a.example"`},
		{"retention: 90d", "limits: {files: 0}", "limits.files: write a number above 0"},
		{"retention: 90d", "limits: {files: 1.5}", "limits.files: write a whole number"},
		{"retention: 90d", "---\nretention: 90d", "second document"},
		{sample, "# nothing\n", "the file is empty"},
	} {
		if _, err := build(strings.Replace(sample, c.from, c.to, 1)); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%q:\n got  %v\n want %s", c.to, err, c.says)
		}
	}
}

func TestEveryLimitIsWired(t *testing.T) {
	lines := []string{"rate_limits: false", "limits:"}
	for key := range yamlfile.FieldsByKey(reflect.ValueOf(limits{})) {
		lines = append(lines, "  "+key+": 7")
	}
	f, err := parse("errand.yaml", []byte(strings.Join(lines, "\n")))
	if err != nil {
		t.Fatal(err)
	}
	eng, _ := f.Engine(nil)
	web, _ := f.Handlers()
	for _, set := range []any{eng.Limits, web.Limits} {
		for field, value := range reflect.ValueOf(set).Fields() {
			if value.Int() != 7 {
				t.Errorf("%s is %d", field.Name, value.Int())
			}
		}
	}
}

func TestSecret(t *testing.T) {
	path := filepath.Join(t.TempDir(), "key")
	if err := os.WriteFile(path, []byte("\ufeffthe key\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("SOME_KEY_FILE", path)
	if got, err := Secret("SOME_KEY"); got != "the key" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	t.Setenv("SOME_KEY", "another")
	if _, err := Secret("SOME_KEY"); err == nil {
		t.Error("two sources of one secret were accepted")
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add("a: &a [*a]")
	f.Add("tools: [{input_schema: {? [a]: .inf}}]")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := parse("errand.yaml", []byte(text))
		if err == nil {
			b := builder{File: file}
			b.tools()
			err = b.err
		}
		if err != nil && !strings.HasPrefix(err.Error(), "errand.yaml") {
			t.Errorf("the error names no place: %v", err)
		}
	})
}

// parse is Load for a file's text.
func parse(path string, data []byte) (f *File, err error) {
	f = &File{}
	f.source, err = configFile().Parse(path, data, &f.keys)
	return f, err
}
