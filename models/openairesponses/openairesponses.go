// Package openairesponses talks to OpenAI's Responses API. It asks OpenAI to
// store nothing: reasoning comes back encrypted and is kept with the thread.
package openairesponses

import (
	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/models"
	"github.com/errand-chat/errand/models/internal/modelapi"
)

const api = "openai-responses"

// Config configures a [Model]. BaseURL usually ends in /v1.
type Config = models.Config

// A Model is an [engine.Model]. By default it takes tools, images and PDFs.
type Model struct{ engine.Model }

// Info says which model this is, for traces.
func (m *Model) Info() engine.ModelInfo { return engine.InfoOf(m.Model) }

// New checks cfg. It makes no request.
func New(cfg Config) (*Model, error) {
	fields := map[string]any{"store": false, "include": []string{"reasoning.encrypted_content"}}
	if cfg.MaxOutputTokens > 0 {
		fields["max_output_tokens"] = cfg.MaxOutputTokens
	}
	var quirks modelapi.Quirks
	if modelapi.GPTVersion(cfg.Name) < modelapi.FirstGPTWithBreakpoints {
		quirks = modelapi.NoBreakpoints
	}
	client, err := modelapi.New(cfg, modelapi.API{
		Provider: "openai", BaseURL: "https://api.openai.com/v1", Path: "/responses",
		KeyHeader: "Authorization", KeyPrefix: "Bearer ",
		Fields: fields, Reserved: []string{"instructions", "input", "tools", "previous_response_id", "conversation"},
		Optional: []string{"include"}, CacheKey: true, Quirks: quirks,
		Capabilities: engine.Capabilities{Tools: true, Images: true, PDFs: true},
		Body:         body,
		Decoder:      newDecoder,
	})
	if err != nil {
		return nil, err
	}
	return &Model{client}, nil
}
