package clienttools_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/errand-chat/errand/clienttools"
	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/testkit/enginetest"
)

func ExampleNew() {
	type Frame struct {
		EntityID string  `json:"entityId" jsonschema:"the entity to look at"`
		Zoom     float64 `json:"zoom,omitempty"`
	}
	type Framed struct {
		OK bool `json:"ok"`
	}
	tool := clienttools.New[Frame, Framed]("frameObject", "Point the camera at an entity",
		clienttools.Danger(engine.Read), clienttools.Idempotent())
	fmt.Println(string(tool.InputSchema))
	fmt.Println(string(tool.OutputSchema))
	// Output:
	// {"type":"object","properties":{"entityId":{"type":"string","description":"the entity to look at"},"zoom":{"type":"number"}},"required":["entityId"],"additionalProperties":false}
	// {"type":"object","properties":{"ok":{"type":"boolean"}},"required":["ok"],"additionalProperties":false}
}

func ExampleServer() {
	type Cancel struct {
		OrderID string `json:"orderId"`
	}
	tool := clienttools.Server("cancelOrder", "Cancel one of the user's orders",
		func(_ context.Context, call engine.Invocation, in Cancel) (string, error) {
			return "cancelled " + in.OrderID + " for " + call.User.Owner, nil
		},
		clienttools.NeedsApproval())

	// The engine does this once the user has approved.
	out, err := tool.Run(context.Background(), engine.Invocation{User: engine.User{Owner: "ada"}, Input: []byte(`{"orderId":"A7"}`)})
	fmt.Println(tool.NeedsApproval, string(out.JSON), err)
	// Output: true "cancelled A7 for ada" <nil>
}

type refund struct {
	Cents int `json:"cents"`
}

func TestAServerToolPassesTheGate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tool := clienttools.Server("refund", "Pay back",
			func(_ context.Context, call engine.Invocation, in refund) (string, error) {
				return fmt.Sprint(in.Cents, " to ", call.User.Owner), nil
			},
			clienttools.DangerOf(func(in refund) engine.Danger {
				if in.Cents > 100 {
					return engine.Destructive
				}
				return engine.Write
			}))
		f := enginetest.Start(t, enginetest.Memory(), func(o *engine.Options) { o.Agents[0].Tools = []engine.Tool{tool} })
		f.Send(`refund {"cents":5} refund {"cents":500} refund {"cents":"all"}`)
		calls := f.Calls()
		if string(calls[0].Output) != `"5 to `+f.User.Owner+`"` || calls[1].State != engine.CallStateAwaitingApproval || calls[2].Outcome != engine.OutcomeRejected {
			t.Fatalf("calls: %+v", calls)
		}
		f.Must(f.Engine.Approve(t.Context(), f.User, f.Thread, calls[1].ID, json.RawMessage(`{"cents":50}`)))
		if got := f.Calls()[1]; !strings.HasPrefix(string(got.Output), `"50 to`) || got.Danger != engine.Write {
			t.Errorf("after the edit: %+v", got)
		}
	})
}

func TestInferredSchemasFitWhatGoEncodes(t *testing.T) {
	type odd struct {
		Raw   json.RawMessage
		Bytes []byte
		When  time.Time
		Tags  map[string]int
	}
	synctest.Test(t, func(t *testing.T) {
		tools := []engine.Tool{clienttools.New[struct{}, odd]("typed", ""), clienttools.New[struct{}, any]("loose", "")}
		f := enginetest.Start(t, enginetest.Memory(), func(o *engine.Options) { o.Agents[0].Tools = tools })
		f.Send(`typed typed loose`)
		good, _ := json.Marshal(odd{Raw: []byte(`{"a":1}`), Bytes: []byte("hi"), Tags: map[string]int{}})
		for i, output := range []string{string(good), `{}`, `null`} {
			if got := f.Handle(f.Calls()[i].ID, output).Call; (got.Outcome == engine.OutcomeSucceeded) != (i != 1) {
				t.Errorf("output %s: %+v", output, got)
			}
		}
	})
}

func TestAProgramsTypesAreWrittenAsEncodingJSONWritesThem(t *testing.T) {
	type stock struct {
		Count int `json:",omitempty"`
		Wait  time.Duration
		Price json.Number
	}
	tool := clienttools.Server("echo", "", func(_ context.Context, _ engine.Invocation, in stock) (stock, error) { return in, nil })
	const value = `{"Wait":5,"Price":1.50}`
	if out, err := tool.Run(t.Context(), engine.Invocation{Input: []byte(value)}); string(out.JSON) != value {
		t.Errorf("got %s (%v)", out.JSON, err)
	}
}

func TestATypeWithoutASchemaIsNamed(t *testing.T) {
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.Contains(cause, `tool "listen"`) {
			t.Errorf("got %s", cause)
		}
	}()
	clienttools.New[struct{ C chan int }, any]("listen", "")
}

func TestOptionsSetTheLookAndTheLimits(t *testing.T) {
	tool := clienttools.FromSchema("remind", "Send a reminder", nil, nil,
		clienttools.Title("Reminder"), clienttools.Summary("Remind {customer}"), clienttools.Display(engine.DisplayCard),
		clienttools.Grantable(false), clienttools.Timeout(time.Minute))
	got := fmt.Sprint(tool.Title, ", ", tool.Summary, ", ", tool.Display, ", ", *tool.Grantable, ", ", tool.Timeout)
	if want := "Reminder, Remind {customer}, card, false, 1m0s"; got != want {
		t.Errorf("the tool has %s, want %s", got, want)
	}
}
