package modelapi

import (
	"errors"
	"strings"
	"testing"

	"github.com/errand-chat/errand/engine"
)

// sample is a request with tools of awkward names, settings, signed reasoning and a file of this size.
func sample(fileBytes int) *Outgoing {
	parts := []engine.Part{{Type: engine.PartText, Text: "Look at this."}, {Type: engine.PartReasoning, Opaque: "signed"}}
	if fileBytes > 0 {
		parts = append(parts, engine.Part{Type: engine.PartFile, File: &engine.File{Data: make([]byte, fileBytes)}})
	}
	return &Outgoing{
		Request: &engine.Request{
			Messages: []engine.Message{{Parts: parts}},
			Tools:    []engine.ToolInfo{{Name: "pickFile"}, {Name: "image"}, {Name: "rate_limit"}, {Name: "signature"}},
		},
		Fields: Fields{
			"model": Encode("m"), "temperature": Encode(2), "max_tokens": Encode(9), "include": Encode([]string{"x"}),
			"stream_options": Encode(map[string]bool{"include_usage": true}), "output_config": Encode(map[string]string{"effort": "xhigh"}),
		},
	}
}

const refused400 = "The model's server refused the request (HTTP 400)."

func TestClassify(t *testing.T) {
	for _, c := range []struct {
		server   string
		status   int
		body     string
		reason   string
		recovery recovery
	}{
		{"OpenAI", 401, `{"error":{"message":"Incorrect API key provided: sk-1","code":"invalid_api_key"}}`, reasonKey, giveUp},
		{"OpenAI", 429, `{"error":{"message":"You exceeded your current quota","type":"insufficient_quota"}}`, reasonQuota, giveUp},
		{"OpenAI", 429, `{"error":{"message":"Rate limit reached","code":"rate_limit_exceeded"}}`, reasonRate, retry},
		{"OpenAI", 404, `{"error":{"message":"It does not exist","type":"invalid_request_error","code":"model_not_found"}}`, reasonModel, giveUp},
		{"OpenAI", 400, `{"error":{"message":"Only the default","param":"temperature","code":"unsupported_value"}}`, reasonParam, retryWithoutSetting},
		{"OpenAI", 0, `{"type":"error","code":"context_length_exceeded","message":"Your input exceeds the context window"}`, reasonContext, shortenHistory},
		{"OpenAI", 0, `{"code":"server_error","message":"An error occurred"}`, reasonServer, retry},
		{"OpenAI", 404, `{"error":{"message":"Item with id 'rs_1' not found.","type":"invalid_request_error"}}`, reasonOpaque, retryWithoutOpaque},
		{"Azure", 400, `{"error":{"message":"The response was filtered","code":"content_filter"}}`, reasonFiltered, giveUp},
		{"Anthropic", 400, `{"error":{"type":"invalid_request_error","message":"Your credit balance is too low"}}`, reasonQuota, giveUp},
		{"Anthropic", 404, `{"error":{"type":"not_found_error","message":"model: claude-0"}}`, reasonModel, giveUp},
		{"Anthropic", 403, `{"error":{"type":"permission_error","message":"No"}}`, reasonForbidden, giveUp},
		{"Anthropic", 413, `{"error":{"type":"request_too_large"}}`, reasonBytes, shortenHistory},
		{"Anthropic", 529, `{"error":{"type":"overloaded_error"}}`, reasonBusy, retry},
		{"Anthropic", 400, "{\"error\":{\"message\":\"input length and `max_tokens` exceed context limit\"}}", reasonContext, shortenHistory},
		{"Anthropic", 400, "{\"error\":{\"message\":\"`max_tokens` must be greater than `thinking.budget_tokens`\"}}", reasonParam, retryWithoutSetting},
		{"Gemini", 400, `[{"error":{"code":400,"message":"API key not valid.","status":"INVALID_ARGUMENT"}}]`, reasonKey, giveUp},
		{"Gemini", 400, `[{"error":{"code":400,"message":"The input token count (9) exceeds the maximum number of tokens allowed (8)."}}]`, reasonContext, shortenHistory},
		{"Gemini", 0, `[{"error":{"code":429,"message":"You exceeded your current quota","status":"RESOURCE_EXHAUSTED"}}]`, reasonRate, retry},
		{"Ollama", 400, `{"error":{"message":"library/gemma:2b does not support tools"}}`, reasonTools, giveUp},
		{"Ollama", 404, `{"error":"model \"x\" not found, try pulling it first"}`, reasonModel, giveUp},
		{"Ollama", 404, `404 page not found`, reasonNotFound, giveUp},
		{"Ollama", 500, `{"error":{"message":"no user query found in messages"}}`, reasonContext, shortenHistory},
		{"Ollama", 500, `{"error":{"message":"this model is missing data required for image input"}}`, reasonFile, retryWithoutFiles},
		{"vLLM", 400, `{"object":"error","message":"This model's maximum context length is 4096 tokens.","code":400}`, reasonContext, shortenHistory},
		{"vLLM", 400, `{"error":{"message":"\"auto\" tool choice requires --enable-auto-tool-choice"}}`, reasonTools, giveUp},
		{"vLLM", 400, `{"error":{"message":"x is not a multimodal model"}}`, reasonFile, retryWithoutFiles},
		{"llama.cpp", 400, `{"error":{"code":400,"message":"request exceeds the available context size","type":"exceed_context_size_error"}}`, reasonContext, shortenHistory},
		{"llama.cpp", 500, `{"error":{"code":500,"message":"tools param requires --jinja flag"}}`, reasonTools, giveUp},
		{"llama.cpp", 500, `{"error":{"code":500,"message":"image input is not supported - hint: provide the mmproj"}}`, reasonFile, retryWithoutFiles},
		{"llama.cpp", 503, `{"error":{"code":503,"message":"Loading model"}}`, reasonBusy, retry},
		{"a proxy", 502, `<html><img src="image.png">Bad Gateway</html>`, reasonServer, retry},
		{"anything", 400, ``, refused400, giveUp},
		{"OpenAI", 429, `{"error":{"message":"Request too large for m on tokens per min (TPM): Limit 9, Requested 10.","code":"rate_limit_exceeded"}}`, reasonOverRate, shortenHistory},
		{"Groq", 413, `{"error":{"message":"Request too large for model m on tokens per minute (TPM)","code":"rate_limit_exceeded"}}`, reasonOverRate, shortenHistory},
		{"Groq", 429, `{"error":{"message":"Request too large for model m on output tokens per minute (OTPM)","code":"rate_limit_exceeded"}}`, reasonParam, giveUp},
		{"Groq", 0, `{"error":{"message":"Failed to call a function.","code":"tool_use_failed","status_code":400}}`, reasonBadCall, retryCall},
		{"Anthropic", 400, `{"error":{"message":"messages.0.content.1.image.source.base64.data: At least one of the image dimensions exceed max allowed size: 8000 pixels"}}`, reasonFile, retryWithoutFiles},
		{"Anthropic", 400, `{"error":{"message":"A maximum of 100 PDF pages may be provided."}}`, reasonFile, retryWithoutFiles},
		{"OpenRouter", 400, `{"error":{"message":"Provider returned error","code":400,"metadata":{"raw":"{\"error\":{\"message\":\"prompt is too long\"}}"}}}`, reasonContext, shortenHistory},
		{"OpenRouter", 0, `{"error":{"message":"Provider returned error","code":400,"metadata":{"raw":{"type":"invalid_request_message_order","code":"3230"}}}}`, reasonHistory, retryWithQuirk},
		{"OpenRouter", 400, `{"error":{"message":"Provider returned error","metadata":{"raw":"Corrupted thought signature."}}}`, reasonOpaque, retryWithoutOpaque},
		{"OpenRouter", 404, `{"error":{"message":"No endpoints found that support image input"}}`, reasonFile, retryWithoutFiles},

		{"a link", 400, `{"error":{"message":"Bad. See the documentation at https://example.com/files/image"}}`, refused400, giveUp},
		{"a tool's name", 400, `{"error":{"message":"The call of pickFile has no result"}}`, refused400, giveUp},
		{"a tool's name", 400, `{"error":{"message":"The call of rate_limit has no result"}}`, refused400, giveUp},
		{"a status before wording", 429, `{"error":{"message":"Slow down, or stay below the maximum context length"}}`, reasonRate, retry},
		{"a status before wording", 502, `{"error":{"message":"Upstream: invalid schema, credit balance"}}`, reasonServer, retry},
		{"a status before wording", 403, `{"error":{"message":"This key may not send an image input"}}`, reasonForbidden, giveUp},
		{"a code before wording", 400, `{"error":{"message":"The prompt is too long a story of violence","code":"content_filter"}}`, reasonFiltered, giveUp},
		{"a quoted prompt", 422, `{"message":{"detail":[{"loc":["body","temperature"],"msg":"Too high","input":"prompt is too long"}]}}`, reasonParam, retryWithoutSetting},
	} {
		if f := classify(parseServerError(c.status, []byte(c.body)), sample(1)); f.reason != c.reason || f.recovery != c.recovery {
			t.Errorf("%s, %d %s: got %q, recovery %d", c.server, c.status, c.body, f.reason, f.recovery)
		}
	}
}

