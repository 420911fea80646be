package modelapi

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"

	"github.com/errand-chat/errand/engine"
)

// classify names a failure by its code, then by its status. Wording decides only what those
// leave open, which is mostly what a 400 is about: messages quote tool names, prompts and links.
func classify(e *serverError, sent *Outgoing) *failure {
	f := byCode(e, sent)
	if f == nil {
		f = byStatus(e, sent)
	}
	if f == nil {
		f = byWording(e, sent)
	}
	f.labels = append(slices.Clone(e.codes), e.param)
	return f
}

func failed(reason string, r recovery) *failure { return &failure{reason: reason, recovery: r} }

func outage(reason string, r recovery) *failure {
	return &failure{kind: kindOutage, reason: reason, recovery: r}
}

func serverFault(reason string, r recovery) *failure {
	return &failure{kind: kindServerFault, reason: reason, recovery: r}
}

func withQuirk(reason string, q Quirks) *failure {
	return &failure{reason: reason, recovery: retryWithQuirk, quirk: q}
}

func byCode(e *serverError, sent *Outgoing) *failure {
	switch {
	case e.hasCode("invalid_api_key", "authentication_error", "unauthenticated"):
		return outage(reasonKey, giveUp)
	case e.hasCode("insufficient_quota", "billing_error", "billing_hard_limit_reached"):
		return outage(reasonQuota, giveUp)
	case e.hasCode("rate_limit_exceeded", "rate_limit_error", "resource_exhausted"):
		return rateLimited(e)
	case e.hasCode("context_length_exceeded", "exceed_context_size_error"):
		return failed(reasonContext, shortenHistory)
	case e.hasCode("request_too_large"):
		return tooManyBytes(sent)
	case e.hasCode("model_not_found", "model_decommissioned", "invalid_model", "deploymentnotfound"):
		return outage(reasonModel, giveUp)
	case e.hasCode("content_filter", "content_policy_violation", "invalid_prompt", "bio_policy", "cyber_policy"):
		return failed(reasonFiltered, giveUp)
	case e.hasCode("invalid_function_parameters"):
		return refusedSchema(e, sent)
	case e.hasCode("invalid_encrypted_content"):
		return failed(reasonOpaque, retryWithoutOpaque)
	case e.hasCode("invalid_image", "invalid_image_format", "invalid_base64_image", "image_parse_error", "image_too_large", "image_too_small"):
		return failed(reasonFile, retryWithoutFiles)
	case e.hasCode("invalid_request_message_order"):
		return withQuirk(reasonHistory, AlternatingRoles)
	case e.hasCode("tool_use_failed", "output_parse_failed"):
		return &failure{reason: reasonBadCall, recovery: retryCall, failedCall: e.failedCall}
	case e.hasCode("permission_error"):
		return outage(reasonForbidden, giveUp)
	case e.hasCode("overloaded_error", "server_is_overloaded"):
		return outage(reasonBusy, retry)
	}
	return nil
}

// byStatus leaves out 500, with which llama.cpp and Ollama answer some bad requests.
func byStatus(e *serverError, sent *Outgoing) *failure {
	switch e.status {
	case http.StatusUnauthorized:
		return outage(reasonKey, giveUp)
	case http.StatusPaymentRequired:
		return outage(reasonQuota, giveUp)
	case http.StatusForbidden:
		return outage(reasonForbidden, giveUp)
	case http.StatusNotFound, http.StatusMethodNotAllowed:
		return notFound(e)
	case http.StatusRequestEntityTooLarge:
		return tooManyBytes(sent)
	case http.StatusTooManyRequests:
		return rateLimited(e)
	case http.StatusRequestTimeout, http.StatusConflict:
		return serverFault(reasonServer, retry)
	case http.StatusServiceUnavailable, 529:
		return outage(reasonBusy, retry)
	}
	switch {
	case e.status >= 300 && e.status < 400:
		return serverFault(reasonRedirect, giveUp)
	case e.status > 500:
		return serverFault(reasonServer, retry)
	}
	return nil
}

// rateLimited tells a limit that waiting will lift from one that this request alone exceeds.
func rateLimited(e *serverError) *failure {
	switch {
	case !e.says("request too large"):
		return outage(reasonRate, retry)
	case e.says("output tokens per min"):
		return &failure{reason: reasonParam, setting: "max_output_tokens"}
	default:
		return failed(reasonOverRate, shortenHistory)
	}
}

// tooManyBytes blames files or text, whichever most of the request is.
func tooManyBytes(sent *Outgoing) *failure {
	text, files := contentBytes(sent.Request)
	if files > text {
		return failed(reasonBytes, retryWithoutFiles)
	}
	return failed(reasonBytes, shortenHistory)
}

func notFound(e *serverError) *failure {
	switch {
	case e.says("item with id 'rs_"):
		return failed(reasonOpaque, retryWithoutOpaque)
	case e.says("support tool use"): // OpenRouter finds no provider that does
		return failed(reasonTools, giveUp)
	case e.says("support image input"):
		return failed(reasonFile, retryWithoutFiles)
	case e.says("model"):
		return outage(reasonModel, giveUp)
	default:
		return outage(reasonNotFound, giveUp)
	}
}

func byWording(e *serverError, sent *Outgoing) *failure {
	if f := byPhrase(e, sent); f != nil {
		return f
	}
	invalid := e.status >= 400 && e.status < 500 || e.hasCode("invalid_request_error")
	switch {
	case invalid:
		return bySubject(e, sent)
	case e.says("overloaded"):
		return outage(reasonBusy, retry)
	default:
		return serverFault(reasonServer, retry)
	}
}

