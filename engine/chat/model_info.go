package chat

// ModelInfo says which model a request goes to, for traces. Any field may be empty.
type ModelInfo struct {
	// Provider is named as OpenTelemetry's gen_ai.provider.name is, such as "openai". Name is the API's name for the model.
	Provider, Name string
	// Host and Port are those of the model's server.
	Host string
	Port int
}
