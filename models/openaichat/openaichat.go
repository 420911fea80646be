// Package openaichat talks to OpenAI's Chat Completions API and to the servers
// that imitate it, such as Gemini, Ollama, vLLM and llama.cpp.
package openaichat

import (
	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/models"
	"github.com/errand-chat/errand/models/internal/modelapi"
)

// Config configures a [Model]. BaseURL usually ends in /v1.
type Config = models.Config

// A Model is an [engine.Model]. By default it takes tools and images, and at
// OpenAI's own address also PDFs.
type Model struct{ engine.Model }

// Info says which model this is, for traces.
func (m *Model) Info() engine.ModelInfo { return engine.InfoOf(m.Model) }

// New checks cfg. It makes no request.
func New(cfg Config) (*Model, error) {
	d := dialectOf(cfg)
	client, err := modelapi.New(cfg, modelapi.API{
		Provider: "openai", BaseURL: "https://api.openai.com/v1", Path: "/chat/completions",
		KeyHeader: "Authorization", KeyPrefix: "Bearer ",
		Fields: d.fields, Reserved: []string{"messages", "tools", "n"},
		Optional: []string{"stream_options", "providerOptions"}, CacheKey: d.cacheKey, Quirks: d.quirks,
		Capabilities: engine.Capabilities{Tools: true, Images: true, PDFs: d.openAI},
		Body:         d.body,
		Bound:        d.isClaudeThinking,
		Decoder:      func(draft *modelapi.Draft) modelapi.Decoder { return &decoder{api: d.api, draft: draft} },
	})
	if err != nil {
		return nil, err
	}
	return &Model{client}, nil
}