func TestAFailuresKindOutlastsItsWording(t *testing.T) {
	for status, want := range map[int][2]bool{400: {}, 401: {true, false}, 429: {true, false}, 503: {true, false}, 307: {false, true}, 500: {false, true}} {
		f := classify(parseServerError(status, nil), sample(1))
		f.reason = "Other words."
		got, _ := errors.AsType[*engine.ModelError](new(Client).report(f, engine.Usage{}))
		if [2]bool{got.Unavailable, got.ServerFault} != want {
			t.Errorf("HTTP %d gives %+v", status, *got)
		}
	}
}

func TestOnlyWhatWasSentIsBlamed(t *testing.T) {
	for _, c := range []struct {
		status, fileBytes int
		body              string
		recovery          recovery
	}{
		{400, 0, `{"error":{"message":"Could not read the file"}}`, giveUp},
		{413, 0, `<html>Request Entity Too Large</html>`, shortenHistory},
		{413, 1000, `{"error":{"type":"request_too_large"}}`, retryWithoutFiles},
	} {
		if f := classify(parseServerError(c.status, []byte(c.body)), sample(c.fileBytes)); f.recovery != c.recovery {
			t.Errorf("%s with %d bytes of files: recovery %d", c.body, c.fileBytes, f.recovery)
		}
	}
}

