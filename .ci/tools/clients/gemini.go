package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"
)

// gemini speaks Google's generateContent API.
type gemini struct{}

const geminiSettings = `{
  "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
  "privacy": {"usageStatisticsEnabled": false},
  "telemetry": {"enabled": false},
  "model": {"name": "gemini-2.5-flash", "disableLoopDetection": true},
  "security": {"auth": {"selectedType": "gemini-api-key"}}
}
`

func (gemini) Name() string { return "gemini" }

func (gemini) Configure(s *scratch, modelURL string) error {
	s.environment = append(s.environment, "GOOGLE_GEMINI_BASE_URL="+modelURL, "GEMINI_API_KEY=scripted")
	dir := filepath.Join(s.home, ".gemini")
	return errors.Join(
		write(filepath.Join(dir, "settings.json"), geminiSettings),
		write(filepath.Join(dir, "trustedFolders.json"), fmt.Sprintf(`{%q: "TRUST_FOLDER"}`, s.project)),
	)
}

// Arguments allow the server, as its user does once. Gemini CLI lets no annotation stand in for that, and setup grants no trust.
func (gemini) Arguments(prompt string) []string {
	return []string{"--allowed-mcp-server-names", "ctxpan", "--prompt", prompt}
}

func (gemini) Answers(request gjson.Result) (answers []string) {
	for _, response := range request.Get("contents.#.parts.#.functionResponse.response|@flatten").Array() {
		answers = append(answers, stringsIn(response))
	}
	return answers
}

// Call uses the parameter that Gemini CLI adds to every tool.
func (g gemini) Call(s step, _ int) []string {
	arguments := strings.Replace(s.arguments, "{", `{"wait_for_previous": true, `, 1)
	return g.respond(fmt.Sprintf(`{"functionCall": {"name": "mcp_ctxpan_%s", "args": %s}}`, s.tool, arguments))
}

func (g gemini) Say(text string) []string { return g.respond(fmt.Sprintf(`{"text": %q}`, text)) }

func (gemini) respond(part string) []string {
	return []string{`{"candidates": [{"content": {"role": "model", "parts": [` + part + `]}, "finishReason": "STOP"}]}`}
}
