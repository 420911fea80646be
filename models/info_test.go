package models_test

import (
	"testing"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/models"
	"github.com/errand-chat/errand/models/anthropic"
	"github.com/errand-chat/errand/models/openaichat"
	"github.com/errand-chat/errand/models/openairesponses"
)

func TestAModelSaysWhereItIs(t *testing.T) {
	infoOf := func(m engine.Model, err error) engine.ModelInfo {
		if err != nil {
			t.Fatal(err)
		}
		return engine.InfoOf(m)
	}
	at := func(url string) models.Config { return models.Config{Name: "m", BaseURL: url} }
	for want, got := range map[engine.ModelInfo]engine.ModelInfo{
		{Provider: "anthropic", Name: "m", Host: "api.anthropic.com", Port: 443}:           infoOf(anthropic.New(at(""))),
		{Provider: "openai", Name: "m", Host: "api.openai.com", Port: 443}:                 infoOf(openairesponses.New(at(""))),
		{Provider: "openai", Name: "m", Host: "localhost", Port: 11434}:                    infoOf(openaichat.New(at("http://localhost:11434/v1"))),
		{Provider: "azure.ai.openai", Name: "m", Host: "shop.openai.azure.com", Port: 443}: infoOf(openaichat.New(at("https://shop.openai.azure.com/openai/v1"))),
	} {
		if got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}
