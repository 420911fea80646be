package otlp

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestTheEnvironmentSwitchesTracesOn(t *testing.T) {
	const endpoint = "OTEL_EXPORTER_OTLP_ENDPOINT=http://collector:4318 "
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "OTEL_") {
			t.Setenv(name, "")
		}
	}
	for env, want := range map[string]string{
		"":                                 "false <nil>",
		"OTEL_EXPORTER_OTLP_PROTOCOL=grpc": "false <nil>",
		endpoint:                           "true <nil>",
		"OTEL_EXPORTER_OTLP_TRACES_ENDPOINT=https://collector/spans":                               "true <nil>",
		endpoint + "OTEL_SDK_DISABLED=TRUE OTEL_EXPORTER_OTLP_PROTOCOL=grpc":                       "false <nil>",
		endpoint + "OTEL_TRACES_EXPORTER=none":                                                     "false <nil>",
		endpoint + "OTEL_TRACES_EXPORTER=zipkin":                                                   `false OTEL_TRACES_EXPORTER is "zipkin", but must be otlp or none`,
		endpoint + "OTEL_EXPORTER_OTLP_PROTOCOL=grpc":                                              `false OTEL_EXPORTER_OTLP_PROTOCOL is "grpc", but must be http/protobuf`,
		endpoint + "OTEL_EXPORTER_OTLP_PROTOCOL=grpc OTEL_EXPORTER_OTLP_TRACES_PROTOCOL=http/json": "true <nil>",
		"OTEL_EXPORTER_OTLP_ENDPOINT=collector:4318":                                               "false OTEL_EXPORTER_OTLP_ENDPOINT must look like http://",
	} {
		t.Run(env, func(t *testing.T) {
			for setting := range strings.FieldsSeq(env) {
				name, value, _ := strings.Cut(setting, "=")
				t.Setenv(name, value)
			}
			if got := fmt.Sprintln(wanted()); !strings.HasPrefix(got, want) {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}
