package chat

import "time"

// A ModelUse is the record of one request to a model. It is for operators: users are not shown it.
type ModelUse struct {
	// Model is what the model's String method returns, or else its place in the agent.
	Model  string    `json:"model"`
	Began  time.Time `json:"began"`
	Millis int64     `json:"ms,omitzero"`
	Usage  Usage     `json:"usage,omitzero"`
	// Parent is the delegation whose agent asked, if one did.
	Parent string `json:"parent,omitzero"`
	// Cost is by the model's [Prices] at the time. It is nil if the model had none.
	Cost *float64 `json:"cost,omitzero"`
	// Summary says that the request was for the summary of a long history.
	Summary bool `json:"summary,omitzero"`
	// Error is why the request failed, fit to show to the user.
	Error string `json:"error,omitzero"`
	// Stopped says that the step was given up first, as by Stop. The run's Usage does not count the request.
	Stopped bool `json:"stopped,omitzero"`
}

// Prices are what a million tokens cost, in any one currency.
type Prices struct {
	// Input is for the tokens that are neither read from the provider's cache nor written to it.
	Input, CachedInput, CacheWrite, Output float64
}

// Cost returns the price of the tokens.
func (p *Prices) Cost(u Usage) float64 {
	plain := max(u.Input-u.Cached-u.CacheWritten, 0)
	return (float64(plain)*p.Input + float64(u.Cached)*p.CachedInput + float64(u.CacheWritten)*p.CacheWrite + float64(u.Output)*p.Output) / 1e6
}
