package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheLLMIsAskedOnceTypingEnds(t *testing.T) {
	root, dir := Shop(t), t.TempDir()
	Write(t, `echo asked >> "$0.log"; until [ -e "$0.go" ]; do sleep 0.05; done; echo '{"terms": ["percentOff"]}'`, dir, "llm")
	Write(t, `{"llm_command": ["sh", "`+dir+`/llm"], "llm_timeout_ms": 120000}`, os.Getenv("XDG_CONFIG_HOME"), "ctxpan", "config.json")
	asked := func() int {
		log, _ := os.ReadFile(filepath.Join(dir, "llm.log"))
		return strings.Count(string(log), "asked")
	}
	a := start(t, root, Options{}).press("zebras ", "gallop ", "sideways")
	a.look(func(m *model) {
		if m.errands.Running() || m.result.RemoteCalls == nil {
			t.Error("the question should be held back while the user types")
		}
	})
	a.press("enter")
	Eventually(t, func() string { return map[bool]string{true: "the LLM was not asked"}[asked() == 0] })
	a.look(func(m *model) { // the index is free meanwhile
		if _, err := m.engine.Document(t.Context(), "main.go"); err != nil {
			t.Error(err)
		}
	})
	Write(t, "", dir, "llm.go")
	a.sees("+percentOff", "discount.go").packs("func ApplyDiscount", true)

	request := a.model.chosen.Request()
	request.DroppedTerms = []string{"percentOff"}
	result, err := a.model.engine.Search(t.Context(), request)
	if Must(t, err); result.Found() {
		t.Errorf("a dropped term still finds %v", result.Files)
	}
}
