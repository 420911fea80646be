package modelapi

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"

	"github.com/errand-chat/errand/engine"
)

// Info says which model the client asks. At a host that is not known, the provider is the one whose API it speaks.
func (c *Client) Info() engine.ModelInfo { return c.info }

func infoOf(name, provider string, at *url.URL) engine.ModelInfo {
	port, err := strconv.Atoi(at.Port())
	if err != nil {
		port = map[string]int{"http": 80, "https": 443}[at.Scheme]
	}
	return engine.ModelInfo{Provider: cmp.Or(providerAt(at.Hostname()), provider), Name: name, Host: at.Hostname(), Port: port}
}

// providerAt returns OpenTelemetry's name for a provider that imitates another's API, or "".
func providerAt(host string) string {
	for domain, provider := range map[string]string{
		"generativelanguage.googleapis.com": "gcp.gemini", "openai.azure.com": "azure.ai.openai", "api.deepseek.com": "deepseek",
		"api.groq.com": "groq", "api.mistral.ai": "mistral_ai", "api.x.ai": "x_ai",
	} {
		if host == domain || strings.HasSuffix(host, "."+domain) {
			return provider
		}
	}
	return ""
}