func TestTheLogNamesTheRefusedToolOrSetting(t *testing.T) {
	for body, want := range map[string]string{
		`{"error":{"message":"Invalid schema for function 'image': in context 'signature'","code":"invalid_function_parameters"}}`: "tool image",
		`{"error":{"message":"String too long. Expected maximum length 2.","param":"tools[3].function.description"}}`:              "tool signature",
		`{"error":{"message":"tools.2.custom.input_schema: JSON schema is invalid."}}`:                                             "tool rate_limit",
		`[{"error":{"message":"* Request.tools[0].function_declarations[1].parameters.properties[file].items: missing field."}}]`:  "tool image",
		`{"error":{"message":"Tool 'pickFile' is not allowed here"}}`:                                                              "tool pickFile",
		`{"error":{"message":"This model does not support effort level 'xhigh'."}}`:                                                "setting output_config",
		`{"error":{"message":"The request must include a temperature below 1"}}`:                                                   "setting temperature",
		`{"error":{"message":"Encrypted content is not supported with this model."}}`:                                              "setting include",
		`{"message":{"detail":[{"loc":["body","stream_options","include_usage"],"msg":"Extra inputs are not permitted"}]}}`:        "setting stream_options",
	} {
		f := classify(parseServerError(400, []byte(body)), sample(1))
		if got := new(Client).describe(f); !strings.HasSuffix(got, ", "+want) || strings.Count(got, "tool ") > 1 {
			t.Errorf("%s: got %q, want %q", body, got, want)
		}
	}
}

func FuzzServerError(f *testing.F) {
	f.Add(400, `{"error":{"message":"tools[3]: at most 2 tools","metadata":{"raw":"[{\"detail\":[{\"loc\":[1]}]}]"}}}`)
	f.Fuzz(func(t *testing.T, status int, body string) {
		if got := classify(parseServerError(status, []byte(body)), sample(1)); got.reason == "" {
			t.Error("no reason")
		}
	})
}
