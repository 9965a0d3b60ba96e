package apptest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ctxpan/ui"
)

func TestTheLLMIsAskedOnceTypingEnds(t *testing.T) {
	root, dir := newShop(t), t.TempDir()
	write(t, `echo asked >> "$0.log"; until [ -e "$0.go" ]; do sleep 0.05; done; echo '{"terms": ["percentOff"]}'`, dir, "llm")
	write(t, `{"llm_command": ["sh", "`+dir+`/llm"], "llm_timeout_ms": 120000}`, os.Getenv("XDG_CONFIG_HOME"), "ctxpan", "config.json")
	asked := func() int {
		log, _ := os.ReadFile(filepath.Join(dir, "llm.log"))
		return strings.Count(string(log), "asked")
	}
	a := start(t, root, ui.Options{}).press("zebras ", "gallop ", "sideways")
	a.look(func(m *ui.Model) {
		if m.IsAskingRemote() || m.Result.RemoteCalls == nil {
			t.Error("the question should be held back while the user types")
		}
	})
	a.press("enter")
	eventually(t, func() string { return map[bool]string{true: "the LLM was not asked"}[asked() == 0] })
	a.look(func(m *ui.Model) { // the index is free meanwhile
		if _, err := m.Engine.Document(t.Context(), "main.go"); err != nil {
			t.Error(err)
		}
	})
	write(t, "", dir, "llm.go")
	a.sees("+percentOff", "discount.go").packs("func ApplyDiscount", true)

	request := a.model.Chosen.Request()
	request.DroppedTerms = []string{"percentOff"}
	result, err := a.model.Engine.Search(t.Context(), request)
	must(t, err)
	if result.Found() {
		t.Errorf("a dropped term still finds %v", result.Files)
	}
}
