package setup

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tailscale/hujson"
)

// However a file is laid out, setting up is idempotent, and removing restores its bytes.
func TestRemoveUndoesSetup(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for range 150 {
		gap := func() string { return pick("", " ", "\n", "\n\t", "\n\n  ", " // note\n", " /* note */ ") }
		list := func(open, item, end string) string { return open + gap() + item + pick("", "", ",") + gap() + end }
		request, file := Request{Client: "claude", Root: t.TempDir(), Program: "/opt/my tools/ctxpan", Variables: []string{"A", "B"}}, pick(".mcp.json", ".gemini/settings.json", ".claude/settings.json", ".codex/config.toml")
		content := list("{", pick(`"a": 1`, `"mcpServers": `+list("{", `"b": {}`, "}"), `"hooks": `+list("{", `"SessionStart": `+list("[", `{"hooks": []}`, "]"), "}")), "}") + pick("", "\n")
		if strings.HasSuffix(file, "toml") {
			request.Client, content = "codex", pick("a = 1", "# note", "[mcp_servers.b]\nc = '''\n[x]\n'''")+pick("", "\n", "\n\n")
		}
		if strings.HasPrefix(file, ".gemini") {
			request.Client = "gemini"
		}
		content = pick("", "\uFEFF") + strings.ReplaceAll(content, "\n", pick("\n", "\r\n"))
		path := filepath.Join(request.Root, file)
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(t, os.WriteFile(path, []byte(content), 0o600))
		apply := func(remove bool) string {
			request.Remove = remove
			changes, err := Plan(request)
			must(t, err)
			for _, change := range changes {
				must(t, change.Apply())
			}
			data, err := os.ReadFile(path)
			must(t, err)
			return string(data)
		}
		added := apply(false)
		_, invalid := hujson.Parse([]byte(strings.TrimPrefix(added, "\uFEFF")))
		isMixed := strings.Contains(content, "\r") && strings.Count(added, "\n") != strings.Count(added, "\r\n")
		if !strings.Contains(added, "my tools") || invalid != nil && request.Client != "codex" || isMixed || apply(false) != added {
			t.Fatalf("%q became %q", content, added)
		}
		// Only TOML whose last line had no end gains one.
		if removed := apply(true); removed != content && (request.Client != "codex" || strings.HasSuffix(content, "\n") || strings.TrimRight(removed, "\r\n") != content) {
			t.Fatalf("%q became %q, then %q", content, added, removed)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
