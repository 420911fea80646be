// Package anthropic talks to Anthropic's Messages API, with prompt caching.
package anthropic

import (
	"cmp"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/models"
	"github.com/errand-chat/errand/models/internal/modelapi"
)

const (
	api                    = "anthropic"
	defaultMaxOutputTokens = 16_384
)

// Config configures a [Model]. BaseURL may end in /v1 or not.
type Config = models.Config

// A Model is an [engine.Model]. By default it takes tools, images, PDFs and 200,000 tokens.
type Model struct{ engine.Model }

// Info says which model this is, for traces.
func (m *Model) Info() engine.ModelInfo { return engine.InfoOf(m.Model) }

// New checks cfg. It makes no request.
func New(cfg Config) (*Model, error) {
	client, err := modelapi.New(cfg, modelapi.API{
		Provider: "anthropic", BaseURL: "https://api.anthropic.com", Path: "/v1/messages",
		KeyHeader: "X-Api-Key", Headers: map[string]string{"Anthropic-Version": "2023-06-01"},
		Fields:       map[string]any{"max_tokens": cmp.Or(cfg.MaxOutputTokens, defaultMaxOutputTokens)},
		Reserved:     []string{"system", "messages", "tools"},
		Capabilities: engine.Capabilities{Tools: true, Images: true, PDFs: true, ContextTokens: 200_000},
		Body:         body,
		Bound:        isThinking,
		Decoder:      newDecoder,
	})
	if err != nil {
		return nil, err
	}
	return &Model{client}, nil
}
