//go:build linux

package main

// A target is one server: a single process that listens on $PORT, asks the model
// at $MODEL_URL, keeps its files in $DATA_DIR and offers the tool frameObject.
type target struct {
	command, env []string
	open         func(baseURL, id string) thread
}

func targets() map[string]target {
	node := func(file string) []string { return []string{"node", "peers/" + file} }
	errand := func(binary string, open func(baseURL, id string) thread) target {
		return target{[]string{binary, "--config", "bin/errand.yaml"}, []string{"ERRAND_JWT_SECRET=" + errandSecret}, open}
	}
	return map[string]target{
		"errand":         errand("bin/web", repeatable),
		"errand-claim":   errand("bin/web", jsonAPI),
		"earlier":        errand("bin/earlier", jsonAPI),
		"langgraph":      {node("langgraph.js"), nil, stateful},
		"langgraph-exit": {node("langgraph.js"), []string{"DURABILITY=exit"}, stateful},
		"mastra":         {node("mastra.js"), nil, stateful},
		"mastra-full":    {node("mastra.js"), []string{"FULL_HISTORY=1"}, stateful},
		"aisdk":          {node("aisdk.js"), nil, stateless},
		"floor":          {[]string{"bin/floor"}, nil, stateful},
	}
}

// errandConfig has the defaults, but for the rate limits: one owner does all the work.
const errandConfig = `models:
  mock: {api: openai-chat, name: mock, base_url: "%s/v1"}
tools:
  - name: frameObject
    description: Frame the camera on a scene entity
    danger: read
    idempotent: true
    input_schema: {type: object, properties: {entityId: {type: string}}, required: [entityId]}
    output_schema: {type: object, properties: {ok: {type: boolean}}, required: [ok]}
agents:
  - {slug: studio, instructions: You control a 3D scene., tools: [frameObject]}
rate_limits: false
`
