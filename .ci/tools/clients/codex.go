package main

import (
	"fmt"
	"path/filepath"

	"github.com/tidwall/gjson"
)

// codex speaks OpenAI's Responses API.
type codex struct{}

const codexSettings = `model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
web_search = "disabled"
analytics.enabled = false
feedback.enabled = false
otel = { exporter = "none", metrics_exporter = "none", trace_exporter = "none" }

[features]
api_key_model_discovery = false
apps = false
daemon_auto_start = false
daemon_updates = false
in_app_updates = false
model_catalog_lookup = false
plugins = false
remote_plugin = false
shell_snapshot = false
unbounded_connection_retries = false

[model_providers.scripted]
name = "scripted"
base_url = "%s/v1"
wire_api = "responses"

[projects.%q]
trust_level = "trusted"
`

func (codex) Name() string { return "codex" }

func (codex) Configure(s *scratch, modelURL string) error {
	return write(filepath.Join(s.home, ".codex", "config.toml"), fmt.Sprintf(codexSettings, modelURL, s.project))
}

func (codex) Arguments(prompt string) []string { return []string{"exec", "--strict-config", prompt} }

func (codex) Answers(request gjson.Result) (answers []string) {
	for _, output := range request.Get(`input.#(type=="function_call_output")#.output`).Array() {
		answers = append(answers, stringsIn(output))
	}
	return answers
}

func (c codex) Call(s step, number int) []string {
	return c.respond(fmt.Sprintf(`{"type": "function_call", "call_id": "call-%d", "namespace": "mcp__ctxpan", "name": %q, "arguments": %q}`, number, s.tool, s.arguments))
}

func (c codex) Say(text string) []string {
	return c.respond(fmt.Sprintf(`{"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": %q}]}`, text))
}

func (codex) respond(item string) []string {
	return []string{
		`{"type": "response.created", "response": {"id": "response"}}`,
		`{"type": "response.output_item.done", "item": ` + item + `}`,
		`{"type": "response.completed", "response": {"id": "response"}}`,
	}
}
