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
		"":                                 " <nil>",
		"OTEL_EXPORTER_OTLP_PROTOCOL=grpc": " <nil>",
		endpoint:                           "http/protobuf <nil>",
		"OTEL_EXPORTER_OTLP_TRACES_ENDPOINT=https://collector/spans":                               "http/protobuf <nil>",
		endpoint + "OTEL_SDK_DISABLED=TRUE OTEL_EXPORTER_OTLP_PROTOCOL=udp":                        " <nil>",
		endpoint + "OTEL_TRACES_EXPORTER=none":                                                     " <nil>",
		endpoint + "OTEL_TRACES_EXPORTER=console,otlp":                                             "http/protobuf <nil>",
		endpoint + "OTEL_TRACES_EXPORTER=zipkin":                                                   ` OTEL_TRACES_EXPORTER is "zipkin", but must be otlp or none`,
		endpoint + "OTEL_EXPORTER_OTLP_PROTOCOL=grpc":                                              "grpc <nil>",
		endpoint + "OTEL_EXPORTER_OTLP_PROTOCOL=udp":                                               ` OTEL_EXPORTER_OTLP_PROTOCOL is "udp", but must be http/protobuf`,
		endpoint + "OTEL_EXPORTER_OTLP_PROTOCOL=grpc OTEL_EXPORTER_OTLP_TRACES_PROTOCOL=http/json": "http/json <nil>",
		endpoint + "OTEL_RESOURCE_ATTRIBUTES=team":                                                 " OTEL_RESOURCE_ATTRIBUTES: ",
		"OTEL_EXPORTER_OTLP_ENDPOINT=collector:4318":                                               " OTEL_EXPORTER_OTLP_ENDPOINT must look like http://",
	} {
		t.Run(env, func(t *testing.T) {
			for setting := range strings.FieldsSeq(env) {
				name, value, _ := strings.Cut(setting, "=")
				t.Setenv(name, value)
			}
			if got := fmt.Sprintln(Protocol(t.Context())); !strings.HasPrefix(got, want) {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}