// byPhrase knows the sentences of servers that have no code for a failure.
func byPhrase(e *serverError, sent *Outgoing) *failure {
	switch {
	case e.says("api key not valid", "valid api key", "incorrect api key"):
		return outage(reasonKey, giveUp)
	case e.says("credit balance", "api usage limits"):
		return outage(reasonQuota, giveUp)
	case e.says(
		"maximum context length", "exceeds the context window", // OpenAI, vLLM, Mistral
		"maximum model length", "model's context length", // vLLM
		"prompt is too long", "exceed context limit", // Anthropic
		"exceeds the maximum number of tokens",            // Gemini
		"available context size", "context size has been", // llama.cpp
		"exceeds the context length", "prompt too long", "no user query found", // Ollama
		"context window exceeds", "exceeded model token limit", // MiniMax, Moonshot
		"input is too long", "maximum prompt length", "reduce the length of the messages"): // Bedrock, xAI, Groq
		return failed(reasonContext, shortenHistory)
	case e.says("function tools with reasoning_effort"):
		return &failure{reason: reasonResponses, recovery: retryWithQuirk, quirk: NoReasoningWithTools, setting: "reasoning_effort"}
	case e.says("does not support tools", "enable-auto-tool-choice", "requires --jinja", "support tool use", "function calling is not enabled", "tools is not supported"):
		return failed(reasonTools, giveUp)
	case e.says("roles must alternate", "after role 'tool'", "after role 'user'"):
		return withQuirk(reasonHistory, AlternatingRoles)
	case e.says("with a length of 9", "with length 9"):
		return withQuirk(reasonHistory, ShortCallIDs)
	case e.says("thinking mode must be passed back", "reasoning_content is missing", "missing `reasoning_content`"):
		return withQuirk(reasonHistory, ReasoningRequired)
	case e.says("eager_input_streaming"):
		return withQuirk(reasonParam, NoEagerInput)
	case e.says("encrypted content is not supported"):
		return &failure{reason: reasonParam, recovery: retryWithoutSetting, setting: "include"}
	case e.says("invalid schema", "schema conversion"):
		return refusedSchema(e, sent)
	case e.says("image input", "not a multimodal model"):
		return failed(reasonFile, retryWithoutFiles)
	case e.says("not a valid model"):
		return outage(reasonModel, giveUp)
	}
	return nil
}

var (
	aboutBreakpoints = regexp.MustCompile(`\b(cache_control|prompt_cache_breakpoint)\b`)
	aboutReasoning   = regexp.MustCompile(`\bmessages\.\d.*[.']reasoning(_content)?\b`)
	aboutOpaque      = regexp.MustCompile("(?i)\\b((thought_)?signature|encrypted.content|redacted_thinking|reasoning_details)\\b|`thinking` (or|block)|type 'reasoning'|'reasoning' item")
	aboutFiles       = regexp.MustCompile(`(?i)\b(images?|image_url|input_image|pdfs?|files?|file_data|input_file|documents?|media|multimodal|content part|invalid message format)\b|content\[\]\.type`)
	inPrompt         = regexp.MustCompile(`^(\{|(messages|input|instructions|system|tools)\b)`) // Vercel's param is an object
	link             = regexp.MustCompile(`https?://\S+`)
)

// bySubject finds the part of an invalid request that the server names. It blames only a part that was sent.
func bySubject(e *serverError, sent *Outgoing) *failure {
	text := e.param + " " + link.ReplaceAllString(e.message, "")
	switch {
	case insideSchema.MatchString(text): // it comes first, since a property can have any name
		return refusedSchema(e, sent)
	case aboutBreakpoints.MatchString(text):
		return withQuirk(reasonParam, NoBreakpoints)
	case aboutToolFormat.MatchString(text):
		return failed(reasonTools, giveUp)
	case aboutReasoning.MatchString(text) && e.says("unsupported", "not permitted"):
		return withQuirk(reasonHistory, NoReasoningField)
	}
	if limit := toolLimit(text, len(sent.Tools)); limit > 0 {
		return &failure{reason: reasonToolCount, recovery: retryWithFewerTools, maxTools: limit}
	}
	if len(toolsAt(text, sent.Tools)) > 0 {
		return refusedSchema(e, sent)
	}
	setting := sent.settingAt(e.param)
	switch {
	case setting != "":
	case aboutOpaque.MatchString(text) && hasPart(sent.Request, func(p *engine.Part) bool { return p.Opaque != "" }):
		return failed(reasonOpaque, retryWithoutOpaque)
	case aboutFiles.MatchString(text) && hasPart(sent.Request, func(p *engine.Part) bool { return p.File != nil }):
		return failed(reasonFile, retryWithoutFiles)
	}
	setting = cmp.Or(setting, sent.settingIn(text))
	switch {
	case setting != "" || e.param != "" && !inPrompt.MatchString(e.param):
		return &failure{reason: reasonParam, recovery: retryWithoutSetting, setting: setting}
	case e.says("schema") && len(toolsNamed(text, sent.Tools)) > 0:
		return refusedSchema(e, sent)
	case e.status == 0:
		return failed("The model's server refused the request.", giveUp)
	default:
		f := failed(fmt.Sprintf("The model's server refused the request (HTTP %d).", e.status), giveUp)
		f.tools = toolsNamed(text, sent.Tools)
		return f
	}
}

func refusedSchema(e *serverError, sent *Outgoing) *failure {
	tools := toolsAt(e.param+" "+e.message, sent.Tools)
	if tools == nil {
		tools = toolsNamed(e.message, sent.Tools)
	}
	if len(sent.Tools) == 1 {
		tools = []string{sent.Tools[0].Name}
	}
	return &failure{reason: reasonSchema, recovery: retryWithPlainSchemas, tools: tools}
}
