package config

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/errand-chat/errand/engine"
)

func TestFallbacks(t *testing.T) {
	for models, want := range map[string]string{
		"{a: {api: demo, fallback: c}, b: {api: demo}, c: {api: demo, fallback: b}}":              "a [c b]",
		"{a: {api: demo, fallback: spar}, spare: {api: demo}}":                                    `errand.yaml:1: models.a.fallback: there is no model "spar" under models; did you mean "spare"`,
		"{a: {api: demo, fallback: a}}":                                                           "models.a.fallback: the fallbacks go round in a circle (a -> a)",
		"{a: {api: demo, fallback: b}, b: {api: demo, fallback: c}, c: {api: demo, fallback: b}}": "models.c.fallback: the fallbacks go round in a circle (a -> b -> c -> b)",
		"{a: {api: demo, fallback: c}, b: {api: demo, fallback: c}, c: {api: demo}}":              "the agent names no model",
	} {
		o, err := build("models: " + models + "\nagents: [{slug: s}]")
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(o.Agents[0].Model, o.Agents[0].Fallbacks)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s gives %q, want %q", models, got, want)
		}
	}
}

func TestFallbackAfterBoundsAStepButNoTrial(t *testing.T) {
	silent := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	}))
	defer silent.Close()
	o, err := build(fmt.Sprintf("models: {a: {api: openai-chat, name: m, base_url: %q, fallback_after: 1ms}}\nagents: [{slug: s}]", silent.URL))
	if err != nil {
		t.Fatal(err)
	}
	model := o.Agents[0].Model
	_, err = model.Generate(t.Context(), &engine.Request{FailFast: true}, func(engine.Delta) {})
	if !strings.Contains(fmt.Sprint(err), "sent nothing for 1 second") {
		t.Errorf("a step gives %v", err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if err := TryModel(ctx, "a", model).Err; !strings.Contains(fmt.Sprint(err), "did not answer in time") {
		t.Errorf("a trial gives %v", err)
	}
}
