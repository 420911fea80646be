package features

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// A model speaks OpenAI's chat API and does what the last message orders. To
// anything else, such as a tool's result, it gives a short answer.
type model struct {
	// pace, if set, is the pause after each 200 tokens.
	pace time.Duration
	// ordered is when it last had an order, in microseconds since the Unix epoch.
	ordered atomic.Int64
	// asked has the keys "summary" and "recall", once it has written one or called for the other.
	asked  sync.Map
	bodies sync.Pool
}

// order words a message that asks for n tokens of "prose" or "code", for a call with n kB of "input" or of
// "sloppy" input, for a ready-made card with n rows, values or fields, or for n calls of a tool.
func order(n int, what string) string { return fmt.Sprintf("Please: %d %s .", n, what) }

const (
	prose = "The **camera** now frames the `lamp`, which stands a little to the left of the table. " +
		"You can see [the manual](https://example.com/manual) for more.\n\n- Move it\n- Turn it\n\n"
	code = "func frame(id string, zoom float64) error { // find it first\n" +
		"\tif e := scene[id]; e != nil && zoom > 0.5 {\n\t\treturn camera.look(e, \"front\")\n\t}\n\treturn nil\n}\n"
	tokenBytes = 4
)

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	n, what := m.read(r.Body)
	w.Header().Set("Content-Type", "text/event-stream")
	send := func(delta string) {
		_, _ = io.WriteString(w, `data: {"choices":[{"index":0,"delta":`+delta+"}]}\n\n")
	}
	say := func(text string) { send(`{"content":` + strconv.Quote(text) + `}`) }
	begin := func(tool string) {
		send(fmt.Sprintf(`{"tool_calls":[{"index":0,"id":%q,"function":{"name":%q}}]}`, rand.Text(), tool))
	}
	argue := func(text string) {
		send(`{"tool_calls":[{"index":0,"function":{"arguments":` + strconv.Quote(text) + `}}]}`)
	}
	stream := func(tokens int, text string, write func(string)) {
		for i := range tokens {
			at := i * tokenBytes % (len(text) - len(text)%tokenBytes)
			write(text[at : at+tokenBytes])
			if m.pace > 0 && i%200 == 199 {
				w.(http.Flusher).Flush()
				time.Sleep(m.pace)
			}
		}
	}
	switch what {
	case "prose":
		stream(n, prose+"\n\n\n", say)
	case "code":
		say("Here it is, as " + rand.Text() + ":\n\n```go\n// " + rand.Text() + "\n") // no two answers are alike
		stream(n, code+"\n\n\n", say)
		say("\n```\n")
	case "sloppy":
		begin("move")
		argue(fmt.Sprintf(`{"moves":[%s]}`, repeated(`{"x":"%d.5","note":null}`, n*1000)))
	case "showTable", "showChart", "askForm":
		begin(what)
		argue(readyMadeInput(what, n))
	case "input":
		begin("write")
		argue(`{"entityId":"lamp","text":"`)
		stream(n*1000/tokenBytes, "The camera now frames the lamp. ", argue)
		argue(`"}`)
	default:
		for i := range n {
			send(fmt.Sprintf(`{"tool_calls":[{"index":%d,"id":%q,"function":{"name":%q,"arguments":%q}}]}`, i, rand.Text(), what, inputFor(what)))
		}
	}
	send(`{},"finish_reason":"stop"`)
	_, _ = io.WriteString(w, "data: [DONE]\n\n")
}

func inputFor(tool string) string {
	switch tool {
	case "ask_user":
		return `{"question":"Which one?","type":"choice","options":["lamp","table"]}`
	case "errand_recall":
		return `{"find":"entity-1000\""}`
	case "delegate_scout":
		return `{"task":"` + order(1, "frame") + `"}`
	}
	return `{"entityId":"lamp"}`
}

func readyMadeInput(tool string, n int) string {
	list := func(format string) string {
		items := make([]string, n)
		for i := range items {
			items[i] = fmt.Sprintf(format, i)
		}
		return "[" + strings.Join(items, ",") + "]"
	}
	switch tool {
	case "showTable":
		const columns = `[{"name":"Lamp","type":"text"},{"name":"Price","type":"number"},{"name":"Sold","type":"date"}]`
		return `{"title":"Lamps","columns":` + columns + `,"rows":` + list(`["Lamp %d",%[1]d.5,"2027-01-04"]`) + `}`
	case "showChart":
		return `{"title":"Sales","type":"line","labels":` + list(`"Day %d"`) + `,"series":[{"name":"Lamps","values":` + list("%d") + `}]}`
	}
	return `{"title":"Order","fields":` + list(`{"name":"field%d","label":"Field %[1]d","type":"text"}`) + `}`
}

// read finds the last message without parsing the request, which would cost more than making it did.
func (m *model) read(body io.Reader) (n int, what string) {
	buffer, ok := m.bodies.Get().(*bytes.Buffer)
	if !ok {
		buffer = new(bytes.Buffer)
	}
	defer m.bodies.Put(buffer)
	buffer.Reset()
	_, _ = buffer.ReadFrom(body) // a request that is cut short has nobody to read its answer
	var last []byte
	for message := range bytes.SplitSeq(buffer.Bytes(), []byte(`{"role":"`)) {
		last = message
	}
	switch end := last[max(0, len(last)-8000):]; {
	case bytes.Contains(end, []byte("Write the summary now")):
		m.asked.Store("summary", true)
		return 500, "prose"
	case bytes.Contains(end, []byte("[Cut: this is the first")):
		m.asked.Store("recall", true)
		return 1, "errand_recall"
	}
	_, text, found := strings.Cut(string(last[:min(len(last), 200)]), "Please: ")
	if _, err := fmt.Sscan(text, &n, &what); !found || err != nil {
		return 20, "prose"
	}
	m.ordered.Store(time.Now().UnixMicro())
	return n, what
}
